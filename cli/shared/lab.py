"""What the commands that score bots share: options, a progress bar that Ctrl-C stops, a plot."""

import os
import re
from collections.abc import Callable, Generator
from contextlib import closing, nullcontext, suppress
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any

import click

from ...bots.specs import check_spec, parse_bots
from ...engine import CHIP, Rules
from ...engine.play.table import MAX_BET
from ...lab.bankrolls import bankrolls
from ...lab.outlook import ROUNDS_IN_AN_HOUR, Purse
from ...lab.plan import DEFAULT_MAX_BET, Plan, read_seed
from ...lab.score import Score
from ...lab.tally import Tally
from ...refusal import Refusal, quote
from ...reports.changes import game_title
from ...reports.plots import save_plot
from ..views.score import score_text
from . import options
from .edges import warn_of_edge
from .interrupts import catching_interrupt
from .options import F
from .output import console, print_json, progress_bar

MAX_ROUNDS = 10**13
MAX_JOBS = 256
INTERRUPTED = 130


class Count(click.ParamType[int]):
    name = "N"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        """Takes 1000000, 1,000,000, 1_000_000 and 1e6."""
        text = str(value).strip()
        if re.fullmatch(r"\d{1,3}(,\d{3})+", text):
            text = text.replace(",", "")
        with suppress(InvalidOperation):
            # 1.000 could be one or a thousand.
            plain = "." not in text or "e" in text.lower()
            if plain and 1 <= (number := Decimal(text)) <= MAX_ROUNDS and number % 1 == 0:
                return int(number)
        raise click.BadParameter(f"{quote(value)} is not a whole number from 1 to {MAX_ROUNDS:,}.")


def lab_options(rounds: int) -> Callable[[F], F]:
    """Adds `purse`, `plot` and the parameters that `make_plan` takes."""
    return options.together(
        click.option(
            "--rounds",
            type=Count(),
            default=rounds,
            help=f"Such as 5000, 1,000,000 or 1e9.  [default: {rounds:,}]",
        ),
        options.bots_option("basic"),
        click.option(
            "--against",
            metavar="BOT",
            help="Compare the first bot with this one, in the same seat on the same shoes.",
        ),
        options.variant_options,
        options.model_option,
        click.option("--seed", metavar="S", help="The same seed gives the same rounds."),
        click.option(
            "--max-bet",
            type=click.IntRange(1, MAX_BET // CHIP),
            default=DEFAULT_MAX_BET // CHIP,
            show_default=True,
            metavar="CHIPS",
            help="The table's limit. Its minimum is 1 chip.",
        ),
        _purse_options,
        options.plot_option(),
    )


def _purse_options(command: Callable[..., Any]) -> Callable[..., Any]:
    chips: dict[str, Any] = {"type": Count(), "metavar": "CHIPS", "show_default": True}
    return options.together(
        click.option("--bankroll", default=1000, help="For the risks of going broke.", **chips),
        click.option("--stake", default=1, help="Your least bet, for those risks.", **chips),
        click.option(
            "--hours",
            type=Count(),
            metavar="H",
            help=f"Show the chances of being ahead or broke after so long, at {ROUNDS_IN_AN_HOUR} "
            "rounds an hour.",
        ),
    )(options.merged(command, "purse", Purse))


def jobs_option(default: int | None) -> Callable[[F], F]:
    """None is one for each core."""
    return click.option(
        "--jobs",
        type=click.IntRange(1, MAX_JOBS),
        default=default or _cores,
        metavar="J",
        help=f"Cores to use. It never changes the result.  [default: {default or 'all'}]",
    )


def make_plan(rules: Rules, seed: str | None, max_bet: int, **fields: Any) -> Plan:
    if fields["against"] is not None:
        rivals = parse_bots(fields["against"])
        if len(rivals) != 1:
            raise Refusal("bad_bots", "--against takes one bot, such as basic.")
        check_spec(rivals[0])
        fields["against"] = rivals[0]
    plan = Plan(rules, seed=read_seed(seed), max_bet=max_bet * CHIP, **fields)
    warn_of_edge(rules, plan.model)
    return plan


def follow(
    total: int,
    steps: Generator[int],
    things: str = "rounds",
    doing: str = "Playing",
    *,
    bar: bool = True,
) -> None:
    """Runs it to its end, or to the first step after a Ctrl-C."""
    with (
        catching_interrupt() as interrupted,
        closing(steps),
        progress_bar(doing, things) if bar else nullcontext() as show,
    ):
        for done in steps:
            if show:
                show(done, total)
            if interrupted.is_set():
                return


def present(tally: Tally, result: Score, plot: Path | None, document: object | None) -> None:
    """Prints `document` as JSON if there is one, and else the score as tables."""
    if document is None:
        console().print(score_text(tally.plan, result))
    else:
        print_json(document)
    if plot and result.rounds:
        lines = list(bankrolls(tally, result))
        save_plot(
            plot, lines, title=f"{game_title(result.variant, result.set)}, {result.rounds:,} rounds"
        )
        click.echo(f"Saved the plot as {plot}.", err=True)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(MAX_JOBS, len(allowed(0)) if allowed else os.cpu_count() or 1)
