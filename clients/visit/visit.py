"""A person's time at a server: all that the line client and the full-screen one have in common."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Literal, TypeAlias

from msgspec import Struct
from rich.text import Text

from ... import protocol as wire
from ...engine import Action, Amount, format_chips
from ...engine import events as ev
from ...refusal import Refusal
from ...reports.layout import counted
from ...reports.narration import Narrator, cards_text, net_style, printable, total_words
from ..connection.connection import Connection, Dropped, News, Reconnected
from ..connection.shoe_watch import ShoeChecked
from .pages import count_words, limits, shoe_line
from .table_state import TableState

Counting: TypeAlias = Literal["off", "show", "quiz"]

_ROUNDS_BETWEEN_QUIZZES = 3


class Preferences(Struct):
    ascii_only: bool = False
    coach: bool = False
    counting: Counting = "off"


class _Tally(Struct):
    rounds: int = 0
    net: Amount = 0
    judged: int = 0
    mistakes: int = 0
    cost: float = 0
    quizzes: int = 0
    right: int = 0
    shoes: int = 0
    failed_shoes: int = 0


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
        self.table = TableState(connection.name)
        self.expecting_seat = False
        self.verdicts_due: set[int] = set()
        self.rounds_dealt = 0
        self._last_dealt: int | None = None
        self._guests = guests
        self._narrator = Narrator(self.table, me=self.table.me, ascii_only=self.prefers.ascii_only)
        self._bets: dict[int, ev.Wager] = {}
        self._tally = _Tally()
        self._quizzed_at = 0
        self._came_to_play = False
        self._following: asyncio.Task[None] | None = None

    def hear(self, news: News) -> list[Text]:
        """Brings `table` up to date, and says what happened."""
        before = self.table.entered
        lines = self._narrator.tell(news)
        self._note(news)
        closed = isinstance(news, wire.Left) and news.code == "table_closed"
        if closed and before and self._came_to_play:
            self.expecting_seat = True
            self._following = asyncio.create_task(self._follow(before))
        return lines + [printable(line, self.prefers.ascii_only) for line in self._lines(news)]

    async def join(self, table: str, code: str | None = None, *, sit: bool = True) -> wire.Entered:
        entered = await self.connection.ask(wire.Enter(table, code), wire.Entered)
        self._came_to_play = sit
        if sit and not entered.table.mine:
            await self.sit()
        return entered

    async def sit(self, seat: int | None = None) -> None:
        self.expecting_seat = self._came_to_play = True
        try:
            await self.connection.ask(wire.Sit(seat))
        except Refusal:
            self.expecting_seat = False
            raise

    def describe(self, turn: ev.Turn, style: str) -> Text:
        """Whose turn it is, in `style`, and then the cards."""
        ascii_only = self.prefers.ascii_only
        which = f", seat {turn.seat}" if len(self.table.my_seats) > 1 else ""
        which += f", hand {turn.hand + 1} of {turn.hands}" if turn.hands > 1 else ""
        return Text.assemble(
            (f"{'Insurance' if turn.insurance else 'Your turn'}{which}: ", style),
            cards_text(turn.cards, ascii_only),
            f" ({total_words(turn.total, turn.soft)}) against ",
            cards_text([turn.up], ascii_only),
        )

    def last_bet(self, seat: int) -> ev.Wager | None:
        """That seat's at this table, or else the latest from any seat."""
        return self._bets.get(seat) or next(reversed(self._bets.values()), None)

    async def bet(self, bet: Amount, side_bets: dict[str, Amount]) -> None:
        table = self.table
        if table.betting is None or table.seat_to_bet is None:
            why = "your bet is down" if table.has_bet else "a round is in play"
            raise Refusal("betting_closed", f"You cannot bet now: {why}.")
        await self.connection.ask(wire.Bet(table.betting, table.seat_to_bet, bet, side_bets))

    async def act(self, turn: ev.Turn, action: Action) -> None:
        if self.prefers.coach:
            self.verdicts_due.add(turn.decision)
        try:
            await self.connection.ask(wire.Act(turn.decision, action, self.prefers.coach))
        except Refusal:
            self.verdicts_due.discard(turn.decision)
            raise

    async def stand_up(self) -> None:
        """Gives up every seat and goes on watching, while the timer stands any hand in play."""
        self._came_to_play = False
        for seat in self.table.my_seats:
            await self.connection.ask(wire.Vacate(seat))

    async def leave(self) -> None:
        """Does its best, and soon: the server frees the seats of one who has gone anyway."""
        if self.table.entered and self.connection.online:
            with suppress(Refusal, TimeoutError):
                await asyncio.wait_for(self.connection.ask(wire.Leave()), 3)

    async def end(self) -> list[Text]:
        """Leaves, and returns a summary, after the check of any shoe that leaving retired."""
        unsettled = f"Round {self.table.round} is not over yet, and your bets in it still count."
        lines = [Text(unsettled)] * self.table.in_round
        if missed := self.rounds_dealt - self._tally.rounds - self.table.in_round:
            lines.append(
                Text(f"The net leaves out {counted(missed, 'round')} settled without you.")
            )
        await self.leave()
        while not self.connection.news.empty():
            told = self.hear(news := self.connection.news.get_nowait())
            lines += told if isinstance(news, ShoeChecked) else []
        return [*lines, *self._summary()]

    @property
    def quiz_due(self) -> bool:
        table = self.table
        waited = self._tally.rounds - self._quizzed_at >= _ROUNDS_BETWEEN_QUIZZES
        countable = bool(table.seen and table.count and table.seat_to_bet)
        return self.prefers.counting == "quiz" and waited and countable

    def answer_quiz(self, guess: int | None) -> Text:
        """With no guess, it only tells."""
        self._quizzed_at = self._tally.rounds
        count = self.table.count
        if count is None:
            return Text("There is no shoe to count here.")
        truth = f"Hi-Lo count: {count_words(count)}, from {counted(len(self.table.seen), 'card')}."
        if guess is None:
            return Text(truth)
        right = guess == count.running
        self._tally.quizzes += 1
        self._tally.right += right
        return Text(f"Right. {truth}", "green") if right else Text(f"No. {truth}", "yellow")

    def guest_warning(self) -> str | None:
        others = sorted(set(self._guests()) - {self.table.me})
        if not others:
            return None
        who = ", ".join(others[:5]) + (" and others" if len(others) > 5 else "")
        return f"Others have joined your game ({who}). Quitting stops the server for them too."

    async def _follow(self, closed: wire.Entered) -> None:
        """A table whose settings changed ends its round, and opens again under the same name."""
        try:
            await self.join(closed.table.name, closed.code)
        except Refusal as refusal:
            self.expecting_seat = False
            self.connection.news.put_nowait(wire.Notice(refusal.code, refusal.message))

    def _summary(self) -> Iterator[Text]:
        tally = self._tally
        balance = f"Your balance is {format_chips(self.table.balance)}."
        if not tally.rounds:
            yield Text(balance)
            return
        net = (format_chips(tally.net, signed=True), f"bold {net_style(tally.net)}")
        yield Text.assemble(
            f"You played {counted(self.rounds_dealt, 'round')}, net ", net, f". {balance}"
        )
        if tally.judged:
            found = f"{counted(tally.mistakes, 'mistake')} in {counted(tally.judged, 'decision')}"
            cost = f", worth {format_chips(round(tally.cost))} chips" if tally.mistakes else ""
            yield Text(f"The coach saw {found}{cost}.")
        if tally.quizzes:
            yield Text(
                f"You had the count right {tally.right} of {counted(tally.quizzes, 'time')}."
            )
        if tally.failed_shoes:
            yield Text(f"{counted(tally.failed_shoes, 'shoe')} FAILED the check.", "bold red")
        elif tally.shoes > 1:
            every = "Both" if tally.shoes == 2 else f"All {tally.shoes:,}"
            yield Text(f"{every} shoes that you saw retired were verified.")

    def _note(self, news: News) -> None:
        tally, table = self._tally, self.table
        match news:
            case ev.Sat() if news.name == table.me:
                self.expecting_seat = False
            case ev.BetPlaced() if news.seat in table.my_seats:
                self._bets.pop(news.seat, None)
                self._bets[news.seat] = ev.Wager(news.seat, table.me, news.bet, news.side_bets)
            case ev.RoundStarted() if table.in_round and news.round != self._last_dealt:
                self.rounds_dealt, self._last_dealt = self.rounds_dealt + 1, news.round
            case ev.Settled() if news.seat in table.my_seats:
                tally.net += news.net
                tally.rounds += not table.in_round
            case wire.Coached():
                self.verdicts_due.discard(news.decision)
                tally.judged += 1
                if news.verdict.grade == "mistake":
                    tally.mistakes += 1
                    tally.cost += news.verdict.cost
            case ShoeChecked():
                tally.shoes += 1
                tally.failed_shoes += bool(news.fault)
            case wire.Left():
                self._bets.clear()
                self.expecting_seat = False
            case Reconnected():
                self.verdicts_due.clear()
                self.expecting_seat = False
            case _:
                pass

    def _lines(self, news: News) -> Iterator[Text]:
        match news:
            case wire.Welcome() if news.new:
                chips = f"{format_chips(news.balance)} chips"
                yield Text(f"Welcome, {news.name}. You start with {chips} of play money.")
            case wire.Welcome():
                yield Text(f"Hello, {news.name}. You have {format_chips(news.balance)} play chips.")
            case wire.Entered(table=table):
                variant = f" ({table.variant})" if table.variant != table.name else ""
                yield Text(f"Table {table.name}{variant}, with bets from {limits(table)}.", "bold")
            case wire.Said():
                yield Text.assemble((f"{news.name} says: ", "bold magenta"), news.text)
            case wire.Notice() | wire.Left() | wire.Refused() if news.message:
                yield Text(news.message, "yellow")
            case wire.Coached(verdict=verdict) if verdict.grade == "mistake":
                yield Text.assemble(("Coach: ", "bold"), verdict.comment, style="yellow")
            case ShoeChecked():
                yield shoe_line(news)
            case ev.ShoeRetired() if self.table.count:
                yield Text("The shoe is retired, and a fresh one follows.", "dim")
            case Dropped():
                yield Text(f"{news.reason} Reconnecting...", "bold yellow")
            case Reconnected():
                yield Text("Reconnected.", "bold green")
            case _:
                pass
