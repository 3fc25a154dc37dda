"""What `play`, `join` and `bot` share: their options, and the start and end of a visit."""

import asyncio
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import click

from ...clients.cli_client import LineClient
from ...clients.connection.address import Address
from ...clients.connection.sign_ins import SignIns
from ...clients.line.keyboard import best_keyboard
from ...clients.visit.visit import Counting, Preferences, Visit
from ...coach.methods import method_of
from ...files.home import default_database
from ...protocol import MAX_INDICES
from ...refusal import Refusal
from ...store.database import running_url
from .counts import load_counter
from .options import ascii_option, merged, together
from .output import at_terminal, console, has_screen

_OPTIONS = together(
    click.option("--name", help="Who you are.  [default: as last time, or your login name]"),
    click.option("--plain", is_flag=True, help="Play line by line, not on a full screen."),
    ascii_option,
    click.option("--coach", is_flag=True, help="Be told of each mistake as you make it."),
    click.option(
        "--count",
        "counting",
        type=click.Choice(["off", "show", "quiz"], case_sensitive=False),
        help="Show the count, or be asked for it.  [default: off, or quiz with --strategy]",
    ),
    click.option(
        "--strategy",
        metavar="NAME|FILE",
        help="Have the coach check your count, your bets and your departures by this count.",
    ),
)


def _preferences(
    ascii_only: bool, coach: bool, counting: Counting | None, strategy: str | None
) -> Preferences:
    if strategy is None:
        return Preferences(ascii_only, coach, counting or "off")
    method = method_of(load_counter(strategy)[0])
    if not isinstance(method.indices, int) and len(method.indices) > MAX_INDICES:
        cause = f"{strategy} lists {len(method.indices)} indices, and a table checks {MAX_INDICES}."
        raise Refusal("bad_options", f"{cause} Keep those that you are learning.")
    return Preferences(ascii_only, True, counting or "quiz", method)


def person_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the parameters `name`, `plain` and `preferences`."""
    return _OPTIONS(merged(command, "preferences", _preferences))


def locate(url: str | None) -> tuple[Address, SignIns]:
    """With no URL it is the user's own server, where the names that `play` made work too."""
    given = Address.parse(url or "")
    running = given.loopback and running_url(default_database())
    own = Address.parse(running) if running else None
    address = own if own and not url else given
    if own and own.key == address.key:
        return address, SignIns.for_database(default_database(), address.key)
    return address, SignIns(address.key)


def run(main: Coroutine[Any, Any, None]) -> None:
    """SIGTERM unwinds it, so that the seat is given up and the terminal restored."""

    async def stoppable() -> None:
        task = asyncio.current_task()
        assert task
        with suppress(NotImplementedError, RuntimeError):  # Windows, or not the main thread.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        await main

    with suppress(asyncio.CancelledError):
        asyncio.run(stoppable())


async def attend(visit: Visit, plain: bool) -> None:
    """Runs the client that suits the terminal, and then sums the visit up."""
    capable = has_screen()
    try:
        # The full screen is drawn on stderr.
        if capable and sys.stderr.isatty() and not plain:
            from ...clients.tui.app import run_app

            await run_app(visit)
        else:
            with best_keyboard(capable) as keyboard:
                await LineClient(visit, console(), keyboard, typed=at_terminal()).run()
    finally:
        await part(visit)


async def part(visit: Visit) -> None:
    out = console()
    for line in await visit.end():
        out.print(line, soft_wrap=True)
