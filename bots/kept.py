"""The bots that last a whole run, since they are to be told of its end. Others are made anew."""

from collections.abc import Callable, Container, Hashable, Iterable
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
        seat = make(self._seats[key].bot if key in self._seats else None)
        if lasts(type(seat.bot)):
            self._seats[key] = seat
        return seat

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        """One's fault keeps no other from saving, and does not hide what stopped the run."""
        faults: list[BotFault] = []
        for key, seat in self._seats.items():
            try:
                if key in self._told:
                    seat.end()
            except BotFault as fault:
                faults.append(fault)
        if faults and not isinstance(error, Exception):
            raise faults[0]
