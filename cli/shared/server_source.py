"""One's own rounds on a server, priced there. It answers as a `DatabaseSource` does."""

import asyncio
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ... import protocol as wire
from ...clients.connection.address import Address
from ...clients.connection.connection import Connection
from ...engine import Rules
from ...protocol import Attempt, ReviewedRound
from ...refusal import Refusal
from .filters import Filters
from .records import refuse_beside_server

_ROOM_IN_A_FRAME = wire.MAX_FRAME_BYTES - 100


class ServerSource(NamedTuple):
    url: str
    player: str | None
    filters: Filters

    @property
    def place(self) -> str:
        return str(Address.parse(self.url))

    def options(self) -> list[str]:
        return ["--server", self.place, *(["--player", self.player] if self.player else [])]

    def is_signed_in(self, name: str) -> bool:
        """A server shows no one else's rounds."""
        return True

    def read(self, take: Callable[[ReviewedRound], object], limit: int | None) -> str:
        refuse_beside_server()
        return asyncio.run(self._read(take, limit or sys.maxsize))

    def rules_of(self, round_id: int) -> Rules | None:
        """None from a server of 1.0.0, which does not say."""
        text = asyncio.run(self._record(round_id)).rules
        return Rules.from_json(text) if text else None

    def attempts_of(self, name: str) -> list[Attempt] | None:
        """None from a server of 1.0.0, which keeps none."""
        return asyncio.run(self._fetch_attempts())

    def save(self, name: str, attempts: Sequence[Attempt]) -> None:
        asyncio.run(self._send_attempts(attempts))

    async def _read(self, take: Callable[[ReviewedRound], object], left: int) -> str:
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
        return Connection(Address.parse(self.url), self.player, register=False)


def _in_frames(attempts: Sequence[Attempt]) -> Iterator[tuple[Attempt, ...]]:
    first = size = 0
    for place, each in enumerate(attempts):
        if (size := size + (own := len(wire.encode(each)) + 1)) > _ROOM_IN_A_FRAME:
            yield tuple(attempts[first:place])
            first, size = place, own
    yield tuple(attempts[first:])
