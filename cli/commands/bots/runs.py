from pathlib import Path

import click
from msgspec.structs import asdict
from rich.text import Text

from ....lab.score import Z95, Score, seat_title
from ....refusal import Refusal
from ....reports.changes import game_title
from ....reports.layout import columns, note
from ....reports.terminal import printable
from ....reports.times import local_time
from ....store.runs import StoredRun, run_files, stored_runs
from ...shared.options import is_given, json_option
from ...shared.output import console, print_json, warn
from ...shared.records import open_records, records_options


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
        timed = ((name, local_time(run.at).isoformat(), run.summary) for name, run in found)
        print_json([{"name": name, "time": at} | asdict(score) for name, at, score in timed])
    elif found:
        _print(found)


def _runs_in(path: Path) -> list[tuple[str, StoredRun]]:
    with open_records(path) as records:
        return [(path.stem, run) for run in stored_runs(records, Score)]


def _print(found: list[tuple[str, StoredRun]]) -> None:
    table = columns("Run", "Variant", "Seed", "Bot", "Rounds", "EV", "Margin", left=4)
    for name, run in found:
        score: Score = run.summary
        heading = (name, game_title(score.variant, score.set), score.seed)
        for seat in score.seats:
            margin = "?" if seat.ev_error is None else f"{Z95 * seat.ev_error:.2%}"
            cells = *heading, seat_title(score, seat), f"{seat.rounds:,}", f"{seat.ev:+.2%}", margin
            table.add_row(*(printable(Text(cell)) for cell in cells))
            heading = ("", "", "")
    console().print(table, note("\nEV is per unit bet, and its margin is that of 95% confidence."))
