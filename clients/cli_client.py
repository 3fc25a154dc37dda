"""The line client: a line of text for each thing that happens, and a typed line for each choice.

It never moves the cursor back over what it has said, so it suits a screen reader and a pipe.
"""

if __name__ == "__main__":
    import runpy
    import sys
    from importlib.util import find_spec

    if not find_spec("upcard"):
        sys.exit("upcard is not installed for this Python. Run `pip install .`, or `./run join`.")
    sys.argv[1:1] = ["join", "--plain"]
    runpy.run_module("upcard", run_name="__main__")

import asyncio
import math
import re
import signal
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, contextmanager, suppress

from rich.console import Console
from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from .. import protocol as wire
from ..engine import format_chips
from ..refusal import Refusal
from ..reports.narration import printable, wager_words
from .connection.connection import Closed, News
from .line.commands import Again, LineCommands, split_line
from .line.keyboard import PROMPT, Keyboard
from .visit.keys import ACTION_KEYS
from .visit.pages import count_words, limits, pay_lines
from .visit.visit import Visit

_LOBBY = "Type a table's name or number to sit, or watch TABLE, create, help or quit."
_WATCHING = "You are watching. Type sit to play, or leave."
_PIPE_PATIENCE = 20
_ERASE_PROMPT = Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2))
_VERDICT_SECONDS = 5


