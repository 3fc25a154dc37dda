"""What the table is asking, and the keys that answer it."""

import re
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from rich.text import Text

from .... import protocol as wire
from ....engine import Turn, format_chips
from ....refusal import Refusal
from ....reports.narration import bet_title
from ...visit import wording
from ...visit.keys import ACTION_KEYS
from ...visit.pages import on_each
from ..drawing import colours
from ..drawing.panels import hold_up
from ..host import Host
from ..widgets import Key
from .bet_box import BetBox
from .onlooker import idle_keys, idle_words

_BOX = colours.lit(colours.PAPER)
_ASKING = f"bold {colours.GOLD}"


class Controls:
    def __init__(self, host: Host) -> None:
        self._host, self._visit, self._table = host, host.visit, host.visit.table
        self.box = BetBox(host.visit)
        self._guess = ""
        self._answered: object = None
        self._hint: wire.Hint | None = None

    @property
    def question(self) -> object:
        """None while nothing is asked, or the answer is on its way."""
        asked = self._table.question
        if asked != self._answered:
            self._answered = None  # A seat given up and taken again is asked the same again.
        if asked == self._answered or hold_up(self._table):
            return None
        return "quiz" if self._visit.quiz_due else asked

    @property
    def hint(self) -> wire.Hint | None:
        turn = self._table.my_turn
        return self._hint if turn and self._hint and self._hint.decision == turn.decision else None

    def keys(self) -> list[Key]:
        table = self._table
        if not self.question:
            return [] if hold_up(table) else idle_keys(self._host)
        if self._visit.quiz_due:
            check = "Check" if self._guess.strip("-.") else "Tell me"
            return [Key("enter", check, self._check, once=True)]
        if turn := table.my_turn:
            hint = Key("?", "Hint", lambda: self._host.attempt(self._ask_hint(turn)))
            return [*self._plays(turn), *[hint] * table.advised]
        sit_out = Key("f", "Sit out", lambda: self._answer(self._visit.sit_out), once=True)
        if table.short:
            return [self._way_on(), *[sit_out] * (table.may_sit_out and table.can_top_up)]
        problem = self.box.problem
        label = "Bet" if problem else f"Bet {format_chips(self.box.amount)}"
        return [
            Key("enter", label, self._bet, dim=bool(problem)),
            Key("down", "Less", lambda: self.box.step(-1)),
            Key("up", "More", lambda: self.box.step(+1)),
            *[sit_out] * table.may_sit_out,
        ]

    def type(self, key: str) -> bool:
        """Edits the number on show. The next bet can be typed while a round ends."""
        if key != "backspace" and not (len(key) == 1 and key in "0123456789-.,"):
            return False
        if self._visit.quiz_due:
            typed = self._guess[:-1] if key == "backspace" else self._guess + key
            self._guess = typed if re.fullmatch(r"-?\d{0,3}(\.5?)?", typed) else self._guess
            return True
        if self._table.my_turn or not self._table.my_seats:
            return False
        self.box.type(key)
        return True

    def prompt(self) -> Text:
        table, box = self._table, self.box
        if held := hold_up(table):
            return held
        if not self.question:
            ahead = f"  Your next bet: {box.typed}" if box.typed and not box.fresh else ""
            settled = table.betting is None and not table.in_round
            outcome = self._outcome() if table.tournament or settled else ""
            return Text.assemble(outcome, (idle_words(self._host) + ahead, colours.QUIET))
        if self._visit.quiz_due:
            return Text.assemble(("What is the running count? ", _ASKING), _box(self._guess))
        if turn := table.my_turn:
            prompt = wording.turn_words(table, turn, _ASKING, self._visit.prefers.ascii_only)
            if hint := self.hint:
                prompt.append(f"   Hint: {hint.best}", f"bold {colours.WON}")
            return prompt
        if table.short:
            return Text.assemble(self._outcome(), (wording.why_short(table), _ASKING))
        return self._bet_prompt()

    def _bet_prompt(self) -> Text:
        table, box = self._table, self.box
        seat = f" for seat {table.seat_to_bet}" if len(table.my_seats) > 1 else ""
        asked = Text.assemble((f"Your bet{seat}: ", _ASKING), _box(box.text))
        if problem := box.problem:
            return Text.assemble(asked, (f" {problem}", colours.LOST))
        sides = (f" + {format_chips(s)} on {bet_title(name)}" for name, s in box.side_bets.items())
        waits = table.tournament or table.room.paused
        first = f"  Type an amount, or Enter to {'bet' if waits else 'deal'}."
        how = "" if table.round else (first, colours.QUIET)
        return Text.assemble(self._outcome(), asked, on_each(table.at_table().table), *sides, how)

    def _plays(self, turn: Turn) -> Iterator[Key]:
        table = self._table
        for action, key in ACTION_KEYS.items():
            if action in turn.actions:
                label = action.capitalize() + wording.price_words(table, turn, action, False)
                yield Key(key, label, partial(self._answer, self._visit.act, turn, action))
            elif action in table.unaffordable(turn):
                label = f"{action.capitalize()} (needs {format_chips(table.costs(turn)[action])})"
                why = partial(self._host.flash, wording.why_unaffordable(table, turn, action))
                yield Key(key, label, why, dim=True)

    def _way_on(self) -> Key:
        """For a seat that cannot bet."""
        table, visit, attempt = self._table, self._visit, self._host.attempt
        if table.can_top_up:
            top_up = partial(visit.connection.ask, wire.TopUp())
            return Key("enter", "Take a free top-up", lambda: attempt(top_up()), once=True)
        if table.has_bet and (seat := table.seat_to_bet):
            label = f"Give up seat {seat}"
            return Key("enter", label, lambda: attempt(visit.vacate(seat)), once=True)
        return Key("escape", "Find another table", lambda: self._host.depart(quitting=False), True)

    def _outcome(self) -> Text:
        results = [r for seat in self._table.my_seats for r in self._table.seats[seat].results]
        net = sum(result.net for result in results)
        words = f"You {'win' if net > 0 else 'lose'} {format_chips(abs(net))}" if net else "Even"
        return Text(f"{words}.  " if results else "", f"bold {colours.for_net(net)}")

    def _bet(self) -> None:
        box = self.box
        if problem := box.problem:
            self._host.flash(problem)
            box.typed, box.fresh = None, True
        else:
            self._answer(self._visit.bet, box.amount, box.side_bets)
            box.forget()

    def _answer(self, send: Callable[..., Awaitable[None]], *answer: object) -> None:
        async def sending() -> None:
            try:
                await send(*answer)
            except Refusal:
                self._answered = None
                raise

        self._answered = self._table.question
        self._host.attempt(sending())

    async def _ask_hint(self, turn: Turn) -> None:
        self._hint = await self._visit.connection.ask(wire.GetHint(turn.decision), wire.Hint)

    def _check(self) -> None:
        guess, self._guess = self._guess, ""
        told = self._visit.answer_quiz(float(guess) if guess.strip("-.") else None)
        self._host.journal.talk([told], 10)


def _box(text: str) -> tuple[str, str]:
    return f" {text:>3} ", _BOX
