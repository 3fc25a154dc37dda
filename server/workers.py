"""Work that goes on beside the event loop: child processes, and the tasks that wait on them."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakSet

from ..bots.built_in import BUILT_IN
from ..bots.faults import BotFault
from ..bots.runner import Runner, RunnerError
from ..bots.specs import load_bot
from .batches import Batches

Args = TypeVarTuple("Args")
T = TypeVar("T")


class Worker:
    """A runner that starts on first use, and again after it has ended. Calls take turns."""

    def __init__(self) -> None:
        self._runner: Runner | None = None
        self._turn, self._thread = asyncio.Lock(), ThreadPoolExecutor(1, "upcard-worker")

    async def call(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """Cancelling it, once it has begun, kills the process."""
        async with self._turn:
            if not self._runner or self._runner.process.poll() is not None:
                await self.close()
                self._runner = Runner()
            try:
                return await asyncio.wrap_future(
                    self._thread.submit(self._runner.call, function, *args)
                )
            except asyncio.CancelledError:
                await self.close()
                raise

    async def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            await asyncio.shield(asyncio.to_thread(runner.kill))


class Workers:
    def __init__(self, worker: Callable[[], Worker]) -> None:
        self._worker, self._made = worker, WeakSet[Worker]()
        # Apart, so that a review never holds up a hint, a bot or a drill, nor a web page a review.
        self.quick, self.slow, self.pages = self._new(), self._new(), self._new()
        self.drills = self._new()
        self.built_in_bots = Batches(self.quick.call)
        self._loaded: dict[str, Worker] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self.last_words: set[Callable[[], Coroutine[Any, Any, None]]] = set()
        """What is to run to its end before the processes are killed."""

    async def load(self, bots: Iterable[str]) -> None:
        """Refuses a host's bot that does not load, in the process where it is to play."""
        for spec in sorted(set(bots) - BUILT_IN.keys()):
            self._loaded[spec] = worker = self._new()
            try:
                await worker.call(load_bot, spec)
            except RunnerError as error:
                raise BotFault(spec, f"failed to load: its {error}") from None

    def for_bot(self, spec: str) -> Worker:
        """The host's own code gets a process to itself, to be killed if it stalls."""
        return self.quick if spec in BUILT_IN else self._loaded.pop(spec, None) or self._new()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def close(self) -> None:
        await asyncio.gather(*(each() for each in self.last_words), return_exceptions=True)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*(worker.close() for worker in self._made))

    def _new(self) -> Worker:
        self._made.add(worker := self._worker())
        return worker
