"""`upcard history`: stored rounds, to read or to export."""

import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..engine.refusal import Refusal
from .options import ascii_option, json_option
from .records import is_given, no_rounds, nothing_stored, open_records, records_options
from .times import parse_span

if TYPE_CHECKING:
    from .listing import Line

LIMIT = 20


@click.command()
@click.option("--player", metavar="NAME", help="One player's rounds, with the running balance.")
@click.option("--table", metavar="NAME", help="One table's rounds.")
@click.option("--since", metavar="DATE", help="From this day or time on, in local time.")
@click.option("--until", metavar="DATE", help="Up to the end of this day or second.")
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"The most rounds to show.  [default: {LIMIT}, or all for csv and jsonl]",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "jsonl"], case_sensitive=False),
    default="table",
    show_default=True,
    help="csv has a row for each seat, and jsonl a line for each round, with its events.",
)
@ascii_option
@json_option
@records_options
def history(
    player: str | None,
    table: str | None,
    since: str | None,
    until: str | None,
    limit: int | None,
    form: str,
    ascii_only: bool,
    as_json: bool,
    db: Path,
) -> None:
    """List stored rounds, newest first, or export them.

    A date is 2026-03-14, "2026-03-14 20:30", today or yesterday.

    \b
    Examples:
      upcard history
      upcard history --player ann --since yesterday
      upcard history --run last --format csv > rounds.csv
    """
    from . import listing

    if as_json and is_given("form"):
        raise Refusal("bad_options", "--json and --format each choose a format. Give only one.")
    start = None if since is None else parse_span(since)[0]
    end = None if until is None else parse_span(until)[1]
    if start is not None and end is not None and start >= end:
        raise Refusal("bad_date", "--since is later than --until. Swap them.")

    with _matching(db, player, table, start, end) as lines:
        shown = islice(
            lines, min(limit or (LIMIT if form == "table" else sys.maxsize), sys.maxsize)
        )
        if as_json:
            listing.print_list(shown)
        elif form == "jsonl":
            listing.print_json_lines(shown)
        elif form == "csv":
            listing.print_csv(shown, with_balance=player is not None)
        else:
            listing.print_table(list(shown), ascii_only)
        if limit is None and next(lines, None):
            click.echo(f"These are the last {LIMIT}. --limit N shows more.", err=True)


@contextmanager
def _matching(
    path: Path, player: str | None, table: str | None, since: int | None, until: int | None
) -> Generator[Iterator["Line"]]:
    """No match is no error: it is said on stderr, and the listing is empty."""
    from ..store.history import find_rounds, last_id, outcome_for
    from ..store.names import player_named, table_named
    from .listing import Line

    with ExitStack() as stack:
        try:
            db = stack.enter_context(open_records(path))
            if not last_id(db):
                raise nothing_stored(path)
            name = None if player is None else player_named(db, player)
            table = None if table is None else table_named(db, table)
            rounds = find_rounds(db, player=name, table=table, since=since, until=until)
            first = next(rounds, None)
            if not first:
                raise no_rounds("No stored round matches.")
            lines = map(Line.of, chain([first], rounds))
            if name:
                lines = (
                    line._replace(player=name, outcome=outcome_for(db, name, line.id))
                    for line in lines
                )
        except Refusal as refusal:
            if refusal.code.startswith("no_such"):
                raise no_rounds(refusal.message) from None
            if refusal.code != "no_rounds":
                raise
            click.echo(refusal.message, err=True)
            lines = iter(())
        yield lines
