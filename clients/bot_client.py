"""A bot that plays over the socket, like any player."""

import asyncio
import re
import secrets
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from .. import protocol as wire
from ..bots.bot import Bot
from ..bots.faults import BotFault
from ..bots.kept import Kept
from ..bots.seat import BotSeat
from ..codes import Code
from ..engine import Amount
from ..engine import events as ev
from ..files.home import data_folder
from ..refusal import Refusal
from ..solver.warm_up import compile_kernels
from .connection.news import Closed, Dropped, News, Reconnected
from .connection.shoe_watch import ShoeChecked
from .connection.shoe_watches import same_table
from .connection.sign_ins import SignIns
from .visit.standings import entrant_in, is_over
from .visit.visit import Visit
from .visit.wording import why_short

T = TypeVar("T")

_MOST_UNSEEN = 10_000
_OVERTAKEN: set[Code] = {
    "stale_decision", "already_bet", "betting_closed", "not_your_seat", "not_your_turn",
    "dropped",
}  # fmt: skip
_WORTH_A_WORD = (Dropped, Reconnected, wire.Notice, wire.Refused, wire.Tournament)
_NEXT_STAGE: set[Code] = {"stage_over", "no_such_table"}


@contextmanager
def spare_name(sign_ins: SignIns) -> Generator[str]:
    """A name from an earlier run that no bot is using now, or else a new one."""
    earlier = [name for name in sign_ins.names() if re.fullmatch(r"bot-\d{6}", name)]
    folder = data_folder() / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        while True:
            name = earlier.pop(0) if earlier else f"bot-{secrets.randbelow(10**6):06}"
            try:
                held.enter_context(FileLock(folder / f"{name}.lock", timeout=0))
                break
            except Timeout:
                continue
        yield name


class _Mind:
    """Runs a bot's code in order on a thread of its own, so that a stall holds up nothing else."""

    def __init__(self) -> None:
        self._jobs = SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]()
        Thread(target=self._work, daemon=True).start()

    def submit(self, job: Callable[[], T]) -> asyncio.Future[T]:
        future = Future[T]()
        self._jobs.put((job, future))
        return asyncio.wrap_future(future)

    def close(self) -> None:
        self._jobs.put(None)

    def _work(self) -> None:
        for job, future in iter(self._jobs.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)


