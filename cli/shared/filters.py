"""The options that pick among stored rounds, for every command that reads many."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Any, NamedTuple

import click

from ...engine import Rules
from ...refusal import Refusal
from ...reports.changes import own_name
from ...reports.times import parse_span
from ...store.history import Among, stored_rules
from ...store.names import stored_name, table_named
from .options import merged, together


class Filters(NamedTuple):
    """Names are as they were typed."""

    table: str | None = None
    variant: str | None = None
    since: int | None = None
    until: int | None = None

    def among(self, db: Connection, player: str | None) -> Among:
        """Raises `no_such_table` for a table or a variant that the database does not have."""
        table = None if self.table is None else table_named(db, self.table)
        rules = None if self.variant is None else _rules_named(db, self.variant)
        return Among(player, table, rules, self.since, self.until)


def _rules_named(db: Connection, typed: str) -> tuple[int, ...]:
    """`classic` takes in `classic-custom`, since a round of either is listed under that name."""
    names = {key: (each.name, own_name(each)) for key, each in stored_rules(db).items()}
    known = sorted({name for both in names.values() for name in both})
    name = stored_name(typed, known, "variant")
    return tuple(key for key, both in names.items() if name in both)


def _filters(
    table: str | None, variant: str | None, since: str | None, until: str | None
) -> Filters:
    start = None if since is None else parse_span(since)[0]
    end = None if until is None else parse_span(until)[1]
    if start is not None and end is not None and start >= end:
        raise Refusal("bad_date", "--since is later than --until. Swap them.")
    if variant is not None and variant.lower().endswith(".toml"):
        variant = Rules.load(variant).name
    return Filters(table, variant, start, end)


def filter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command gets them as one parameter, `filters`."""
    return together(
        click.option("--table", metavar="NAME", help="One table's rounds."),
        click.option("--variant", metavar="NAME|FILE", help="One variant's rounds."),
        click.option("--since", metavar="DATE", help="From this day or time on, in local time."),
        click.option("--until", metavar="DATE", help="Up to the end of this day or time."),
    )(merged(command, "filters", _filters))
