"""The bots that last a whole run, since they are to be told of its end. Others are made anew."""

from collections.abc import Callable, Container, Hashable, Iterable
from contextlib import nullcontext, suppress
from typing import Self

from .bot import Bot
from .faults import BotFault
from .seat import BotSeat, lasts
from .specs import Spec, bot_class


def any_lasts(specs: Iterable[Spec]) -> bool:
    """It runs their files."""
    return any(lasts(bot_class(spec)) for spec in specs)


class Kept:
    """Leaving it as a context ends the run, for all of them or for those whose keys are `told`."""

    def __init__(self, told: Container[Hashable] | None = None) -> None:
        self._seats: dict[Hashable, BotSeat] = {}
        self._told = self._seats if told is None else told

    def seat(self, key: Hashable, make: Callable[[Bot | None], BotSeat]) -> BotSeat:
        """`make` seats the bot that it is given, or else a new one."""
        if before := self._seats.get(key):
            before.leave()
        seat = make(before and before.bot)
        if lasts(type(seat.bot)):
            self._seats[key] = seat
        return seat

    def end(self) -> None:
        """One's fault keeps no other from saving."""
        faults: list[BotFault] = []
        for key, seat in self._seats.items():
            try:
                if key in self._told:
                    seat.end()
            except BotFault as fault:
                faults.append(fault)
        if faults:
            raise faults[0]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        # A fault here must not hide the one that stopped the run.
        with suppress(BotFault) if isinstance(error, Exception) else nullcontext():
            self.end()