class LineClient:
    """At a terminal a line is obeyed as it is typed. From a pipe it waits for the next question."""

    def __init__(self, visit: Visit, console: Console, keyboard: Keyboard, *, typed: bool) -> None:
        self._visit, self._table = visit, visit.table
        self._console, self._keyboard, self._typed = console, keyboard, typed
        self._commands = LineCommands(visit)
        # A person can give up for themselves, and a script must not hang.
        visit.connection.patience = math.inf if typed else _PIPE_PATIENCE
        self._changed = asyncio.Event()
        self._busy = True
        self._asked: object = None
        self._prompting = self._warned = False

    async def run(self) -> None:
        """Returns when the person quits. Raises the refusal if the server is lost for good."""
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._converse())]
        try:
            with self._interrupt_quits(tasks[1]):
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                if not task.cancelled():
                    task.result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self._say(())

    @contextmanager
    def _interrupt_quits(self, conversation: asyncio.Task[None]) -> Generator[None]:
        """Ctrl-C at a terminal ends it at once, unless guests call for a warning first."""
        loop = asyncio.get_running_loop()

        def interrupted() -> None:
            if self._may_quit(at_once=False):
                conversation.cancel()

        with ExitStack() as handlers:
            if self._typed and sys.platform != "win32":
                loop.add_signal_handler(signal.SIGINT, interrupted)
                handlers.callback(loop.remove_signal_handler, signal.SIGINT)
            yield

    async def _listen(self) -> None:
        while True:
            self._hear(await self._visit.connection.news.get())
            self._catch_up()
            self._prompt()

    def _catch_up(self) -> None:
        news = self._visit.connection.news
        while not news.empty():
            self._hear(news.get_nowait())

    def _hear(self, news: News) -> None:
        if isinstance(news, Closed):
            raise news.refusal
        if isinstance(news, wire.Left) and news.code == "replaced":
            raise Refusal(news.code, news.message)
        before = self._table.entered
        lines = self._visit.hear(news)
        if isinstance(news, wire.Entered):
            # After a reconnection they would only push the hand off the screen.
            lines += [] if before and before.rules == news.rules else _rules_in_brief(news)
            self._asked = None
        if lines:
            self._say([Text(), *lines] if lines[0].plain.startswith("Round ") else lines)
        self._changed.set()

    async def _converse(self) -> None:
        self._catch_up()
        if not self._table.entered:
            await self._obey("tables")
        while True:
            self._busy = False
            self._prompt()
            line = await self._keyboard.read()
            quitting = line is None or split_line(line)[0] == "quit"
            if not self._typed:
                await self._wait_for_question(quitting)
                self._say([Text(PROMPT + line.strip(), "dim")] if line else ())
            self._busy = True
            if not quitting:
                await self._obey(line or "")
            elif self._may_quit(at_once=line is None or not self._typed):
                return await self._quit()

    async def _obey(self, line: str) -> None:
        self._warned = False
        if not self._table.online:
            self._say([Text("Wait for the connection to come back, or type quit.", "yellow")])
            return
        if self._visit.quiz_due and self._asked == "quiz":
            guess = re.fullmatch(r"\s*(?:count\s+)?([-+]?\d{1,4})?\s*", line)
            self._say([self._visit.answer_quiz(int(guess[1]) if guess and guess[1] else None)])
            if guess:
                return
        try:
            lines = await self._run(line)
        except Refusal as refusal:
            lines = [Text(refusal.message, "yellow")]
        self._catch_up()
        self._say(lines)
        with suppress(TimeoutError):
            async with asyncio.timeout(_VERDICT_SECONDS):
                await self._until(lambda: not self._visit.verdicts_due)
        self._visit.verdicts_due.clear()
        if self._table.question or not self._table.entered:
            self._asked = None

    async def _run(self, line: str) -> Iterable[Text]:
        while True:
            try:
                return await self._commands.run(line)
            except Again:
                self._catch_up()
                await self._wait_for_question(quitting=False)

    async def _wait_for_question(self, quitting: bool) -> None:
        table = self._table

        def ready() -> bool:
            if quitting and not (table.in_round or table.has_bet):
                return True
            watching = not (table.my_seats or self._visit.expecting_seat)
            return table.online and (bool(table.question) or watching)

        await self._until(ready)

    async def _until(self, ready: Callable[[], bool]) -> None:
        while not ready():
            self._changed.clear()
            await self._changed.wait()

    def _may_quit(self, at_once: bool) -> bool:
        warning = self._visit.guest_warning()
        if not warning or self._warned:
            return True
        self._say([Text(f"Warning: {warning}", "bold yellow")])
        if not at_once:
            self._say([Text("To stop it all the same, quit again.")])
        self._warned = True
        return at_once

    async def _quit(self) -> None:
        if self._table.in_round and self._table.online:
            self._say([Text("Leaving once this round is settled.")])
            with suppress(Refusal):
                await self._visit.stand_up()
                await self._until(lambda: not self._table.in_round)

    def _prompt(self) -> None:
        if self._busy:
            return
        table = self._table
        seated = bool(table.my_seats) or self._visit.expecting_seat
        about = "quiz" if self._visit.quiz_due else (table.question, table.entered, seated)
        if about != self._asked and table.online:
            self._asked = about
            self._say(self._question())
        if self._typed and self._console.is_terminal and not self._prompting:
            with self._console:
                self._console.control(_ERASE_PROMPT)
                self._console.out(PROMPT + self._keyboard.half_typed(), end="")
            self._prompting = True

    def _question(self) -> list[Text]:
        table = self._table
        if self._visit.quiz_due:
            return [Text("What is the running count? Enter skips.", "bold")]
        if turn := table.my_turn:
            choices = ", ".join(action for action in ACTION_KEYS if action in turn.actions)
            question = self._visit.describe(turn, "bold cyan")
            question.append(f". Type {choices} or hint.", "bold")
        elif table.seat_to_bet:
            question = self._bet_question(table.seat_to_bet)
        elif table.has_bet and table.yet_to_bet:
            return [Text(f"Your bet is down. Waiting for {', '.join(table.yet_to_bet)}.")]
        elif table.my_seats or self._visit.expecting_seat:
            return []
        else:
            return [Text(_WATCHING if table.entered else _LOBBY, "bold")]
        if self._visit.prefers.counting == "show" and table.count:
            question.append(f" Count: {count_words(table.count)}.", "cyan")
        if table.seconds_left is not None:
            question.append(f" You have {table.seconds_left} seconds.")
        return [question]

    def _bet_question(self, seat: int) -> Text:
        table = self._table
        assert table.entered
        if table.short:
            how = "That is under the minimum: type topup for free chips."
        elif last := self._visit.last_bet(seat):
            how = f"Type bet and an amount, or Enter for {wager_words(last.bet, last.side_bets)}."
        else:
            how = f"Type bet and an amount from {limits(table.entered.table)}, or help."
        which = f" for seat {seat}" if len(table.my_seats) > 1 else ""
        balance = f"you have {format_chips(table.balance)} chips. "
        return Text.assemble((f"Your bet{which}: ", "bold cyan"), balance, (how, "bold"))

    def _say(self, lines: Iterable[Text]) -> None:
        # In one write, which the keyboard's thread cannot break into.
        with self._console as console:
            if self._prompting:
                console.control(_ERASE_PROMPT)
                self._prompting = False
            for line in lines:
                # A pipe's lines stay whole, and so does a link, which is to be copied.
                whole = not self._typed or "://" in line.plain
                console.print(printable(line, self._visit.prefers.ascii_only), soft_wrap=whole)


def _rules_in_brief(entered: wire.Entered) -> list[Text]:
    sides = (f"Side bet {bet.title}: {', '.join(pay_lines(bet))}." for bet in entered.side_bets)
    lines = (f"{'. '.join(entered.summary)}.", *sides, "Type rules to learn how to play.")
    return [Text(line, "dim") for line in lines]
