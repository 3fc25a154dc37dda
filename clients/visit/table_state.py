"""What a client knows: the table as anyone sees it, and its own part in it."""

import math
import time
from contextlib import suppress

from msgspec.structs import replace

from ... import protocol as wire
from ...codes import Code
from ...engine import CHIP, Action, Amount, Rules
from ...engine import events as ev
from ...engine.seen import Seen
from ...engine.view import TableView
from ...refusal import Refusal
from ...strategy.counts import Reading, counting_of
from ...strategy.files import USUAL, built_in_counts
from ..connection.news import Deadline, Dropped, Reconnected
from ..connection.shoe_watch import ShoeChecked
from ..connection.shoe_watches import same_table
from .bets import least_stake

_PAUSING: set[Code] = {"paused", "resumed"}
_FIRST_TOP_UP = 1000 * CHIP
"""That of a server too old to say."""


class TableState(TableView):
    def __init__(self, welcome: wire.Welcome) -> None:
        super().__init__()
        self.me, self.balance = welcome.name, welcome.balance
        """At a tournament's table, `balance` is the player's stack."""
        self._account = welcome.balance
        self.room = wire.Room()
        self.top_up = welcome.top_up or _FIRST_TOP_UP
        self.can_sit_out = bool(welcome.top_up)
        """An older server waits for every seat's bet."""
        self.elsewhere: Amount = 0
        """The player's stakes at other tables."""
        self.sitting_out: set[int] = set()
        self.explained: set[int] = set()
        """The client's own seats whose result comes with a reason."""
        self.entered: wire.Entered | None = None
        """None in the lobby."""
        self.rules: Rules | None = None
        """For bots and the count. None too if they are of a newer release."""
        self.online, self.paused = True, False
        self.checked: ShoeChecked | None = None
        self._deadline: float | None = None
        self._costs: dict[int, dict[Action, Amount]] = {}
        self._shoe: str | None = None
        self.counted_by = built_in_counts()[USUAL]
        self._seen_before = Seen()

    def apply(self, event: object) -> None:
        super().apply(event)
        self._follow_round(event)
        match event:
            case wire.Entered():
                self._move_to(event)
            case wire.Left():
                # The account's own comes before the answer to a `Leave`, and after any other.
                self.balance = self.balance if event.code == "left" else self.account_balance
                self._move_to(None)
            case wire.Room():
                self.room = event
                self.entered = self.entered and replace(self.entered, code=event.code)
            case wire.Welcome():
                self._account = event.balance
                self.balance = self.balance if self.tournament else event.balance
                self.top_up, self.can_sit_out = event.top_up or _FIRST_TOP_UP, bool(event.top_up)
            case wire.Staked():
                self.elsewhere = event.elsewhere
            case wire.Costs():
                self._costs[event.decision] = event.costs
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
            case wire.Notice() if event.code in _PAUSING:
                self.paused = event.code == "paused"
            case ShoeChecked(left=None):
                self.checked = event
            case Dropped() | Reconnected():
                self.online, self.paused = isinstance(event, Reconnected), False
            case _:
                pass

    @property
    def tournament(self) -> str | None:
        return self.entered.tournament if self.entered else None

    @property
    def account_balance(self) -> Amount:
        return self._account if self.tournament else self.balance

    @property
    def advised(self) -> bool:
        """Whether hints, the chart, the coach and the count are allowed."""
        return not (self.entered and self.entered.no_hints)

    @property
    def away(self) -> bool:
        return self.me in self.room.away

    @property
    def place_in_line(self) -> int | None:
        return self.room.queue.index(self.me) + 1 if self.me in self.room.queue else None

    @property
    def my_seats(self) -> list[int]:
        return sorted(number for number, seat in self.seats.items() if seat.name == self.me)

    @property
    def my_turn(self) -> ev.Turn | None:
        return next((self.turns[seat] for seat in self.my_seats if seat in self.turns), None)

    @property
    def seat_to_bet(self) -> int | None:
        return next(filter(self._is_asked_to_bet, self.my_seats), None)

    @property
    def seat_sitting_out(self) -> int | None:
        """One that may yet bet after all."""
        if self.short or self.away:
            return None
        return min(self.sitting_out & {*self.my_seats}, default=None)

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
        return any(map(self.in_play, self.my_seats))

    def at_table(self) -> wire.Entered:
        if not self.entered:
            raise Refusal("not_at_table", "You are in the lobby. Join a table first.")
        return self.entered

    def in_play(self, seat: int) -> bool:
        return bool(self.seats[seat].wager) and not self.seats[seat].results

    def costs(self, turn: ev.Turn) -> dict[Action, Amount]:
        """Known for insurance, and where an action is unaffordable."""
        return self._costs.get(turn.decision, {})

    def unaffordable(self, turn: ev.Turn) -> list[Action]:
        return [action for action in self.costs(turn) if action not in turn.actions]

    @property
    def has_bet(self) -> bool:
        return any(self.seats[seat].next_bet for seat in self.my_seats)

    @property
    def yet_to_bet(self) -> list[str]:
        """The people whom the deal is waiting for."""
        names = (self.seats[seat].name for seat in filter(self._is_asked_to_bet, self.seats))
        return [name for name in dict.fromkeys(names) if not wire.is_house_bot(name)]

    @property
    def may_sit_out(self) -> bool:
        """Whether sitting out is worth offering: some other seat could then be dealt to."""
        return self.can_sit_out and len(self.seats) > 1 and not self.tournament

    @property
    def full(self) -> bool:
        people = sum(not wire.is_house_bot(seat.name) for seat in self.seats.values())
        return self.entered is not None and people >= self.entered.table.seats

    @property
    def may_sit(self) -> bool:
        """A tournament's seats are drawn."""
        return not (self.full or self.tournament)

    @property
    def short(self) -> bool:
        """Whether the balance is under the table's minimum."""
        return self.entered is not None and self.balance < least_stake(self.entered.table)

    @property
    def can_top_up(self) -> bool:
        """Whether a top-up would be granted, and would cover a bet here."""
        if not self.entered or self.tournament or self.has_bet or self.in_round:
            return False
        return self.balance + self.elsewhere < least_stake(self.entered.table) <= self.top_up

    @property
    def means(self) -> Amount:
        """The highest minimum that the player could meet, with a top-up if need be."""
        return max(self.account_balance, self.top_up)

    @property
    def seconds_left(self) -> int | None:
        if self._deadline is None:
            return None
        return max(0, math.ceil(self._deadline - time.monotonic()))

    @property
    def count(self) -> Reading | None:
        """None where there is no shoe to count, or it is not allowed."""
        if self.rules and self.advised and (counting := counting_of(self.counted_by, self.rules)):
            return counting.read(self.seen.values())
        return None

    def _is_asked_to_bet(self, number: int) -> bool:
        if self.tournament:
            return number == self.to_bet
        seat = self.seats[number]
        idle = number in self.sitting_out or seat.name in self.room.away
        if self.betting is None or seat.next_bet or idle:
            return False
        # The table passes over a seat whose player's last chips are on another.
        short = self.entered and (seat.balance or 0) < least_stake(self.entered.table)
        down = any(other.next_bet for other in self.seats.values() if other.name == seat.name)
        return not (short and down and self.can_sit_out)

    def _follow_round(self, event: object) -> None:
        match event:
            case wire.SatOut():
                self.sitting_out.add(event.seat)
            case wire.Reason() if event.seat in self.my_seats:
                self.explained.add(event.seat)
            case ev.BetPlaced() | ev.Vacated():
                self.sitting_out.discard(event.seat)
            case ev.BettingOpened() | ev.RoundStarted() | wire.Entered() | wire.Left():
                self.sitting_out.clear()
                self.explained.clear()
                self._costs.clear()
            case _:
                pass

    def _move_to(self, entered: wire.Entered | None) -> None:
        if not same_table(self.entered, entered):
            self.checked = None
        self.elsewhere, self.room, self._account = 0, wire.Room(), self.account_balance
        self._seen_before = self.seen or self._seen_before
        super().__init__()
        self.entered, self.rules, self._deadline = entered, None, None
        if entered:
            with suppress(Refusal):
                self.rules = Rules.from_json(entered.rules)
