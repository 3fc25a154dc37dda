"""A tournament: its waiting room, then its standings, and then its podium."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList

from ... import protocol as wire
from ...reports.terminal import printable
from ..visit import standings
from .drawing import colours, panels, tournament
from .drawing.blocks import Block, both_ends, wrapped
from .host import Host
from .links import copy_key
from .lookups import Lookups
from .moderating import host_key, withdraw_key
from .widgets import Drawing, Key, KeyScreen, fitting_keys, row_keys


class TournamentScreen(KeyScreen):
    """It stands in place of the lobby, or opens over one of its tables."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host, self._visit, self._entries = host, host.visit, host.visit.entries
        self._table, self._told = host.visit.table, self._entries.at_one()
        self._over_table = bool(self._table.entered)
        self._list = OptionList(compact=True)
        self._listed: tuple[wire.Entrant, ...] = ()

    def compose(self) -> ComposeResult:
        yield Drawing(self._header, "header")
        yield Drawing(self._waiting_room, "invitation")
        yield Drawing(self._summary, "summary", grows=True)
        yield self._list
        yield Drawing(self._about, "about")
        yield self.buttons(self._buttons)
        yield Drawing(lambda w, _: fitting_keys(self._commands(), self._ways_out(), w), "footer")

    def keys(self) -> Sequence[Key]:
        return [*self._buttons(), *self._commands(), *self._ways_out(), *row_keys(self._list)]

    def press(self, key: str, at: float) -> bool:
        self._host.journal.key_pressed()
        return super().press(key, at)

    def on_mount(self) -> None:
        self.redraw()
        self.set_interval(0.25, self.redraw)

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._told = told = self._entries.here or self._told
        self.set_class(told.info.status == "waiting", "waiting")
        if told.entrants != self._listed:
            chosen = self._chosen()
            wanted, self._listed = chosen.name if chosen else self._table.me, told.entrants
            rows = (tournament.standings_row(told, each, self._table.me) for each in self._listed)
            self._list.set_options(map(printable, rows))
            names = [each.name for each in self._listed]
            self._list.highlighted = names.index(wanted) if wanted in names else 0
        super().redraw()

    def _chosen(self) -> wire.Entrant | None:
        index = self._list.highlighted
        return self._listed[index] if index is not None and index < len(self._listed) else None

    def _buttons(self) -> list[Key]:
        told, attempt = self._told, self._host.attempt
        if told.info.status != "waiting":
            return self._ways_to_a_table()
        keys = [copy_key(self._host, self._visit.invitation(told).link)]
        if not self._entries.still_in:
            enter = self._entries.open
            keys.insert(0, Key("enter", "Join", lambda: attempt(enter(told.info.name, enter=True))))
        start = Key("s", "Start", lambda: attempt(self._entries.start()), once=True)
        return [start] * told.host + keys

    def _ways_to_a_table(self) -> list[Key]:
        """No one who has rounds to play is offered another table, or the clock would play them."""
        mine, chosen = self._entries.my_table, self._chosen()
        tables = [chosen.table] if chosen and chosen.table else [t.name for t in self._told.tables]
        if not (table := mine or next(iter(tables), None)):
            return []
        if self._table.entered and self._table.entered.table.name == table:
            return [Key("enter", "Back to the table", self._back, once=True)]
        label = "Go to your table" if mine else f"Watch table {standings.short_name(table)}"
        attempt, join = self._host.attempt, self._visit.join
        return [Key("enter", label, lambda: attempt(join(table, sit=False)), once=True)]

    def _commands(self) -> list[Key]:
        lookups, started = Lookups(self._host), self._told.info.status != "waiting"
        return [
            *host_key(self._host),
            *withdraw_key(self._host),
            *[lookups.rounds(), lookups.invite()] * started,
            lookups.log(),
        ]

    def _ways_out(self) -> list[Key]:
        back = Key("escape", "Back" if self._over_table else "Lobby", self._back, once=True)
        leave = Key("q", "Quit", lambda: self._host.depart(quitting=True), once=True)
        return [back, back._replace(key="q", label="") if self._over_table else leave]

    def _back(self) -> None:
        if not self._over_table:
            self._entries.close()
            self._host.catch_up()
        elif self.is_active:
            self.dismiss()

    def _header(self, width: int, _: int) -> Block:
        told, info = self._told, self._told.info
        about = standings.progress(told)
        title = Text.assemble((f" {info.name}", "bold"), f" · {info.variant} · {about}")
        paused = Text(" Paused ", colours.lit(colours.GOLD)) if told.paused else Text()
        return [
            both_ends(title, Text.assemble(paused, (f" {self._table.me} ", colours.MINE)), width)
        ]

    def _waiting_room(self, width: int, height: int) -> Block:
        invitation, with_qr = self._visit.invitation(self._told), not self._visit.prefers.ascii_only
        about = [self._stand(), *invitation.notes, Text()]
        about += tournament.waiting_room(self._told, self._table.me)
        return tournament.draw_invitation(invitation, about, width, height, with_qr=with_qr)

    def _summary(self, width: int, _: int) -> Block:
        draw = tournament.draw_podium if standings.is_over(self._told) else tournament.draw_tables
        stand = wrapped([self._stand()], width)
        return [*stand, *draw(self._told, width), Text(), tournament.standings_titles()]

    def _stand(self) -> Text:
        seconds = self._entries.seconds_to_next_stage
        words = standings.where_i_stand(self._told, self._table.me, seconds)
        return Text(words, f"bold {colours.GOLD}")

    def _about(self, width: int, height: int) -> Block:
        held = panels.hold_up(self._table)
        return [held] if held else self._host.journal.recent(width, height)