class BotClient:
    """A bot that fails gets what the timer would choose, or the least bet, and plays on."""

    def __init__(
        self, visit: Visit, strategy: str, report: Callable[[str], None], seconds: float = 5
    ) -> None:
        self._visit, self._table = visit, visit.table
        self._strategy, self._report, self._seconds = strategy, report, seconds
        self._bot: BotSeat | None = None
        self._kept = Kept()
        self._thought: asyncio.Future[Any] | None = None
        self._unseen: deque[ev.Event] = deque(maxlen=_MOST_UNSEEN)
        self._answered: tuple[int, int] | None = None
        visit.entries.only_the_open_one = True

    async def run(self, rounds: int | None = None) -> None:
        """Plays at the table that the visit has entered, or to the end of its tournament."""
        news, table = self._visit.connection.news, self._table
        self._mind = _Mind()
        try:
            while True:
                self._hear(await news.get())
                if self._tournament_is_over():
                    return
                if not (news.empty() and table.online and table.entered):
                    continue
                if rounds and self._visit.tally.dealt >= rounds and not table.in_round:
                    return
                try:
                    await self._respond(table.entered)
                except Refusal as refusal:
                    if refusal.code not in _OVERTAKEN:
                        raise
        finally:
            await self._end()

    async def _end(self) -> None:
        """Tells the bot, unless it has stalled."""
        try:
            if not self._thought or (await asyncio.wait([self._thought], timeout=self._seconds))[0]:
                await self._mind.submit(self._kept.end)
        except BotFault as fault:
            self._report(str(fault))
        finally:
            self._mind.close()

    def _tournament_is_over(self) -> bool:
        if not (told := self._visit.entries.here):
            return False
        if told.info.status == "cancelled":
            raise Refusal("table_closed", f"The host has cancelled {told.info.name}.")
        if self._table.me in told.removed:
            raise Refusal("removed", f"The host has removed it from {told.info.name}.")
        if not entrant_in(told, self._table.me):
            raise Refusal("too_late", f"It is not entered in {told.info.name}.")
        return is_over(told)

    def _hear(self, news: News) -> None:
        before = self._table.entered
        if isinstance(news, Closed):
            raise news.refusal
        if isinstance(news, wire.Left) and not (
            self._table.tournament and news.code in _NEXT_STAGE
        ):
            raise Refusal(news.code, news.message)
        lines = self._visit.hear(news)
        if isinstance(news, _WORTH_A_WORD) or (isinstance(news, ShoeChecked) and news.fault):
            for line in lines:
                self._report(line.plain)
        if isinstance(news, wire.Entered):
            self._answered = None
            if not same_table(before, news):
                self._bot = None
                self._unseen.clear()
        if isinstance(news, ev.Event):
            self._unseen.append(news)

    async def _respond(self, entered: wire.Entered) -> None:
        table, visit = self._table, self._visit
        if table.tournament and not table.question:
            return
        seated = table.my_seats or visit.expecting_seat
        if table.short and not table.can_top_up and (table.seat_to_bet or not seated):
            raise Refusal(
                "cannot_afford", f"It cannot bet at {entered.table.name}. {why_short(table)}"
            )
        if not seated:
            if table.full:
                raise Refusal("table_full", f"Every seat at {entered.table.name} is taken.")
            if entered.model == "exact":
                # Before sitting, so that a first compile holds up no one and is no stall.
                await self._mind.submit(compile_kernels)
            await visit.sit()
        elif table.question in (None, self._answered):
            pass
        elif turn := table.my_turn:
            self._answered = table.question
            action = await self._think(entered, lambda bot: bot.act(turn), turn)
            await visit.act(turn, action or turn.actions[0])
        elif table.short:
            await visit.connection.ask(wire.TopUp())
        else:
            self._answered, balance = table.question, table.balance
            wager = await self._think(entered, lambda bot: bot.bet(balance), balance)
            bet, side_bets = wager or (entered.table.min_bet, {})
            if not bet and len(table.seats) == 1:
                self._report("It sits out. No cards come until someone else sits down and bets.")
            await (visit.bet(bet, side_bets) if bet else visit.sit_out())

    async def _think(
        self, entered: wire.Entered, ask: Callable[[BotSeat], T], saw: ev.Turn | Amount
    ) -> T | None:
        """None if the bot fails, or is still busy with a question that it stalled on."""
        if self._thought and not self._thought.done():
            self._report("It is still busy, so it stands, declines or bets the least.")
            return None
        rules, seat, limits = self._table.rules, self._table.my_seats[0], entered.table
        if rules is None:
            raise Refusal("bad_rules", "This table's rules are of a newer release. Upgrade upcard.")
        events = list(self._unseen)
        self._unseen.clear()

        def sit(bot: Bot | None) -> BotSeat:
            place = (rules, entered.model, seat, limits.min_bet, limits.max_bet)
            return BotSeat(self._strategy if bot is None else bot, *place, name=self._table.me)

        def think() -> T:
            if self._bot is None:
                self._bot = self._kept.seat(self._strategy, sit)
            self._bot.bot.seat = seat
            self._bot.see(events)
            return ask(self._bot)

        self._thought = thought = self._mind.submit(think)
        try:
            return await asyncio.wait_for(asyncio.shield(thought), self._seconds)
        except TimeoutError:
            stalled = f"stalled: it took over {self._seconds:g} s"
            fault = (
                self._bot.fault(stalled, saw) if self._bot else BotFault(self._strategy, stalled)
            )
        except BotFault as error:
            fault = error
        self._report(str(fault))
        return None
