"""The screen at a table."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.widgets import Input

from .... import protocol as wire
from ....engine import format_chips
from ...visit.bets import parse_chips
from ...visit.keys import ACTION_KEYS
from ...visit.pages import pay_lines
from ...visit.wording import IN_A_HAND
from ..dialogs import Field, Form, Menu, are_you_sure
from ..drawing import colours, panels
from ..drawing.blocks import Block, both_ends
from ..drawing.felt import Felt
from ..host import Host
from ..lookups import Lookups
from ..moderating import host_key, withdraw_key
from ..tournament_screen import TournamentScreen
from ..widgets import Drawing, Key, KeyScreen, fitting_keys
from .controls import Controls

_DECISION_KEYS = {"enter", "f", *ACTION_KEYS.values()}
_SAME_KEYS = {"+": "up", "=": "up", " ": "enter"}
_HELD_DOWN = 0.12
"""A key that comes again within this many seconds is repeating by itself."""


class TableScreen(KeyScreen):
    AUTO_FOCUS = ""

    def __init__(self, host: Host, entered: wire.Entered) -> None:
        super().__init__()
        self._host, self._visit, self._table = host, host.visit, host.visit.table
        self._entered = entered
        self._controls = Controls(host)
        self._lookups = Lookups(host)
        self._chat = Input(placeholder="Say something, or Esc", compact=True, id="chat")
        self._chat.max_length, self._chat.select_on_focus = wire.MAX_CHAT, False
        self._chat.display = False
        self._shown: object = None
        self._timed: object = None
        self._shown_at = 0.0
        self._too_early = ("", 0.0)

    def compose(self) -> ComposeResult:
        yield Drawing(self._header, "header")
        yield Drawing(self._felt, "felt")
        yield Drawing(self._prompt, "prompt")
        yield self.buttons(self._buttons)
        yield Drawing(self._below, "log")
        yield self._chat
        yield Drawing(self._footer, "footer")

    def keys(self) -> Sequence[Key]:
        return [*self._buttons(), *self._commands(), *self._ways_out()]

    def press(self, key: str, at: float) -> bool:
        if self._chat.display:
            return self._chat_key(key)
        self._host.journal.key_pressed()
        self._host.catch_up()
        if not self._table.entered or self._controls.type(key):
            return True
        key = _SAME_KEYS.get(key, key)
        if key not in _DECISION_KEYS or any(each.key == key for each in self._coach_and_count()):
            return super().press(key, at)
        held = key == self._too_early[0] and at - self._too_early[1] < _HELD_DOWN
        if held or (self._shown and at < self._shown_at):
            self._too_early = (key, at)
            self._host.flash("That key came before the question, so look and choose again.")
        elif not super().press(key, at):
            self._too_early = (key, at)
            self._host.flash(f"That is not a choice {'here' if self._shown else 'just now'}.")
        return True

    def redraw(self) -> None:
        if not self._table.entered:
            return
        super().redraw()
        question = self._controls.question
        if question != self._shown:
            # Events are stamped by a clock of Textual's choosing.
            self._shown, self._shown_at = question, Message().time
        if question and self._table.seconds_left and question != self._timed:
            self._timed = question
            if not self.is_active:
                asked = "your turn" if self._table.my_turn else "time to bet"
                self.notify(f"It is {asked}, and the clock is running.", severity="warning")

    def on_mount(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        # Letters typed hard on the key for chat were sent here, before its box had the focus.
        if self._chat.display and event.character and event.is_printable:
            self._chat.insert_text_at_cursor(event.character)

    def _chat_key(self, key: str) -> bool:
        if key == "enter" and self._chat.value.strip():
            self._host.attempt(self._visit.connection.ask(wire.Say(self._chat.value)))
        if key in ("enter", "escape"):
            self._show_chat(False)
        return not self._chat.display

    def _show_chat(self, shown: bool) -> None:
        self._chat.display, self._chat.value = shown, ""
        self.set_focus(self._chat if shown else None)

    def _buttons(self) -> list[Key]:
        keys = self._controls.keys() if self._table.entered else []
        if any(key.key == "up" for key in keys):
            keys += [Key("b", "Side bets", self._side_bets)] * bool(self._entered.side_bets)
            keys += self._add_seat()
        return keys

    def _add_seat(self) -> list[Key]:
        add = Key("a", "Add a seat", lambda: self._host.attempt(self._visit.sit()), once=True)
        table = self._table
        return [add] * bool(table.my_seats and table.may_sit and not self._visit.expecting_seat)

    def _commands(self) -> list[Key]:
        """The most wanted first, since the footer shows as many as fit."""
        host, table, lookups = self._host, self._table, self._lookups
        standings = Key("l", "Standings", lambda: host.open(TournamentScreen(host)), once=True)
        standings = [standings] * bool(self._visit.entries.here)
        away = Key("@", "Step away", lambda: host.attempt(self._visit.step_away(True)), once=True)
        vacate = Key("v", "Vacate a seat", self._vacate, once=True)
        return [
            *standings,
            *[lookups.chart()] * table.advised,
            lookups.rules(self._entered),
            Key("/", "Chat", lambda: self._show_chat(True)),
            *host_key(host),
            *self._coach_and_count(),
            *[lookups.leaders()] * (not table.tournament),
            *(lookups.rounds(), lookups.log(), *self._add_seat()),
            *(withdraw_key(host) if table.tournament else [vacate] * bool(table.my_seats)),
            *[away] * bool(table.my_seats and not table.away),
            *(lookups.invite(), lookups.account()),
        ]

    def _coach_and_count(self) -> list[Key]:
        prefers, turn = self._visit.prefers, self._table.my_turn
        coach = Key("k", "Coach on" if prefers.coach else "Coach", self._switch_coach)
        count = Key("x", "Quiz on" if prefers.counting == "quiz" else "Count", self._switch_count)
        keeps = turn and turn.switching  # That takes the same letter.
        return [coach] * (self._table.advised and not keeps) + [count] * bool(self._table.count)

    def _ways_out(self) -> list[Key]:
        host, out = self._host, "Leave" if self._table.tournament else "Lobby"
        leave = Key("q", "Quit", lambda: host.depart(quitting=True), once=True)
        menu = [*self._commands(), leave]
        return [
            Key("m", "More", lambda: host.open(Menu("More", "These work at any time.", menu))),
            Key("escape", out, lambda: host.depart(quitting=False), once=True),
            leave,
        ]

    def _switch_coach(self) -> None:
        prefers = self._visit.prefers
        prefers.coach = not prefers.coach
        self._host.flash("The coach will speak after a mistake." if prefers.coach else "Coach off.")

    def _switch_count(self) -> None:
        prefers = self._visit.prefers
        if prefers.counting == "off":
            prefers.counting = "show"
            self._host.flash("The count is under the shoe. Press x again for a quiz.")
        elif prefers.counting == "show":
            prefers.counting = "quiz"
            self._host.flash("Keep the count yourself: you will be asked every few rounds.")
        else:
            prefers.counting = "off"
            self._host.flash("Count off.")

    def _vacate(self) -> None:
        def give_up(seat: int) -> None:
            self._host.attempt(self._visit.vacate(seat))

        table, seats = self._table, self._table.my_seats
        if len(seats) == 1 and not table.in_round:
            return give_up(seats[0])
        keys = map(str, seats) if len(seats) > 1 else "y"
        choices = (
            Key(key, f"Give up seat {seat}", partial(give_up, seat), once=True)
            for key, seat in zip(keys, seats, strict=True)
        )
        warning = IN_A_HAND if table.in_round else "A bet that is down comes back to you."
        return self._host.open(are_you_sure([warning], *choices))

    def _side_bets(self) -> None:
        async def keep(typed: dict[str, str]) -> None:
            stakes = {bet: parse_chips(chips.strip() or "0") for bet, chips in typed.items()}
            self._controls.box.choose_side_bets(stakes)

        chosen = self._controls.box.side_bets
        fields = [
            Field(
                bet.name,
                bet.title,
                format_chips(chosen.get(bet.name, 0)),
                f"Wins when {bet.summary}: {', '.join(pay_lines(bet))}.",
            )
            for bet in self._entered.side_bets
        ]
        self._host.open(Form("Side bets, in chips. They ride with each bet.", fields, keep))

    def _header(self, width: int, _: int) -> Block:
        return [panels.header(self._table, width, self._visit.entries.here)]

    def _felt(self, width: int, height: int) -> Block:
        table = self._table
        if not table.entered:
            return []
        rules = [Text(line, colours.CHALK) for line in self._entered.summary]
        shoe = panels.shoe_notes(table, self._visit.prefers.counting == "show")
        pays = panels.pay_tables(self._entered, in_full=width >= 120 and height >= 24)
        right = [*panels.table_notes(table), *shoe, *pays]
        turns = {seat: -1 if turn.switching else turn.hand for seat, turn in table.turns.items()}
        turns |= {table.to_bet: -1} if table.to_bet else {}
        idle = table.sitting_out, table.room.away
        felt = Felt(table, table.me, turns, table.seconds_left, rules, right, *idle)
        return felt.draw(width, height)

    def _prompt(self, width: int, _: int) -> Block:
        seconds = self._table.seconds_left
        if not self._table.entered:
            return []
        urgent = colours.lit(colours.LOST) if (seconds or 0) <= 5 and self._shown else "bold"
        clock = Text("" if seconds is None or not self._table.online else f" {seconds} s ", urgent)
        if self._table.room.paused:
            clock = Text(" Paused ", colours.lit(colours.GOLD))
        return [both_ends(self._controls.prompt(), clock, width)]

    def _below(self, width: int, height: int) -> Block:
        if (hint := self._controls.hint) and not self._chat.display:
            return panels.bars_and_log(hint, None, self._host.journal, width, height)
        return self._host.journal.draw(width, height, all_talk=self._chat.display)

    def _footer(self, width: int, _: int) -> Block:
        return fitting_keys(self._commands(), self._ways_out(), width)
