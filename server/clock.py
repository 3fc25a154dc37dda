"""The server's only source of time, so that tests can replace it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> int:
        """Milliseconds since 1970, for the record."""
        return time.time_ns() // 1_000_000

    def seconds(self) -> float:
        """For intervals: it never runs backwards."""
        return time.monotonic()

    def after(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)
