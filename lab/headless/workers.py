"""Starts the processes of a run, and reads their reports in the order of the blocks."""

from collections.abc import Generator, Iterable
from contextlib import ExitStack
from itertools import cycle
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread
from typing import Generic, TypeVar

import msgspec

from ...bots.runner import Runner, RunnerDiedError
from ...refusal import Refusal
from .worker import Reported, Work, play_share

R = TypeVar("R", bound=Reported)

_BLOCKS_AHEAD = 2


def worker_reports(shares: Iterable[Work[R]], empty: R, patience: float | None) -> Generator[R]:
    """Never ends, so close it. While it waits it gives `empty`, to let the caller stop."""
    with ExitStack() as stack:
        workers = [_Worker(share, empty, patience, stack) for share in shares]
        first = workers[0]
        try:
            for worker in cycle(workers):
                yield from (first if first.lasts else worker).next_block()
        except GeneratorExit:
            if first.lasts:
                first.end()


class _Worker(Generic[R]):
    def __init__(self, share: Work[R], empty: R, patience: float | None, stack: ExitStack) -> None:
        self._runner, self._room = Runner(), Semaphore(_BLOCKS_AHEAD)
        self._reports, self._empty = SimpleQueue[R | Exception | None](), empty
        self.lasts = False
        stack.callback(self._room.release)
        stack.callback(self._runner.kill)
        Thread(target=self._read, args=(share, patience), daemon=True).start()

    def next_block(self) -> Generator[R]:
        while report := self._next():
            self.lasts |= report.lasts
            yield report
            if report.ends_block:
                return

    def end(self) -> None:
        """Waits for its bots to be told that the run is over, and for whatever they then do."""
        self._runner.ask_to_stop()
        while self._next():
            pass

    def _next(self) -> R | None:
        """None once it has stopped."""
        try:
            report = self._reports.get(timeout=0.1)
        except Empty:
            return self._empty
        if isinstance(report, RunnerDiedError):
            cause = "it exited, crashed or hung. What it printed is above."
            raise Refusal("bot_fault", f"A bot's {report}: {cause}")
        if isinstance(report, Exception):
            raise report
        if report and report.ends_block:
            self._room.release()
        return report

    def _read(self, share: Work[R], patience: float | None) -> None:
        try:
            data = self._runner.call(play_share, share, patience)
            while data:
                self._reports.put(report := msgspec.msgpack.decode(data, type=type(self._empty)))
                if report.ends_block:
                    self._room.acquire()
                data = self._runner.receive()
            self._reports.put(None)
        except Exception as error:
            self._reports.put(error)
