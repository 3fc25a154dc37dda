"""A player's priced rounds and their answers in drills, from a database or from a server."""

import asyncio
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

import click

from ... import protocol as wire
from ...clients.connection.address import Address
from ...clients.connection.connection import Connection
from ...clients.connection.sign_ins import SignIns
from ...coach.review import reviewed_rounds
from ...engine import Model, Rules
from ...protocol import Attempt, ReviewedRound
from ...refusal import Refusal
from ...store import learning
from ...store.database import open_database, transaction
from ...store.history import find_ids, stored_round
from ...store.names import player_named, player_names
from .filters import Filters
from .options import is_given, together
from .records import nothing_stored, open_records, refuse_beside_server

Take: TypeAlias = Callable[[ReviewedRound], object]

_ROOM_IN_A_FRAME = wire.MAX_FRAME_BYTES - 100


class Source(NamedTuple):
    db: Path
    server: str | None
    player: str | None
    model: Model
    filters: Filters = Filters()

    @property
    def place(self) -> str:
        return str(self.db.resolve() if self.server is None else Address.parse(self.server))

    def read(self, take: Take, limit: int | None = None) -> str:
        """Hands over the rounds, newest first. Returns whose they are."""
        if self.server is None:
            return self._from_database(take, limit)
        refuse_beside_server()
        return asyncio.run(self._from_server(take, limit or sys.maxsize))

    def rules_of(self, round_id: int) -> Rules | None:
        """None from a server of 1.0.0, which does not say."""
        if self.server is None:
            with open_records(self.db) as db:
                return played.rules if (played := stored_round(db, round_id)) else None
        text = asyncio.run(self._record(round_id)).rules
        return Rules.from_json(text) if text else None

    def attempts_of(self, name: str) -> list[Attempt] | None:
        """None where none are kept: for a bot, or on a server of 1.0.0."""
        if self.server is not None:
            return asyncio.run(self._fetch_attempts())
        with open_records(self.db) as db:
            return learning.attempts_of(db, name) if learning.is_person(db, name) else None

    def save(self, name: str, attempts: Sequence[Attempt]) -> None:
        if self.server is not None:
            return asyncio.run(self._send_attempts(attempts))
        with open_database(self.db, write=True) as db, transaction(db):
            return learning.save_attempts(db, name, attempts)

    def _from_database(self, take: Take, limit: int | None) -> str:
        with open_records(self.db) as db:
            names = player_names(db)
            if not names:
                raise nothing_stored(self.db)
            if self.player is not None:
                player = player_named(db, self.player)
            else:
                own = SignIns.for_database(self.db).last_name()
                player = own if own in names else names[0]
            ids = find_ids(db, self.filters.among(db, player))
            for each in islice(reviewed_rounds(db, player, self.model, ids), limit):
                take(each)
            return player

    async def _from_server(self, take: Take, left: int) -> str:
        cursor, since = None, self.filters.since or 0
        async with self._connection() as server:
            while left:
                page = await server.ask(wire.GetReview(cursor), wire.Review)
                for each in islice(filter(self._is_wanted, page.rounds), left):
                    take(each)
                    left -= 1
                if (cursor := page.cursor) is None or page.rounds[-1].at < since:
                    break
        return server.name

    def _is_wanted(self, played: ReviewedRound) -> bool:
        table, variant, since, until = self.filters
        if table is not None and not played.table:
            cause = "This server is of an older release, which does not say a round's table."
            raise Refusal("bad_options", f"{cause} Leave out --table.")
        names = played.variant.casefold(), played.variant.casefold().removesuffix("-custom")
        return (
            (table is None or table.casefold() == played.table.casefold())
            and (variant is None or variant.casefold() in names)
            and (since or 0) <= played.at
            and (until is None or played.at < until)
        )

    async def _record(self, round_id: int) -> wire.RoundRecord:
        async with self._connection() as server:
            return await server.ask(wire.GetRound(round_id), wire.RoundRecord)

    async def _fetch_attempts(self) -> list[Attempt] | None:
        found, cursor = list[Attempt](), None
        async with self._connection() as server:
            while True:
                try:
                    page = await server.ask(wire.GetAttempts(cursor), wire.Attempts)
                except Refusal as refusal:
                    if refusal.code == "bad_frame":
                        return None
                    raise
                found += page.attempts
                if (cursor := page.cursor) is None:
                    return found

    async def _send_attempts(self, attempts: Sequence[Attempt]) -> None:
        async with self._connection() as server:
            for some in _in_frames(attempts):
                await server.ask(wire.SaveAttempts(some))

    def _connection(self) -> Connection:
        return Connection(Address.parse(self.server or ""), self.player, register=False)


def _in_frames(attempts: Sequence[Attempt]) -> Iterator[tuple[Attempt, ...]]:
    first = size = 0
    for place, each in enumerate(attempts):
        if (size := size + (own := len(wire.encode(each)) + 1)) > _ROOM_IN_A_FRAME:
            yield tuple(attempts[first:place])
            first, size = place, own
    yield tuple(attempts[first:])


def where_options(source: Source) -> list[str]:
    """The options by which another command finds the same rounds."""
    player = ["--player", source.player] if source.player else []
    if source.server is not None:
        return ["--server", str(Address.parse(source.server)), *player]
    if is_given("run"):
        return ["--run", source.db.stem, *player]
    return ["--db", str(source.db), *player] if is_given("db") else player


source_options = together(
    click.option(
        "--player", metavar="NAME", help="Whose rounds.  [default: the name you last played under]"
    ),
    click.option(
        "--server", metavar="URL", help="Take your rounds from a server that you have played on."
    ),
)
