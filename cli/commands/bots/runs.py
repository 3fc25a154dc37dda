"""`upcard runs`: the stored headless runs, with their seeds and scores."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import asdict

from ....refusal import Refusal
from ....reports.times import local_time
from ...shared.options import is_given, json_option
from ...shared.output import console, print_json, warn
from ...shared.records import open_records, records_options

if TYPE_CHECKING:
    from ....store.runs import StoredRun


@click.command()
@json_option
@records_options
def runs(as_json: bool, db: Path) -> None:
    """List stored headless runs, with their seeds and scores.

    \b
    Examples:
      upcard runs
      upcard runs --run last --json
    """
    from ....store.runs import run_files

    found: list[tuple[str, StoredRun]] = []
    if is_given("db") or is_given("run"):
        found = _runs_in(db)
    else:
        for path in run_files().values():
            try:
                found += _runs_in(path)
            except Refusal as refusal:
                warn(refusal.message.partition("\n")[0])
    if not found:
        click.echo("No run has ended here yet. `upcard headless` stores one.", err=True)
    if as_json:
        print_json(
            [
                {"name": name, "time": local_time(run.at).isoformat()} | asdict(run.summary)
                for name, run in found
            ]
        )
    elif found:
        _print(found)


def _runs_in(path: Path) -> list[tuple[str, "StoredRun"]]:
    from ....lab.score import Score
    from ....store.runs import stored_runs

    with open_records(path) as records:
        return [(path.stem, run) for run in stored_runs(records, Score)]


def _print(found: list[tuple[str, "StoredRun"]]) -> None:
    from rich.text import Text

    from ....lab.score import Z95, Score
    from ....reports.layout import columns, note
    from ....reports.narration import printable
    from ...views.score import seat_title

    table = columns("Run", "Variant", "Seed", "Bot", "Rounds", "EV", "Margin", left=4)
    for name, run in found:
        score: Score = run.summary
        heading = (name, score.variant, score.seed)
        for seat in score.seats:
            margin = "?" if seat.ev_error is None else f"{Z95 * seat.ev_error:.2%}"
            cells = (
                *heading,
                seat_title(score, seat),
                f"{seat.rounds:,}",
                f"{seat.ev:+.2%}",
                margin,
            )
            table.add_row(*(printable(Text(cell)) for cell in cells))
            heading = ("", "", "")
    console().print(table, note("\nEV is per unit bet, and its margin is that of 95% confidence."))
