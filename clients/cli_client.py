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
from ..refusal import Refusal
from ..reports.terminal import printable
from .connection.news import Closed, Dropped, News
from .connection.shoe_watches import same_table
from .line import questions
from .line.commands import LineCommands
from .line.keyboard import PROMPT, Keyboard
from .line.typed import Again, Caution, Unconfirmed, is_a_move, split_line
from .visit.lobby import REFRESH_SECONDS
from .visit.pages import pay_lines
from .visit.visit import Visit

_PIPE_PATIENCE = 20
_ERASE_PROMPT = Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2))
_VERDICT_SECONDS = 5


class LineClient:
    """At a terminal a line is obeyed as it is typed. From a pipe it waits for the next question."""

    def __init__(self, visit: Visit, console: Console, keyboard: Keyboard, *, typed: bool) -> None:
        self._visit, self._table = visit, visit.table
        self._console, self._keyboard, self._typed = console, keyboard, typed
        self._caution = Caution(visit, typed=typed)
        self._commands = LineCommands(visit, self._caution)
        # A person can give up for themselves, and a script must not hang.
        visit.connection.patience = math.inf if typed else _PIPE_PATIENCE
        self._changed = asyncio.Event()
        self._busy = True
        self._asked: object = None
        self._prompting = self._quitting = False

    async def run(self) -> None:
        """Returns when the person quits. Raises the refusal if the server is lost for good."""
        jobs = self._listen(), self._converse(), self._follow_lobby()
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            with self._interrupt_quits(tasks[1]):
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                if not (task.cancelled() or self._visit.connection.signed_out):
                    task.result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self._say(())

    @contextmanager
    def _interrupt_quits(self, conversation: asyncio.Task[None]) -> Generator[None]:
        """Ctrl-C at a terminal ends it at once, unless guests or a hand call for a warning."""
        loop = asyncio.get_running_loop()

        def interrupted() -> None:
            if self._quitting or self._may_quit(at_once=False):
                conversation.cancel()
            self._prompt()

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
            lines += [] if same_table(before, news) else _rules_in_brief(news)
        if isinstance(news, wire.Entered | wire.Notice):
            self._asked = None
        held_up = not self._table.online or self._table.paused
        if held_up and self._busy and self._typed and isinstance(news, Dropped | wire.Notice):
            lines.append(Text("Your last line is waiting for that. Ctrl-C quits.", "dim"))
        if lines:
            self._say([Text(), *lines] if lines[0].plain.startswith("Round ") else lines)
        self._changed.set()

    async def _converse(self) -> None:
        self._catch_up()
        if not self._table.entered:
            await self._obey("standings" if self._visit.entries.here else "tables")
        while not self._visit.connection.signed_out:
            self._busy = False
            self._prompt()
            line = await self._keyboard.read()
            quitting = line is None or split_line(line)[0] == "quit"
            if not self._typed:
                await self._wait_for_question(quitting, is_a_move(line or ""))
                self._say([Text(PROMPT + line.strip(), "dim")] if line else ())
            self._busy = True
            if not quitting:
                await self._obey(line or "")
            elif self._may_quit(at_once=line is None or not self._typed):
                await self._quit()
                return

    async def _obey(self, line: str) -> None:
        self._caution.hear(line)
        if not self._table.online or self._table.paused:
            awaited = "play to resume" if self._table.online else "the connection to come back"
            self._say([Text(f"Wait for {awaited}, or type quit.", "yellow")])
            return
        if self._visit.quiz_due and self._asked == "quiz":
            guess = re.fullmatch(r"\s*(?:count\s+)?([-+]?\d{1,4}(?:\.5)?)?\s*", line)
            self._say([self._visit.answer_quiz(float(guess[1]) if guess and guess[1] else None)])
            if guess:
                return
        try:
            lines = await self._run(line)
        except Refusal as refusal:
            lines = [Text(refusal.message, "yellow")]
        except Unconfirmed as warning:
            self._say([Text(str(warning), "bold yellow")])
            return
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
                await self._wait_for_question(quitting=False, move=True)

    async def _wait_for_question(self, quitting: bool, move: bool) -> None:
        table, entries = self._table, self._visit.entries

        def ready() -> bool:
            if quitting and not (table.in_round or table.has_bet):
                return True
            watching = not (table.my_seats or self._visit.expecting_seat)
            if entries.here:
                # An entrant's moves are kept for its table, through the wait for each stage.
                seated = entries.moving or (entries.my_table and table.entered)
                watching = not (seated or (entries.still_in and move and not quitting))
            # With every seat sitting out, nothing happens until one bets after all.
            idle = bool(table.seats) and table.sitting_out >= table.seats.keys()
            idle = idle or (table.away and not (table.in_round or table.tournament))
            # A host's script must be able to end its own pause.
            idle = idle or (table.room.paused and (quitting or not move))
            return table.online and not table.paused and (bool(table.question) or watching or idle)

        await self._until(ready)

    async def _until(self, ready: Callable[[], bool]) -> None:
        while not ready():
            self._changed.clear()
            await self._changed.wait()

    def _may_quit(self, at_once: bool) -> bool:
        guests = self._visit.guest_warning()
        if at_once:
            self._say([Text(f"Warning: {guests}", "bold yellow")] if guests else ())
            return True
        self._caution.hear("quit")
        try:
            self._caution.warn(guests, self._caution.hand())
        except Unconfirmed as warning:
            self._say([Text(str(warning), "bold yellow")])
            return False
        return True

    async def _quit(self) -> None:
        self._quitting = True
        table = self._table
        if table.in_round and table.online and not (table.paused or table.tournament):
            self._say([Text("Leaving once this round is settled.")])
            with suppress(Refusal):
                await self._visit.stand_up()
                await self._until(lambda: not self._table.in_round)

    async def _follow_lobby(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            elsewhere = self._table.entered or self._visit.entries.here
            if self._typed and self._table.online and not (elsewhere or self._busy):
                with suppress(Refusal):  # The news tells of a lost server.
                    if lines := await self._commands.seats.changes():
                        self._say(lines)
                        self._prompt()

    def _prompt(self) -> None:
        if self._busy:
            return
        table, asked = self._table, questions.question(self._visit)
        clock = questions.clock_words(table)
        about = "quiz" if self._visit.quiz_due else (table.question, asked.plain, bool(clock))
        if about != self._asked and table.online and not table.paused:
            self._asked = about
            self._say([asked + clock] if asked else ())
        if self._typed and self._console.is_terminal and not self._prompting:
            with self._console:
                self._console.control(_ERASE_PROMPT)
                self._console.out(PROMPT + self._keyboard.half_typed(), end="")
            self._prompting = True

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
