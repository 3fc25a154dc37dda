"""The screen that lists the tournaments and the tables."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeAlias

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from .... import protocol as wire
from ....refusal import Refusal
from ....reports.terminal import printable
from ...visit import lobby, standings
from ...visit.pages import limits, lobby_rules_page
from ..dialogs import Page
from ..drawing import colours, panels
from ..drawing.blocks import Block, aligned, wrapped
from ..host import Host
from ..lookups import Lookups
from ..widgets import Drawing, Key, KeyScreen, draw_keys, row_keys
from . import forms

_WIDTHS = (20, 17, 8, 5, 14)

_Row: TypeAlias = wire.TableInfo | wire.TournamentInfo | str
"""A string is a heading."""


class LobbyScreen(KeyScreen):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host, self._visit, self._connection = host, host.visit, host.visit.connection
        self._rows: list[_Row] = []
        self._offered = wire.Tournaments(())
        self._list = OptionList(compact=True)

    def compose(self) -> ComposeResult:
        titles = _row("Table", "Variant", "People", "Bots", "Bets", "")
        yield Drawing(lambda width, _: [panels.header(self._visit.table, width)], "header")
        yield Drawing(lambda _w, _h: [Text(), titles], "titles")
        yield self._list
        yield Drawing(self._about, "about")
        yield self.buttons(self._buttons)
        yield Drawing(lambda width, _: draw_keys(self._commands(), width), "footer")

    def keys(self) -> Sequence[Key]:
        return [*self._buttons(), *self._commands(), *row_keys(self._list)]

    def press(self, key: str, at: float) -> bool:
        self._host.journal.key_pressed()
        return super().press(key, at)

    def on_mount(self) -> None:
        self._reload()
        self.set_interval(lobby.REFRESH_SECONDS, self._reload)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_index == 1:
            self._list.scroll_home(animate=False)  # Or the first heading would stay out of sight.
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self._join(sit=True)

    def _buttons(self) -> list[Key]:
        host = self._host
        make = [
            Key("n", "New table", lambda: host.fetch(forms.new_table(host)), once=True),
            Key("t", "New tournament", lambda: host.fetch(forms.new_tournament(host)), once=True),
        ]
        return [
            Key("enter", self._enter_does(), lambda: self._join(sit=True), once=True),
            Key("w", "Watch", lambda: self._join(sit=False), once=True),
            *([] if self._connection.welcome.guest_only else make),
            Key("p", "Join by code", lambda: host.open(forms.private_place(host)), once=True),
        ]

    def _enter_does(self) -> str:
        chosen = self._chosen()
        if isinstance(chosen, wire.TournamentInfo):
            return "Join" if lobby.tournament_mark(chosen, self._offered) == "open" else "Open"
        return "Watch" if chosen and lobby.is_full(chosen) and not chosen.mine else "Sit"

    def _commands(self) -> list[Key]:
        leave = Key("q", "Quit", lambda: self._host.depart(quitting=True))
        rules = Key("o", "How to play", lambda: self._host.open(Page("Rules", lobby_rules_page())))
        return [rules, *Lookups(self._host).anywhere(), leave]

    def _chosen(self) -> wire.TableInfo | wire.TournamentInfo | None:
        index = self._list.highlighted
        row = None if index is None else self._rows[index]
        return None if isinstance(row, str) else row

    def _about(self, width: int, height: int) -> Block:
        if hold_up := panels.hold_up(self._visit.table):
            return [hold_up]
        if isinstance(chosen := self._chosen(), wire.TournamentInfo):
            words = " ".join([*standings.settings(chosen)][:3])
        else:
            words = chosen.description if chosen else ""
        about = wrapped([Text(words, colours.QUIET)], width)
        return (about[: height - 1] + self._host.journal.recent(width, height))[-height:]

    def _reload(self) -> None:
        if self._connection.online:
            self.run_worker(self._load, exclusive=True)

    async def _load(self) -> None:
        with suppress(Refusal):  # The app tells of a lost server.
            tables = await lobby.list_tables(self._connection)
            offered = await lobby.list_tournaments(self._connection)
            rows = [*_in_order(tables, offered.tournaments)]
            if rows != self._rows or offered.mine != self._offered.mine:
                chosen, self._rows, self._offered = self._chosen(), rows, offered
                self._list.set_options(map(self._option, rows))
                self._list.highlighted = self._index_of(chosen)

    def _index_of(self, chosen: wire.TableInfo | wire.TournamentInfo | None) -> int | None:
        """Or else of the player's own, or of the first table."""

        def appeal(row: wire.TableInfo | wire.TournamentInfo) -> tuple[bool, ...]:
            same = bool(chosen and type(row) is type(chosen) and row.name == chosen.name)
            if isinstance(row, wire.TableInfo):
                return same, row.mine, True
            return same, lobby.tournament_mark(row, self._offered) == "entered", False

        rows = {at: appeal(row) for at, row in enumerate(self._rows) if not isinstance(row, str)}
        return max(rows, key=rows.__getitem__, default=None)

    def _option(self, row: _Row) -> Option:
        if isinstance(row, str):
            return Option(printable(Text(row, f"bold {colours.GOLD}")), disabled=True)
        if isinstance(row, wire.TableInfo):
            people, mark = f"{row.people} of {row.seats}", next(iter(lobby.table_marks(row)), "")
        else:
            people = f"{row.entrants} of {row.players}" if row.players else str(row.entrants)
            mark = lobby.tournament_mark(row, self._offered)
        cells = row.name, row.variant, people, str(row.bots), limits(row), mark
        return Option(printable(_row(*cells)))

    def _join(self, *, sit: bool) -> None:
        if isinstance(chosen := self._chosen(), wire.TournamentInfo):
            self._host.attempt(self._visit.entries.open(chosen.name, enter=sit))
        elif chosen:
            self._host.attempt(self._visit.join(chosen.name, sit=sit))


def _in_order(
    tables: Sequence[wire.TableInfo], tournaments: Sequence[wire.TournamentInfo]
) -> Iterator[_Row]:
    groups = {
        "Tournaments": [each for each in tournaments if each.status != "finished"],
        **lobby.by_group(tables),
        "Finished tournaments": [each for each in tournaments if each.status == "finished"],
    }
    headed = bool(tournaments) or sum(map(bool, groups.values())) > 1
    for title, rows in groups.items():
        yield from [title] * bool(headed and title and rows)
        yield from rows


def _row(*cells: str) -> Text:
    return Text(" ").join([*map(aligned, map(Text, cells), _WIDTHS), Text(cells[-1])])
