"""Ctrl-C, wherever it lands."""

import _thread
import signal
import sys
import threading
from collections.abc import Generator
from contextlib import contextmanager


@contextmanager
def losing_no_interrupt() -> Generator[None]:
    """Python prints and drops a Ctrl-C that lands in a finalizer or a callback from C.

    A compile runs many of both, and may then fail for want of the one that was cut short.
    """
    report = sys.unraisablehook
    retries: list[threading.Timer] = []

    def retry(lost: "sys.UnraisableHookArgs") -> None:
        if isinstance(lost.exc_value, KeyboardInterrupt):
            # Later, or it would land in this hook.
            retries.append(threading.Timer(0.02, _thread.interrupt_main))
            retries[-1].start()
        else:
            report(lost)

    sys.unraisablehook = retry
    try:
        yield
    except Exception as error:
        if retries or _began_as_interrupt(error):
            raise KeyboardInterrupt from None
        raise
    finally:
        sys.unraisablehook = report
        for timer in retries:
            timer.cancel()


@contextmanager
def catching_interrupt() -> Generator[threading.Event]:
    """The first Ctrl-C only asks, so that it never lands between a commit and its count."""
    interrupted = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield interrupted
        return

    def ask(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, ask)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, before)


def _began_as_interrupt(error: BaseException) -> bool:
    """numba wraps a Ctrl-C that comes during a kernel in a chain of SystemErrors."""
    while error.__cause__:
        error = error.__cause__
    return isinstance(error, KeyboardInterrupt)
