"""`upcard replay`: one stored round, step by step."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..engine.refusal import Refusal, quote
from ..solver.solver import Model
from .options import ascii_option, json_option, model_option
from .output import console, print_json
from .records import no_rounds, nothing_stored, open_records, records_options
from .times import local_time, time_text

if TYPE_CHECKING:
    from ..store.history import StoredRound


@click.command()
@click.argument("which", metavar="ID|last")
@click.option("--plain", is_flag=True, help="Print the round as text, in a terminal too.")
@model_option
@ascii_option
@json_option
@records_options
def replay(
    which: str, plain: bool, model: Model, ascii_only: bool, as_json: bool, db: Path
) -> None:
    """Step through a stored round: every card, and who chose each action and when.

    In a terminal it steps back and forth on the table, with the EVs at each decision.

    \b
    Examples:
      upcard replay last
      upcard replay 42 --run last --plain
    """
    from ..reports.narration import needs_ascii
    from .listing import Line, round_document

    played = _find(db, which)
    ascii_only = ascii_only or needs_ascii()
    if as_json:
        about = {"engine": played.engine, "rules": played.rules.to_mapping()}
        print_json(round_document(Line(played), with_events=True) | about)
    elif plain or not _has_screen():
        _tell(played, ascii_only)
    else:
        _step(played, model, ascii_only)


def _find(path: Path, which: str) -> "StoredRound":
    from ..engine.round import ENGINE_VERSION
    from ..store.audit_cards import does_replay
    from ..store.history import damaged, last_id, stored_round

    typed = which.strip().lower().removeprefix("#").replace(",", "")
    if typed != "last" and not (typed.isdecimal() and len(typed) < 100):
        advice = "Give an id from `upcard history`, or last."
        raise Refusal("bad_round", f"{quote(which)} is not a round. {advice}")
    with open_records(path) as db:
        last = last_id(db)
        played = stored_round(db, last if typed == "last" else int(typed))
    if not last:
        raise nothing_stored(path)
    if not played:
        raise no_rounds(f"There is no settled round {typed}. The last is {last}.")
    # An altered round must not be shown as what happened.
    if played.engine == ENGINE_VERSION and not does_replay(played.rules, played.events):
        raise damaged(played.id, "it does not replay to its stored result")
    return played


def _has_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _title(played: "StoredRound") -> str:
    variant = "" if played.rules.name == played.table else f" ({played.rules.name})"
    when = f"{time_text(played.at)} {local_time(played.at):%z}"
    return f"Round {played.id} at table {played.table}{variant}, shoe {played.shoe}, {when}"


def _tell(played: "StoredRound", ascii_only: bool) -> None:
    from rich.text import Text

    from ..reports.narration import narrate, printable

    out = console()
    title = printable(Text(_title(played), "bold"), ascii_only)
    for line in (title, *narrate(played.events, ascii_only=ascii_only, record=True)[1:]):
        out.print(line, soft_wrap=True)


def _step(played: "StoredRound", model: Model, ascii_only: bool) -> None:
    from ..clients.tui.stepper import step_through
    from ..reports.coach import round_prices

    prices = round_prices(played.rules, model, played.events)
    step_through(_title(played), played.events, prices, ascii_only=ascii_only)
