import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from itertools import chain, islice
from pathlib import Path

import click

from ....refusal import Refusal
from ....reports.exports import rounds as exports
from ....reports.history import Line, history_table
from ....reports.standings import standings_table
from ....store.history import last_id, outcome_for, read_rounds
from ...shared.options import ascii_option, format_options, limit_option
from ...shared.output import console, progress_bar, stdout_as_file
from ...shared.records import no_rounds, nothing_stored, open_records, records_options
from ...shared.selection import Selection, selection_options

LIMIT = 20


@click.command()
@selection_options("One player's rounds, with the running balance.")
@limit_option(f"The most rounds to show.  [default: {LIMIT}, or all for csv and jsonl]")
@ascii_option
@format_options("csv", "jsonl")
@records_options
def history(selection: Selection, limit: int | None, form: str, ascii_only: bool, db: Path) -> None:
    """List stored rounds, newest first, or export them.

    A date is 2026-03-14, "2026-03-14 20:30", today or yesterday. csv has a row for each seat,
    and jsonl a line for each round, with its events. A tournament's listing has its standings.
    For hands and decisions in SQL, see `upcard export`.

    \b
    Examples:
      upcard history
      upcard history --player ann --since yesterday
      upcard history --variant spanish --with split --with double
      upcard history --tournament "Friday cup"
      upcard history --run last --format csv > rounds.csv
    """
    with _matching(db, selection, form == "table", ascii_only) as lines:
        shown = islice(lines, limit or (LIMIT if form in ("table", "json") else None))
        with_balance = selection.player is not None and selection.tournament is None
        _print(shown, form, ascii_only, with_balance=with_balance)
        if limit is None and next(lines, None):
            click.echo(f"These are the last {LIMIT}. --limit N shows more.", err=True)


def _print(lines: Iterator[Line], form: str, ascii_only: bool, *, with_balance: bool) -> None:
    if form == "json":
        exports.write_json(lines, sys.stdout)
    elif form == "jsonl":
        exports.write_json_lines(lines, sys.stdout)
    elif form == "csv":
        exports.write_csv(lines, stdout_as_file(), with_balance=with_balance)
    elif rows := list(lines):
        out = console()
        if not out.is_terminal:
            # One line for each round, for grep.
            out.width = 1000
        out.print(history_table(rows, ascii_only))


@contextmanager
def _matching(
    path: Path, selection: Selection, with_standings: bool, ascii_only: bool
) -> Generator[Iterator[Line]]:
    """No match is no error: it is said on stderr, and the listing is empty."""
    with ExitStack() as stack:
        try:
            db = stack.enter_context(open_records(path))
            if selection.tournament is None and not last_id(db):
                raise nothing_stored(path)
            name, ids, tournament = selection.find(db)
            if tournament and with_standings:
                standings = standings_table(tournament.play, tournament.cancelled, ascii_only)
                console().print(standings, "")
            with progress_bar("Searching") if selection.happened else nullcontext():
                first = next(ids, None)
            if first is None:
                raise selection.no_match()
            lines = map(Line.of, read_rounds(db, chain([first], ids)))
            if name:
                outcome = partial(outcome_for, db, name)
                lines = (line._replace(player=name, outcome=outcome(line.id)) for line in lines)
        except Refusal as refusal:
            if refusal.code == "no_such_player" or refusal.code == "no_such_table":
                raise no_rounds(refusal.message) from None
            if refusal.code != "no_rounds":
                raise
            click.echo(refusal.message, err=True)
            lines = iter(())
        yield lines
