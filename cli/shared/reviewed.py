"""A player's priced rounds, from a database or from a server, for `review` and `train`."""

import asyncio
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

import click

from ...clients.connection.address import Address
from ...clients.connection.connection import Connection
from ...clients.connection.sign_ins import SignIns
from ...coach.review import reviewed_rounds
from ...engine import Model
from ...protocol import GetReview, Review, ReviewedRound
from ...store.names import player_named, player_names
from .options import together
from .records import nothing_stored, open_records, refuse_beside_server


class Reviewed(NamedTuple):
    player: str
    rounds: list[ReviewedRound]
    """The newest first."""


class Source(NamedTuple):
    db: Path
    server: str | None
    player: str | None
    model: Model

    def read(self, limit: int | None = None, after: int = -1) -> Reviewed:
        """The latest rounds that started later than the time `after`."""
        if self.server is None:
            return self._from_database(limit, after)
        refuse_beside_server()
        return asyncio.run(self._from_server(self.server, limit, after))

    def _from_database(self, limit: int | None, after: int) -> Reviewed:
        with open_records(self.db) as db:
            names = player_names(db)
            if not names:
                raise nothing_stored(self.db)
            if self.player is not None:
                player = player_named(db, self.player)
            else:
                own = SignIns.for_database(self.db).last_name()
                player = own if own in names else names[0]
            rounds = islice(reviewed_rounds(db, player, self.model), limit)
            return Reviewed(player, list(takewhile(lambda each: each.at > after, rounds)))

    async def _from_server(self, url: str, limit: int | None, after: int) -> Reviewed:
        rounds: list[ReviewedRound] = []
        cursor = None
        async with Connection(Address.parse(url), self.player, register=False) as server:
            while limit is None or len(rounds) < limit:
                page = await server.ask(GetReview(cursor), Review)
                later = [each for each in page.rounds if each.at > after]
                rounds += later
                cursor = page.cursor
                if cursor is None or len(later) < len(page.rounds):
                    break
        return Reviewed(server.name, rounds[:limit])


source_options = together(
    click.option(
        "--player", metavar="NAME", help="Whose rounds.  [default: the name you last played under]"
    ),
    click.option(
        "--server", metavar="URL", help="Take your rounds from a server that you have played on."
    ),
)
