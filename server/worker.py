"""A child process for solving and for bots, so that neither can stall the event loop.

Unlike a pool from the standard library, it can be killed in mid-call and dies with its parent.
"""

import asyncio
import contextlib
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from ..refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")


class WorkerError(Exception):
    """The call raised, or the process died under it."""


class Worker:
    """Starts on first use, and again after it has been killed. Calls run one at a time."""

    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()

    async def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Cancelling it, once it has begun, kills the process."""
        async with self._turn:
            try:
                raised, value = await self._exchange(pickle.dumps((function, args, kwargs)))
            except (OSError, EOFError) as error:
                await self.close()
                raise WorkerError("its process died") from error
            except asyncio.CancelledError:
                await self.close()
                raise
        if raised:
            raise value
        return value

    async def close(self) -> None:
        process, self._process = self._process, None
        if process:
            # macOS calls a group that has only just died one that we may not signal.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                if sys.platform == "win32":
                    process.kill()
                else:
                    # A child that a bot forked would hold the pipes open, and so us here.
                    os.killpg(process.pid, signal.SIGKILL)
            await process.communicate()

    async def _exchange(self, call: bytes) -> tuple[bool, Any]:
        if self._process is None or self._process.returncode is not None:
            # -P keeps the current folder, which may hold anything, off the import path.
            command = (sys.executable, "-P", "-c", f"from {__name__} import work; work()")
            pipe = asyncio.subprocess.PIPE
            # In a session of its own, Ctrl-C at the terminal is its parent's business alone.
            self._process = await asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, start_new_session=True
            )
        calls, answers = self._process.stdin, self._process.stdout
        assert calls and answers
        calls.write(call)
        size = int.from_bytes(await answers.readexactly(4))
        return pickle.loads(await answers.readexactly(size))


def work() -> None:
    """The child's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A bot may print or read, and must not do so on the pipes.
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    waiting = queue.SimpleQueue[tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]]()

    def listen() -> None:
        try:
            while True:
                waiting.put(pickle.load(calls))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        function, args, kwargs = waiting.get()
        try:
            answer = pickle.dumps((False, function(*args, **kwargs)))
        except Refusal as refusal:
            answer = pickle.dumps((True, refusal))
        except Exception:
            answer = pickle.dumps((True, WorkerError(traceback.format_exc())))
        try:
            answers.write(len(answer).to_bytes(4) + answer)
            answers.flush()
        except OSError:
            os._exit(0)
