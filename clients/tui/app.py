"""The full-screen client: it shows the news at a pace that the eye can follow."""

import asyncio
import math
from collections.abc import Awaitable

from msgspec.structs import replace
from rich.text import Text
from textual.binding import Binding
from textual.screen import Screen

from ... import protocol as wire
from ...codes import Code
from ...engine import events as ev
from ...refusal import Refusal
from ...reports.terminal import printable
from ..connection.news import Closed, Dropped, News, Reconnected
from ..connection.shoe_watch import ShoeChecked
from ..connection.shoe_watches import same_table
from ..visit.pages import shoe_line
from ..visit.standings import CLOCK_PLAYS
from ..visit.visit import Visit
from ..visit.wording import IN_A_HAND
from .dialogs import Menu, are_you_sure
from .drawing.panels import Log
from .lobby.screen import LobbyScreen
from .table.screen import TableScreen
from .tournament_screen import TournamentScreen
from .widgets import BaseApp, Key, KeyScreen

_PAUSES: dict[type, float] = {ev.Dealt: 0.25, ev.HoleDealt: 0.25, ev.Acted: 0.3, ev.RoundEnded: 0.3}
"""After each kind of event while more are waiting, as a share of the server's pace."""
_FAR_BEHIND = 100

_TALK_SECONDS: dict[type, float] = {
    wire.Said: 30,
    wire.Coached: 15,
    wire.Checked: 15,
    wire.Tournament: 10,
    wire.Room: 10,
    wire.Notice: 10,
    wire.Left: 10,
    wire.Refused: 10,
    wire.Welcome: 5,
    ShoeChecked: 8,
    Dropped: 5,
    Reconnected: 5,
}
_PINNED: set[Code] = {
    "while_away", "missed_bet", "unseated", "replaced", "table_closed", "table_stopped",
    "no_such_table", "wrong_code", "removed",
}  # fmt: skip
"""News that is likely to find the person looking elsewhere."""
_PASSING: set[Code] = {"table_full", "seat_free", "seat_next_round", "left", "paused", "resumed"}
"""News that the next key or event may make untrue."""
_MOVING_ON: set[Code] = {"left", "stage_over", "no_such_table"}
"""The ways out of a tournament's table that its standings explain."""


