"""What a client knows: the table as anyone sees it, and its own part in it."""

import math
import time
from contextlib import suppress

from ... import protocol as wire
from ...engine import Amount, Rules
from ...engine import events as ev
from ...engine.seen import Seen
from ...engine.view import TableView
from ...refusal import Refusal
from ...strategy.counting import Count, count
from ..connection.connection import Deadline, Dropped, Reconnected
from ..connection.shoe_watch import ShoeChecked


class TableState(TableView):
    def __init__(self, me: str) -> None:
        super().__init__()
        self.me = me
        self.balance: Amount = 0
        self.entered: wire.Entered | None = None
        """None in the lobby."""
        self.rules: Rules | None = None
        """For bots and the count. None too if they are of a newer release."""
        self.online = True
        self.checked: ShoeChecked | None = None
        self._deadline: float | None = None
        self._shoe: str | None = None
        self._seen_before = Seen()

    def apply(self, event: object) -> None:
        super().apply(event)
        match event:
            case wire.Entered():
                self._move_to(event)
            case wire.Left():
                self._move_to(None)
            case wire.Welcome():
                self.balance = event.balance
            case ev.Balances():
                self.balance = event.balances.get(self.me, self.balance)
            case ev.Sat() | ev.BetPlaced() if event.seat in self.my_seats:
                self.balance = event.balance
            case ev.ShoeStarted():
                # The count outlives a reconnection to the same shoe.
                if event.commitment == self._shoe:
                    self.seen = self._seen_before
                self._shoe = event.commitment
            case Deadline():
                self._deadline = event.at
            case ShoeChecked():
                self.checked = event
            case Dropped() | Reconnected():
                self.online = isinstance(event, Reconnected)
            case _:
                pass

    @property
    def my_seats(self) -> list[int]:
        return sorted(number for number, seat in self.seats.items() if seat.name == self.me)

    @property
    def my_turn(self) -> ev.Turn | None:
        return next((self.turns[seat] for seat in self.my_seats if seat in self.turns), None)

    @property
    def seat_to_bet(self) -> int | None:
        if self.betting is None:
            return None
        return next((seat for seat in self.my_seats if not self.seats[seat].next_bet), None)

    @property
    def question(self) -> tuple[int, int] | None:
        """The decision and the seat that the table is waiting on this client for."""
        if turn := self.my_turn:
            return turn.decision, turn.seat
        seat = self.seat_to_bet
        return None if self.betting is None or seat is None else (self.betting, seat)

    @property
    def in_round(self) -> bool:
        """Whether the client has a hand that is not yet settled."""
        return any(self.seats[n].wager and not self.seats[n].results for n in self.my_seats)

    @property
    def has_bet(self) -> bool:
        return any(self.seats[seat].next_bet for seat in self.my_seats)

    @property
    def yet_to_bet(self) -> list[str]:
        """The people whom the deal is waiting for."""
        waited_for = (seat.name for seat in self.seats.values() if not (seat.next_bet or seat.bot))
        return [] if self.betting is None else list(dict.fromkeys(waited_for))

    @property
    def short(self) -> bool:
        """Whether the balance is under the table's minimum."""
        return self.entered is not None and self.balance < self.entered.table.min_bet

    @property
    def seconds_left(self) -> int | None:
        if self._deadline is None:
            return None
        return max(0, math.ceil(self._deadline - time.monotonic()))

    @property
    def count(self) -> Count | None:
        """None where there is no shoe to count."""
        return (
            count(self.rules, self.seen.values()) if self.rules and self.rules.shoe_size else None
        )

    def _move_to(self, entered: wire.Entered | None) -> None:
        if not (entered and self.entered and entered.table.name == self.entered.table.name):
            self.checked = None
        self._seen_before = self.seen or self._seen_before
        super().__init__()
        self.entered, self.rules, self._deadline = entered, None, None
        if entered:
            with suppress(Refusal):
                self.rules = Rules.from_json(entered.rules)
