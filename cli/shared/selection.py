"""The options by which `history` and `export` pick the same rounds."""

from collections.abc import Callable, Iterator
from sqlite3 import Connection
from typing import Any, NamedTuple

import click

from ...refusal import Refusal
from ...reports.happenings import HAPPENINGS, happenings
from ...store.history import Among, find_ids, read_rounds
from ...store.names import player_named
from ...store.replies.tournaments import Started, started_tournaments
from .filters import Filters, filter_options
from .options import merged, together
from .records import no_rounds


class Found(NamedTuple):
    player: str | None
    """As the name is stored."""
    ids: Iterator[int]
    """Newest first, found as they are asked for."""
    tournament: Started | None


class Selection(NamedTuple):
    """Names are as they were typed."""

    player: str | None
    filters: Filters
    tournament: str | None
    happened: frozenset[str]

    def find(self, db: Connection) -> Found:
        name = None if self.player is None else player_named(db, self.player)
        among = self.filters.among(db, name)
        tournament = None if self.tournament is None else _latest(db, self.tournament, among)
        if tournament:
            played = tournament.rounds(db)
            ids = (each.id for each in played if name is None or each.has_player(name))
        else:
            ids = find_ids(db, among)
        if wanted := self.happened:
            rounds = read_rounds(db, ids)
            ids = (each.id for each in rounds if wanted.issubset(happenings(each, name)))
        return Found(name, ids, tournament)

    def no_match(self) -> Refusal:
        apart = self.player is not None and self.tournament is None
        hint = " A tournament's rounds need --tournament." * apart
        return no_rounds(f"No stored round matches.{hint}")


def _latest(db: Connection, typed: str, among: Among) -> Started:
    """A name can be used again, which is then said on stderr."""
    if not (found := started_tournaments(db, typed, among)):
        cause = "had no round then" if among.timed else "has not started"
        raise Refusal("no_rounds", f"That tournament {cause}.")
    if len(found) > 1:
        click.echo(f"This is the latest of {len(found)}. --until picks another.", err=True)
    return found[0]


def _selection(
    player: str | None, filters: Filters, tournament: str | None, happened: tuple[str, ...]
) -> Selection:
    if tournament is not None and (filters.table, filters.variant) != (None, None):
        raise Refusal("bad_options", "--tournament takes neither --table nor --variant.")
    return Selection(player, filters, tournament, frozenset(happened))


def selection_options(player_help: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The command gets them as one parameter, `selection`."""
    options = together(
        click.option("--player", metavar="NAME", help=player_help),
        filter_options,
        click.option("--tournament", metavar="NAME", help="The latest tournament of this name."),
        click.option(
            "--with",
            "happened",
            multiple=True,
            type=click.Choice(HAPPENINGS, case_sensitive=False),
            metavar="WHAT",
            help=f"Rounds in which this happened: {', '.join(HAPPENINGS)}. May be repeated.",
        ),
    )
    return lambda command: options(merged(command, "selection", _selection))
