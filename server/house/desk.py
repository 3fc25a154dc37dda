"""Runs a session's slow work off the event loop: on the database, or in a worker."""

import asyncio
from collections.abc import Callable, Coroutine, Generator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from ...codes import Code
from ...protocol import Message
from ...refusal import Refusal
from ...store.database import open_database
from ..workers import Worker, Workers
from .sessions import Session

T = TypeVar("T")

Answer = Coroutine[Any, Any, Message | None]

_FOR_THE_PLAYER: set[Code] = {
    *("illegal_action", "nothing_to_count", "nothing_to_drill"),
    *("stale_decision", "unknown_strategy", "unknown_variant"),
}


class Desk:
    def __init__(self, path: Path, workers: Workers) -> None:
        self.path, self.workers = path, workers
        self._turns = WeakValueDictionary[tuple[Worker, str, str], asyncio.Lock]()

    async def report(self, session: Session, work: Callable[..., T], *args: Any) -> T:
        return await self._in_turn(self.workers.slow, session, work, *args)

    async def drill(self, session: Session, work: Callable[..., T], *args: Any) -> T:
        return await self._in_turn(self.workers.drills, session, work, *args)

    async def _in_turn(
        self, worker: Worker, session: Session, work: Callable[..., T], *args: Any
    ) -> T:
        """One at a time for each account and address, so no one queues behind all of another's."""
        own = self._turns.setdefault((worker, "account", session.name), asyncio.Lock())
        shared = self._turns.setdefault((worker, "address", session.address), asyncio.Lock())
        async with own, shared:
            if not session.open:
                raise asyncio.CancelledError
            with _as_server_fault():
                return await worker.call(work, *args)

    async def read(self, query: Callable[..., T], *args: Any) -> T:
        """It sees only what is committed."""

        def run() -> T:
            with _as_server_fault(), open_database(self.path) as db:
                return query(db, *args)

        return await asyncio.to_thread(run)


async def pay(session: Session, queries: int = 1) -> bool:
    """It waits rather than refuses, since a client may page through a long history in a loop.

    False if the session has ended meanwhile.
    """
    for _ in range(queries):
        while not session.shares.queries.take():
            await session.shares.queries.rest()
            if not session.open:
                return False
    return True


@contextmanager
def _as_server_fault() -> Generator[None]:
    """The store's refusals name the host's files, so they are for the log and not for a player."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code in _FOR_THE_PLAYER:
            raise
        raise RuntimeError(refusal.message) from None
