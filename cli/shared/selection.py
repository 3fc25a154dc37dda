"""The options by which `history` and `export` pick the same rounds."""

from collections.abc import Callable, Iterator
from sqlite3 import Connection
from typing import Any, NamedTuple

import click

from ...refusal import Refusal
from ...reports.happenings import HAPPENINGS, happenings
from ...store.history import find_ids, read_rounds
from ...store.names import player_named
from ...store.replies.tournaments import stored_tournament
from .filters import Filters, filter_options
from .options import merged, together
from .records import no_rounds


class Found(NamedTuple):
    player: str | None
    """As the name is stored."""
    ids: Iterator[int]
    """Newest first, found as they are asked for."""


class Selection(NamedTuple):
    """Names are as they were typed."""

    player: str | None
    filters: Filters
    tournament: str | None
    happened: frozenset[str]

    def find(self, db: Connection) -> Found:
        name = None if self.player is None else player_named(db, self.player)
        if self.tournament is None:
            ids = find_ids(db, self.filters.among(db, name))
        else:
            ids = (each.id for each in stored_tournament(db, self.tournament)[1])
        if wanted := self.happened:
            rounds = read_rounds(db, ids)
            ids = (each.id for each in rounds if wanted.issubset(happenings(each, name)))
        return Found(name, ids)


def no_match() -> Refusal:
    return no_rounds("No stored round matches.")


def _selection(
    player: str | None, filters: Filters, tournament: str | None, happened: tuple[str, ...]
) -> Selection:
    if tournament is not None and (player is not None or filters != Filters()):
        raise Refusal("bad_options", "--tournament takes no other filter than --with.")
    return Selection(player, filters, tournament, frozenset(happened))


def selection_options(player_help: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The command gets them as one parameter, `selection`."""
    options = together(
        click.option("--player", metavar="NAME", help=player_help),
        filter_options,
        click.option("--tournament", metavar="NAME", help="One tournament's rounds."),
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
