"""A person's time at a server: all that the line client and the full-screen one have in common."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Literal, TypeAlias

from msgspec import Struct
from rich.text import Text

from ... import protocol as wire
from ...coach.methods import strategy_of
from ...codes import Code
from ...engine import Action, Amount
from ...engine import events as ev
from ...refusal import Refusal
from ...reports.layout import counted, note
from ...reports.narration import Narrator
from ...reports.terminal import printable
from ..connection.connection import Connection
from ..connection.news import News, Reconnected
from ..connection.shoe_watch import ShoeChecked
from ..connection.shoe_watches import same_table
from . import invitations
from .entries import Entries
from .pages import count_words
from .practice import Practice
from .standings import farewell
from .table_state import TableState
from .tally import Tally
from .wording import news_lines, why_short

Counting: TypeAlias = Literal["off", "show", "quiz"]

_ROUNDS_BETWEEN_QUIZZES = 3
_PARTING_SECONDS = 3
_NO_SEAT: set[Code] = {"table_full", "too_many_tables"}
_NONE_SUCH: set[Code] = {"no_such_tournament", "bad_frame"}


class Preferences(Struct):
    ascii_only: bool = False
    coach: bool = False
    counting: Counting = "off"
    method: wire.Method | None = None


class Visit:
    """`guests` names those connected to a server that ends when this visit does."""

    def __init__(
        self,
        connection: Connection,
        preferences: Preferences | None = None,
        guests: Callable[[], Collection[str]] = tuple,
    ) -> None:
        self.connection = connection
        self.prefers = preferences or Preferences()
        self.table = TableState(connection.welcome)
        self.entries = Entries(connection, self.table, self.tell)
        self.tally = Tally()
        self._practice = None
        if method := self.prefers.method:
            self.table.counted_by = strategy_of(method).count or self.table.counted_by
            self._practice = Practice(connection, self.table, method, self.tell)
        self.expecting_seat = False
        self.verdicts_due: set[int] = set()
        self._guests = guests
        self._narrator = Narrator(self.table, me=self.table.me, ascii_only=self.prefers.ascii_only)
        self._bets: dict[int, ev.Wager] = {}
        self._quizzed_at = 0
        self._came_to_play = False
        self._joining = asyncio.Lock()
        self._following: asyncio.Task[None] | None = None

    def hear(self, news: News) -> list[Text]:
        """Brings `table` up to date, and says what happened."""
        before = self.table.entered
        lines = self._narrator.tell(news)
        self.tally.note(news, self.table)
        self._note(news, before)
        own = [*news_lines(news, self.table, before), *self.entries.hear(news)]
        own += self._practice.hear(news, before) if self._practice else []
        return lines + [printable(line, self.prefers.ascii_only) for line in own]

    def tell(self, refusal: Refusal) -> None:
        """Shows it in its place among the news."""
        self.connection.news.put_nowait(wire.Notice(refusal.code, refusal.message))

    async def join(self, table: str, code: str | None = None, *, sit: bool = True) -> wire.Entered:
        """Watches if there is no seat to be had. Asked twice at once, it takes one seat."""
        async with self._joining:
            entered = await self.connection.ask(wire.Enter(table, code), wire.Entered)
            self._came_to_play = sit = sit and not entered.tournament
            try:
                if sit and not entered.table.mine:
                    await self.sit()
            except Refusal as refusal:
                if refusal.code not in _NO_SEAT:
                    raise
                self.tell(refusal)
            return entered

    async def join_either(self, name: str, code: str | None, *, sit: bool = True) -> None:
        """The table of that name, or else the tournament."""
        try:
            await self.join(name, code, sit=sit)
        except Refusal as no_table:
            if no_table.code != "no_such_table":
                raise
            try:
                await self.entries.open(name, code, enter=sit)
            except Refusal as refusal:
                raise no_table if refusal.code in _NONE_SUCH else refusal from None

    async def sit(self, seat: int | None = None) -> None:
        self.expecting_seat = self._came_to_play = True
        try:
            await self.connection.ask(wire.Sit(seat))
        except Refusal:
            self.expecting_seat = False
            raise

    async def queue(self, waiting: bool) -> None:
        await self.connection.ask(wire.Sit(queue=True) if waiting else wire.Unqueue())

    async def step_away(self, away: bool) -> None:
        await self.connection.ask(wire.StepAway(away))

    def invitation(self, told: wire.Tournament | None = None) -> invitations.Invitation:
        """To that tournament, or to where the player is."""
        register = self.connection.welcome.registration
        if told := told or self.entries.here:
            return invitations.to_tournament(self.entries.address, told, register)
        return invitations.to_table(self.connection.address, self.table.at_table(), register)

    def check_advised(self) -> None:
        if not self.table.advised:
            raise Refusal("no_hints", "This tournament allows no hints, chart, coach or count.")

    def last_bet(self, seat: int) -> ev.Wager | None:
        """That seat's at this table, or else the latest from any seat."""
        return self._bets.get(seat) or next(reversed(self._bets.values()), None)

    async def bet(self, bet: Amount, side_bets: dict[str, Amount]) -> None:
        table = self.table
        back = table.away and not (table.tournament or table.has_bet) and table.my_seats
        seat = table.seat_to_bet or (back[0] if back else table.seat_sitting_out)
        decision, seat = self._open_bet(seat, "bet")
        if table.short:
            raise Refusal("cannot_afford", why_short(table))
        await self.connection.ask(wire.Bet(decision, seat, bet, side_bets, self._method))

    async def sit_out(self) -> None:
        if self.table.tournament:
            raise Refusal("in_tournament", "In a tournament, everyone bets on every round.")
        decision, seat = self._open_bet(self.table.seat_to_bet, "sit out")
        await self.connection.ask(wire.SitOut(decision, seat))
        if self.table.betting == decision:
            self.table.sitting_out.add(seat)  # The table does not say so a second time.

    async def act(self, turn: ev.Turn, action: Action) -> None:
        if coach := self.prefers.coach and self.table.advised:
            self.verdicts_due.add(turn.decision)
        try:
            await self.connection.ask(wire.Act(turn.decision, action, coach, self._method))
        except Refusal:
            self.verdicts_due.discard(turn.decision)
            raise

    async def vacate(self, seat: int) -> None:
        self._came_to_play = self.table.my_seats != [seat]
        await self.connection.ask(wire.Vacate(seat))

    async def stand_up(self) -> None:
        """Gives up every seat and goes on watching, while the table stands any hand in play."""
        self._came_to_play = False
        for seat in self.table.my_seats:
            await self.connection.ask(wire.Vacate(seat))

    async def leave(self) -> None:
        """Does its best, and soon: the server frees the seats of one who has gone anyway."""
        self.entries.stop()
        if self.connection.online:
            with suppress(Refusal, TimeoutError):
                async with asyncio.timeout(_PARTING_SECONDS):
                    if self._practice:
                        await self._practice.finish()
                    if self.table.entered:
                        await self.connection.ask(wire.Leave())
                    await self.connection.check_left_shoes()

    async def sign_out(self) -> None:
        await self.leave()
        await self.connection.sign_out()

    async def end(self) -> list[Text]:
        """Leaves, and returns a summary, after the check of any shoe that leaving retired."""
        connection, tally = self.connection, self.tally
        unsettled = f"Round {self.table.round} is not over yet, and your bets in it still count."
        in_round = self.table.in_round and not self.table.tournament
        lines = [Text(unsettled)] * in_round
        if missed := tally.dealt - tally.settled - in_round:
            rounds = counted(missed, "round")
            lines.append(Text(f"The net leaves out {rounds} settled without you."))
        await self.leave()
        while not connection.news.empty():
            told = self.hear(news := connection.news.get_nowait())
            lines += told if isinstance(news, ShoeChecked) else []
        for table in connection.shoes.unchecked_tables():
            lines.append(note(f"The last shoe at {table} is not revealed yet, so it is unchecked."))
        for told in self.entries.known.values():
            lines += farewell(told, self.table.me)
        lines += tally.summary(self.table.account_balance)
        lines += [Text("You are signed out on this machine.")] * connection.signed_out
        return [printable(line, self.prefers.ascii_only) for line in lines]

    @property
    def _method(self) -> wire.Method | None:
        return self._practice.method if self._practice and self.prefers.coach else None

    @property
    def quiz_due(self) -> bool:
        table = self.table
        waited = self.tally.settled - self._quizzed_at >= _ROUNDS_BETWEEN_QUIZZES
        countable = bool(table.seen and table.count and table.seat_to_bet)
        return self.prefers.counting == "quiz" and waited and countable

    def answer_quiz(self, guess: float | None) -> Text:
        """With no guess, it only tells."""
        self.check_advised()
        self._quizzed_at = self.tally.settled
        count = self.table.count
        if count is None:
            return Text("There is no shoe to count here.")
        name, cards = self.table.counted_by.name, counted(len(self.table.seen), "card")
        truth = f"{name} count: {count_words(count)}, from {cards}."
        if guess is None:
            return Text(truth)
        if self._practice and self._practice.method:
            self._practice.check(guess)
        right = guess == count.running
        self.tally.quizzes += 1
        self.tally.right += right
        return Text(f"Right. {truth}", "green") if right else Text(f"No. {truth}", "yellow")

    def guest_warning(self) -> str | None:
        others = sorted(set(self._guests()) - {self.table.me})
        if not others:
            return None
        who = ", ".join(others[:5]) + (" and others" if len(others) > 5 else "")
        return f"Others have joined your game ({who}). Quitting stops the server for them too."

    def _open_bet(self, seat: int | None, wish: str) -> tuple[int, int]:
        table = self.table
        if table.betting is not None and seat is not None:
            return table.betting, seat
        why = "your bet is down" if table.has_bet else "you are sitting out"
        if not (table.my_seats or self.expecting_seat):
            why = "you have no seat"
        elif table.betting is None or not table.my_seats:
            why = "a round is in play"
        elif table.tournament and not table.has_bet:
            why = "it is not your turn to bet"
        raise Refusal("betting_closed", f"You cannot {wish} now: {why}.")

    async def _follow(self, closed: wire.Entered) -> None:
        """A table whose settings changed ends its round, and opens again under the same name."""
        try:
            await self.join(closed.table.name, closed.code)
        except Refusal as refusal:
            self.expecting_seat = False
            # The player has heard that it closed, but a client that awaits the seat must wake.
            self.tell(Refusal(refusal.code, "") if refusal.code == "no_such_table" else refusal)

    def _note(self, news: News, before: wire.Entered | None) -> None:
        table = self.table
        if before and not same_table(before, table.entered):
            self._bets.clear()
        match news:
            case wire.Entered() if news.table.mine:
                self.expecting_seat = True  # A bot may have it until its round ends.
            case ev.Sat() if news.name == table.me:
                self.expecting_seat = False
            case ev.BetPlaced() if news.seat in table.my_seats:
                self._bets.pop(news.seat, None)
                self._bets[news.seat] = ev.Wager(news.seat, table.me, news.bet, news.side_bets)
            case wire.Coached():
                self.verdicts_due.discard(news.decision)
            case wire.Left(code="table_closed") if before and before.tournament:
                self.expecting_seat = False
            case wire.Left(code="table_closed") if before and self._came_to_play:
                self.expecting_seat = True
                self._following = asyncio.create_task(self._follow(before))
            case wire.Left():
                self.expecting_seat = False
            case Reconnected():
                self.verdicts_due.clear()
                self.expecting_seat = False
            case _:
                pass