class TableApp(BaseApp):
    BINDINGS = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.prefers.ascii_only)
        self.visit = visit
        self.journal = Log()
        self.lost: Refusal | None = None
        self._table = visit.table
        self._main: KeyScreen | None = None
        self._main_for: wire.Entered | None = None
        self._tournament_on_show: int | None = None
        self._warning: Menu | None = None
        self._departing: bool | None = None
        """Whether to quit, for one who is waiting for the round to settle before going."""

    def on_mount(self) -> None:
        self.catch_up()
        self.run_worker(self._listen())
        self.set_interval(0.25, self._redraw)

    def attempt(self, request: Awaitable[object]) -> None:
        async def run() -> None:
            try:
                await request
            except Refusal as refusal:
                self.flash(refusal.message)
            self._redraw()

        self.run_worker(run())

    def open(self, screen: Screen[None]) -> None:
        self.push_screen(screen, lambda _: self._redraw())

    def fetch(self, screen: Awaitable[Screen[None]]) -> None:
        async def show(over: object) -> None:
            ready = await screen
            if self.screen is over:
                self.open(ready)

        self.attempt(show(self.screen))

    def flash(self, message: str) -> None:
        if self.screen is self._main:
            self.journal.flash(Text(message, "yellow"))
        else:
            self.notify(message, markup=False)

    def catch_up(self) -> None:
        news = self.visit.connection.news
        while not news.empty():
            self._hear(news.get_nowait())
        self._show()

    def depart(self, *, quitting: bool) -> None:
        if not any(warnings := self._warnings(quitting)):
            return self._go(quitting)
        go = Key("y", "Quit" if quitting else "Leave", lambda: self._go(quitting), once=True)
        self._warning = are_you_sure(warnings, go)
        return self.open(self._warning)

    async def action_quit(self) -> None:
        """Ctrl-C warns once, and waits for no round."""
        if any(self._warnings(quitting=True)) and self.screen is not self._warning:
            self.depart(quitting=True)
        else:
            self.exit()

    @property
    def _holds_a_hand(self) -> bool:
        table = self._table
        return table.in_round and table.online and self._departing is None and not table.tournament

    def _warnings(self, quitting: bool) -> list[str | None]:
        guests = self.visit.guest_warning() if quitting else None
        clock = CLOCK_PLAYS if self._table.tournament and self.visit.entries.my_table else None
        return [guests, IN_A_HAND if self._holds_a_hand else None, clock]

    def _go(self, quitting: bool) -> None:
        if self._holds_a_hand and not self._table.paused:
            self._departing = quitting
            self.journal.flash(Text("Leaving once this round is settled.", "yellow"))
            self.attempt(self.visit.stand_up())
            return
        self._departing = None
        if quitting:
            self.exit()
        else:
            self.attempt(self.visit.connection.ask(wire.Leave()))

    async def _listen(self) -> None:
        queue = self.visit.connection.news
        while True:
            self._hear(news := await queue.get())
            pace = min(1, self._table.entered.pace) if self._table.entered else 0
            pause = pace * _PAUSES.get(type(news), 0)
            # A table as it stands on arrival is not dealt out again.
            if queue.empty() or queue.qsize() > _FAR_BEHIND or isinstance(news, wire.Entered):
                self.catch_up()
            elif pause:
                self._show()
                await asyncio.sleep(pause)

    def _hear(self, news: News) -> None:
        before, of_tournament = self._table.entered, self._table.tournament
        lines = self.visit.hear(news)
        if isinstance(news, wire.Entered) and not same_table(before, news):
            self.journal.new_table()
        if isinstance(news, ShoeChecked) and before and not news.left:
            # It stays on show for a while, perhaps at another table.
            lines = [printable(shoe_line(replace(news, left=before.table.name)))]
        if isinstance(news, wire.Entered | wire.Left):
            self.journal.flash(None)
        if isinstance(news, Closed):
            self.lost = news.refusal
            self.exit()
        elif isinstance(news, wire.Left) and of_tournament and news.code in _MOVING_ON:
            self.journal.play(lines)
        elif isinstance(news, wire.Notice | wire.Left) and news.code in _PINNED:
            self.journal.pin(lines)
        elif isinstance(news, wire.Notice | wire.Left) and news.code in _PASSING:
            self.journal.everything += lines
            self.journal.flash(Text(news.message, "yellow"))
        elif isinstance(news, ev.Settled) and news.seat in self._table.explained:
            self.journal.talk(lines, 10)  # Or the other seats' results would sweep it away.
        elif seconds := _TALK_SECONDS.get(type(news)):
            self.journal.talk(lines, seconds)
        else:
            self.journal.play(lines)

    def _show(self) -> None:
        entered = self._table.entered
        moved = (entered or self._main_for) and not same_table(self._main_for, entered)
        told = None if entered else self.visit.entries.here
        tournament = told.info.id if told else None
        if self._main is None or moved or tournament != self._tournament_on_show:
            while len(self.screen_stack) > 1:
                self.pop_screen()
            elsewhere = TournamentScreen if told else LobbyScreen
            self._main = TableScreen(self, entered) if entered else elsewhere(self)
            self._main_for, self._tournament_on_show = entered, tournament
            self.push_screen(self._main)
        if self._departing is not None and not self._table.in_round:
            self._go(self._departing)
        self._redraw()

    def _redraw(self) -> None:
        if self._main and self._main.is_mounted:
            self._main.redraw()


async def run_app(visit: Visit) -> None:
    """Raises the refusal if the server sends the client away. A lost one is waited for."""
    visit.connection.patience = math.inf
    app = TableApp(visit)
    await app.run_async()
    if app.lost and not visit.connection.signed_out:
        raise app.lost
