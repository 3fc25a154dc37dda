"""A child process for bots and the solver: the only thing that can be stopped whatever it does.

Unlike multiprocessing, it dies with its parent, and does not run the caller's main script again.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO

from ..refusal import Refusal


class RunnerError(Exception):
    """The call raised, and this is its traceback."""


class RunnerDiedError(RunnerError):
    pass


class Runner:
    """Makes calls in order. One thread may `call` and `receive`, and any may `kill`."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            # -P keeps the current folder, which may hold anything, off the import path.
            [sys.executable, "-P", "-c", f"from {__name__} import work; work()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # So that a bot's sets of strings are in the same order in every process.
            env=os.environ | {"PYTHONHASHSEED": "0"},
            # Ctrl-C is for the parent alone.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self.process.stdin and self.process.stdout
        self._calls, self._answers = self.process.stdin, self.process.stdout

    def call(self, function: Callable[..., Any], *args: Any) -> Any:
        """Waits for the function's first answer."""
        self._send(function, *args)
        return self.receive()

    def ask_to_stop(self) -> None:
        """A call that is still answering learns of it from `asked_to_stop`. Any thread may ask."""
        self._send(bool)

    def _send(self, function: Callable[..., Any], *args: Any) -> None:
        call = pickle.dumps((function, args))
        with suppress(OSError, ValueError):  # `receive` says how it ended.
            self._calls.write(call)
            self._calls.flush()

    def receive(self) -> Any:
        """The next that it gave to `answer` or returned. Raises a refusal that it raised."""
        try:
            value = pickle.load(self._answers)
        except (EOFError, ValueError, pickle.UnpicklingError):
            raise RunnerDiedError(f"process ended with status {self.kill()}") from None
        if isinstance(value, Exception):
            raise value
        return value

    def kill(self) -> int:
        # macOS calls a group that has only just died one that we may not signal.
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self.process.kill()
            elif not self._answers.closed:
                # A child that a bot forked would hold the pipes open, and so us here.
                os.killpg(self.process.pid, signal.SIGKILL)
        for pipe in (self._calls, self._answers):
            with suppress(OSError):
                pipe.close()
        return self.process.wait()


# The rest runs in the child.

_to_parent: BinaryIO
_waiting = SimpleQueue[tuple[Callable[..., Any], tuple[Any, ...]]]()


def asked_to_stop() -> bool:
    return not _waiting.empty()


def answer(value: object) -> None:
    data = pickle.dumps(value)
    try:
        _to_parent.write(data)
        _to_parent.flush()
    except OSError:
        os._exit(0)


def for_parent(error: Exception) -> Exception:
    """Any but a refusal goes as text, since it may not pickle and its traceback would not."""
    if isinstance(error, Refusal):
        return error
    return RunnerError("".join(traceback.format_exception(error)))


def work() -> None:
    global _to_parent
    # A bot may print or read, and must not do so on the pipes, or into a command's own output.
    # And on Windows, importing numpy hangs while a thread waits on a pipe that is still stdin.
    calls, _to_parent = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def listen() -> None:
        try:
            while True:
                _waiting.put(pickle.load(calls))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        function, args = _waiting.get()
        try:
            answer(function(*args))
        except Exception as error:
            answer(for_parent(error))
