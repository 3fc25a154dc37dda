"""For a player who has asked the coach to check their count, bets and departures."""

import asyncio
from collections.abc import Callable

from msgspec.structs import replace
from rich.text import Text

from ... import protocol as wire
from ...refusal import Refusal
from ..connection.connection import Connection
from ..connection.news import News
from ..connection.shoe_watches import same_table
from .table_state import TableState


class Practice:
    def __init__(
        self,
        connection: Connection,
        table: TableState,
        method: wire.Method,
        tell: Callable[[Refusal], None],
    ) -> None:
        self._connection, self._table, self._method, self._tell = connection, table, method, tell
        self._tasks: set[asyncio.Task[None]] = set()
        self._refused = False

    @property
    def method(self) -> wire.Method | None:
        """None at a table that cannot be counted."""
        return self._method if self._table.count and not self._refused else None

    def hear(self, news: News, before: wire.Entered | None) -> list[Text]:
        if isinstance(news, wire.Entered):
            if not same_table(before, news):
                self._method, self._refused = replace(self._method, unit=None), False
            self.check(None)
        if not isinstance(news, wire.Checked):
            return []
        self._method = replace(self._method, unit=news.unit or self._method.unit)
        # One who sits down in mid-shoe goes on from the table's count.
        self._table.seen.update(enumerate(news.earlier))
        if news.right is None or (news.unit and not news.right):  # The quiz marks itself.
            style = "cyan" if news.right is None else "yellow"
            return [Text.assemble(("Coach: ", "bold"), news.text, style=style)]
        return []

    def check(self, guess: float | None) -> None:
        """A guess goes into the account's progress. With none, the count so far is told."""
        self._tasks.add(task := asyncio.create_task(self._check(guess)))
        task.add_done_callback(self._tasks.discard)

    async def finish(self) -> None:
        await asyncio.gather(*self._tasks)

    async def _check(self, guess: float | None) -> None:
        try:
            await self._connection.ask(wire.CheckCount(self._method, guess), wire.Checked)
        except Refusal as refusal:
            self._refused = True
            self._tell(Refusal(refusal.code, f"Your count is not checked here. {refusal}"))
