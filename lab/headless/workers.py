"""Starts the processes of a run, and reads their reports in the order of the blocks."""

from collections.abc import Generator
from contextlib import ExitStack
from itertools import cycle
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread

import msgspec

from ...bots.runner import Runner, RunnerDiedError
from ...refusal import Refusal
from ..plan import Plan
from .blocks import Report, Share
from .worker import play_share

_BLOCKS_AHEAD = 2


def worker_reports(plan: Plan, save: bool, jobs: int, patience: float | None) -> Generator[Report]:
    """Never ends, so close it. While it waits it gives empty reports, to let the caller stop."""
    with ExitStack() as stack:
        shares = (Share(plan, save, job, jobs) for job in range(jobs))
        for worker in cycle([_Worker(share, patience, stack) for share in shares]):
            yield from worker.next_block()


class _Worker:
    def __init__(self, share: Share, patience: float | None, stack: ExitStack) -> None:
        self._runner, self._room = Runner(), Semaphore(_BLOCKS_AHEAD)
        self._reports = SimpleQueue[Report | Exception]()
        stack.callback(self._room.release)
        stack.callback(self._runner.kill)
        Thread(target=self._read, args=(share, patience), daemon=True).start()

    def next_block(self) -> Generator[Report]:
        while True:
            try:
                report = self._reports.get(timeout=0.1)
            except Empty:
                report = Report([])
            if isinstance(report, RunnerDiedError):
                cause = "it exited, crashed or hung. What it printed is above."
                raise Refusal("bot_fault", f"A bot's {report}: {cause}")
            if isinstance(report, Exception):
                raise report
            yield report
            if report.ends_block:
                self._room.release()
                return

    def _read(self, share: Share, patience: float | None) -> None:
        try:
            data = self._runner.call(play_share, share, patience)
            while True:
                self._reports.put(report := msgspec.msgpack.decode(data, type=Report))
                if report.ends_block:
                    self._room.acquire()
                data = self._runner.receive()
        except Exception as error:
            self._reports.put(error)
