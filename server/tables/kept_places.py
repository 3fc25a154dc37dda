"""The timers that keep absent players' places at a table."""

from collections.abc import Callable
from functools import partial

from ..clock import Clock, Timer


class KeptPlaces:
    def __init__(self, clock: Clock, expired: Callable[[str], None]) -> None:
        self._clock, self._expired = clock, expired
        self._timers: dict[str, tuple[float, Timer]] = {}

    def follow(self, seconds: dict[str, float]) -> None:
        """By name. A timer runs on for as long as its length stays the same."""
        if not (seconds or self._timers):
            return
        for name, (length, timer) in [*self._timers.items()]:
            if seconds.get(name) != length:
                timer.cancel()
                del self._timers[name]
        for name in sorted(seconds.keys() - self._timers.keys()):
            timer = self._clock.after(seconds[name], partial(self._expired, name))
            self._timers[name] = seconds[name], timer
