"""What all tables and sessions of one server share."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine, Generator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakSet

from sqlite_utils import Database

from ..engine.chips import Amount
from ..engine.events import Balances
from ..engine.play.table import Player
from ..refusal import Refusal
from ..store.batch import Grant, GrantKind
from ..store.database import open_database
from .clock import Clock
from .config import Config
from .tables.outbox import Outbox
from .tables.shoes import Shuffler
from .worker import Worker

if TYPE_CHECKING:
    from .house.sessions import Session

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger("upcard.server")


@contextmanager
def as_server_fault() -> Generator[None]:
    """The store's refusals name the host's files, so they are for the log and not for a player."""
    try:
        yield
    except Refusal as refusal:
        raise RuntimeError(refusal.message) from None


class Services:
    def __init__(
        self,
        config: Config,
        path: Path,
        outbox: Outbox,
        clock: Clock,
        shuffler: Shuffler,
        worker: Callable[[], Worker],
    ) -> None:
        self.config, self.path, self.outbox = config, path, outbox
        self.clock, self.shuffler = clock, shuffler
        self._worker = worker
        self._workers = WeakSet[Worker]()
        # Two, so that a long report never holds up a hint or a bot.
        self.quick_worker, self.slow_worker = self.new_worker(), self.new_worker()
        self.players: dict[str, Player] = {}
        """Everyone seen since the start. Their balances here are ahead of the database's."""
        self.sessions: defaultdict[str, list[Session]] = defaultdict(list)
        self.seated_at: defaultdict[str, set[str]] = defaultdict(set)
        """The names of the tables at which each person holds or awaits a seat."""
        self.last_round = 0
        self.last_entry = 0
        self._tasks: set[asyncio.Task[Any]] = set()

    def new_worker(self) -> Worker:
        self._workers.add(worker := self._worker())
        return worker

    def grant(self, player: Player, amount: Amount, kind: GrantKind) -> None:
        player.balance += amount
        self.outbox.batch.grant(Grant(player.name, amount, kind, self.clock.now()))

    def tell_balance(self, name: str, apart_from: object = None) -> None:
        """To each of the player's connections that is not at the table `apart_from`."""
        for session in self.sessions.get(name, ()):
            if session.table is not apart_from or apart_from is None:
                session.send(Balances({name: session.player.balance}))

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def read(
        self, query: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a query off the event loop. It sees only what is committed."""

        def run() -> T:
            with as_server_fault(), open_database(self.path) as db:
                return query(db, *args, **kwargs)

        return await asyncio.to_thread(run)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*(worker.close() for worker in self._workers))
