"""A table's one timer, which follows whatever the table is waiting on."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from ... import protocol
from ..clock import Clock, Timer


class Wait(NamedTuple):
    key: Hashable
    """While this stays the same, so does the deadline."""
    seconds: float
    shown: bool = False


class Countdown:
    def __init__(self, clock: Clock, expired: Callable[[], None]) -> None:
        self._clock, self._expired = clock, expired
        self._wait: Wait | None = None
        self._timer: Timer | None = None
        self._deadline = 0.0

    def follow(self, wait: Wait | None) -> protocol.Clock | None:
        """Returns what the table must be told, if anything."""
        before = self._wait
        if wait == before:
            return None
        if self._timer:
            self._timer.cancel()
        self._wait, self._timer = wait, None
        if wait:
            self._deadline = self._clock.seconds() + wait.seconds
            self._timer = self._clock.after(wait.seconds, self._expired)
            if wait.shown:
                return protocol.Clock(wait.seconds)
        return protocol.Clock() if before and before.shown else None

    def reading(self) -> protocol.Clock:
        if not (self._wait and self._wait.shown):
            return protocol.Clock()
        return protocol.Clock(round(max(0, self._deadline - self._clock.seconds()), 2))
