"""Starts the processes of a run, and reads their reports in the order of the blocks."""

import os
import pickle
import subprocess
import sys
from collections.abc import Generator
from contextlib import ExitStack, suppress
from itertools import cycle
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread

import msgspec

from ...refusal import Refusal
from ..plan import Plan
from .blocks import Report
from .worker import Message, Order

_BLOCKS_AHEAD = 2


def worker_reports(plan: Plan, save: bool, jobs: int, patience: float | None) -> Generator[Report]:
    """Never ends, so close it. While it waits it gives empty reports, to let the caller stop."""
    with ExitStack() as stack:
        orders = (Order(plan, save, job, jobs, patience) for job in range(jobs))
        for worker in cycle([_Worker(order, stack) for order in orders]):
            yield from worker.next_block()


class _Worker:
    """Not multiprocessing, which would run the caller's main script again in each process."""

    def __init__(self, order: Order, stack: ExitStack) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", Order.__module__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # So that a bot's sets of strings are in the same order in every process.
            env=os.environ | {"PYTHONHASHSEED": "0"},
            # Ctrl-C is for the parent alone.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._messages: SimpleQueue[Message | None] = SimpleQueue()
        self._room = Semaphore(_BLOCKS_AHEAD)
        stack.callback(self._close)
        Thread(target=self._read, daemon=True).start()
        assert self._process.stdin
        self._process.stdin.write(pickle.dumps(order))
        self._process.stdin.flush()

    def next_block(self) -> Generator[Report]:
        while True:
            try:
                message = self._messages.get(timeout=0.1)
            except Empty:
                yield Report([])
                continue
            if message is None:
                raise Refusal(
                    "bot_fault",
                    f"A bot's process ended with status {self._process.wait()}: "
                    "it exited, crashed or hung. What it printed is above.",
                )
            yield message.report
            if message.refusal:
                raise Refusal(*message.refusal)
            if message.report.ends_block:
                self._room.release()
                return

    def _read(self) -> None:
        assert self._process.stdout
        decode = msgspec.msgpack.Decoder(Message).decode
        with self._process.stdout as pipe, suppress(msgspec.DecodeError):
            while size := int.from_bytes(pipe.read(4)):
                message = decode(pipe.read(size))
                self._messages.put(message)
                if message.report.ends_block:
                    self._room.acquire()
        self._messages.put(None)

    def _close(self) -> None:
        self._process.kill()
        self._process.wait()
        # More than a pipe can hold, so that the reader gets to its end.
        self._room.release(2**16)
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
