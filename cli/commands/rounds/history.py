import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path

import click

from ....refusal import Refusal
from ....reports.exports import rounds as exports
from ....reports.history import Line, history_table
from ....reports.standings import standings_table
from ....store.history import find_rounds, last_id, outcome_for
from ....store.names import player_named
from ....store.replies.tournaments import stored_tournament
from ...shared.filters import Filters, filter_options
from ...shared.options import ascii_option, format_options, limit_option
from ...shared.output import console, stdout_as_file
from ...shared.records import no_rounds, nothing_stored, open_records, records_options

LIMIT = 20


@click.command()
@click.option("--player", metavar="NAME", help="One player's rounds, with the running balance.")
@filter_options
@click.option("--tournament", metavar="NAME", help="One tournament's standings and rounds.")
@limit_option(f"The most rounds to show.  [default: {LIMIT}, or all for csv and jsonl]")
@ascii_option
@format_options("csv", "jsonl")
@records_options
def history(
    player: str | None,
    filters: Filters,
    tournament: str | None,
    limit: int | None,
    form: str,
    ascii_only: bool,
    db: Path,
) -> None:
    """List stored rounds, newest first, or export them.

    A date is 2026-03-14, "2026-03-14 20:30", today or yesterday. csv has a row for each seat,
    and jsonl a line for each round, with its events.

    \b
    Examples:
      upcard history
      upcard history --player ann --since yesterday
      upcard history --tournament "Friday cup"
      upcard history --run last --format csv > rounds.csv
    """
    if tournament is None:
        found = _matching(db, player, filters)
    elif player is None and filters == Filters():
        found = _of_tournament(db, tournament, form == "table", ascii_only)
    else:
        raise Refusal("bad_options", "--tournament takes no other filter.")
    with found as lines:
        shown = islice(lines, limit or (LIMIT if form in ("table", "json") else None))
        _print(shown, form, ascii_only, with_balance=player is not None)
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
def _of_tournament(
    path: Path, name: str, with_standings: bool, ascii_only: bool
) -> Generator[Iterator[Line]]:
    with open_records(path) as db:
        play, rounds = stored_tournament(db, name)
        if not play:
            click.echo("That tournament has not started.", err=True)
        elif with_standings:
            console().print(standings_table(play, ascii_only), "")
        yield map(Line.of, rounds)


@contextmanager
def _matching(path: Path, player: str | None, filters: Filters) -> Generator[Iterator[Line]]:
    """No match is no error: it is said on stderr, and the listing is empty."""
    with ExitStack() as stack:
        try:
            db = stack.enter_context(open_records(path))
            if not last_id(db):
                raise nothing_stored(path)
            name = None if player is None else player_named(db, player)
            rounds = find_rounds(db, filters.among(db, name))
            first = next(rounds, None)
            if not first:
                raise no_rounds("No stored round matches.")
            lines = map(Line.of, chain([first], rounds))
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
