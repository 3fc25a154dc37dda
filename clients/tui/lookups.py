"""The pages that can be opened from the lobby and from a table."""

from collections.abc import Awaitable, Callable

from rich.text import Text

from ... import protocol as wire
from ..visit import pages
from .account import Account
from .dialogs import Dialog, Listing, Page
from .drawing.blocks import stacked
from .host import Host
from .leaders import Leaders
from .links import InvitePage
from .stepper import Stepper
from .widgets import Key

_CHART_WIDTH, _CHART_HEIGHT = 79, 26
"""What 80 columns show beside the scroll bar, and how tall a pile of small grids may grow."""


class Lookups:
    def __init__(self, host: Host) -> None:
        self._host, self._visit, self._table = host, host.visit, host.visit.table
        self._ask = host.visit.connection.ask

    def anywhere(self) -> list[Key]:
        return [self.leaders(), self.rounds(), self.log(), self.account()]

    def leaders(self) -> Key:
        return Key("l", "Leaders", lambda: self._host.open(Leaders(self._host)), once=True)

    def rounds(self) -> Key:
        label = "Rounds" if self._visit.entries.here else "Your rounds"
        return self._key("y", label, self._history)

    def log(self) -> Key:
        everything = self._host.journal.everything
        return Key("j", "Log", lambda: self._host.open(Page("Log", everything, at_end=True)))

    def account(self) -> Key:
        return self._key("z", "Account", Account(self._host).menu)

    def chart(self) -> Key:
        return self._key("c", "Chart", self._chart)

    def rules(self, entered: wire.Entered) -> Key:
        def show() -> None:
            about = [Text(entered.table.description), Text()] * bool(entered.table.description)
            self._host.open(Page(entered.table.variant, [*about, *pages.rules_page(entered)]))

        return Key("o", "Rules", show)

    def invite(self) -> Key:
        return Key("g", "Invite", lambda: self._host.open(InvitePage(self._host)))

    def _key(self, key: str, label: str, fetch: Callable[[], Awaitable[Dialog]]) -> Key:
        return Key(key, label, lambda: self._host.fetch(fetch()), once=True)

    async def _chart(self) -> Dialog:
        self._host.flash("Working out the chart...")
        chart = await self._ask(wire.GetChart(), wire.Chart)
        self._host.journal.flash(None)
        *grids, notes = pages.chart_blocks(chart, _CHART_WIDTH)
        title = "The best play, with what the dealer shows across the top"
        return Page(title, *stacked(grids, _CHART_HEIGHT), notes)

    async def _history(self, cursor: int | None = None) -> Dialog:
        told = self._visit.entries.here
        name = told.info.name if told else None
        history = await self._ask(wire.GetHistory(cursor, name), wire.History)
        title = f"The rounds of {name}" if name else "Your rounds"
        rows = pages.history_page(history, of_tournament=bool(name))
        if not history.rounds:
            return Page(title, rows)

        def choose(index: int) -> None:
            self._host.fetch(self._replay(history.rounds[index].id))

        older = self._key("n", "Next page", lambda: self._history(history.cursor))
        return Listing(title, rows, choose, [] if history.cursor is None else [older])

    async def _replay(self, round_id: int) -> Stepper:
        record = await self._ask(wire.GetRound(round_id), wire.RoundRecord)
        title = f"Round {record.id} at {record.table}"
        return Stepper(title, record.events, record.prices, self._table.me, record.reasons)
