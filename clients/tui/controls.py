"""What the table is asking, and the keys that answer it."""

from collections.abc import Awaitable, Callable
from functools import partial

from rich.text import Text

from ... import protocol as wire
from ...engine import CHIP, Amount, Turn, format_chips
from ...refusal import Refusal
from ...reports.narration import bet_title
from ..visit.keys import ACTION_KEYS
from ..visit.visit import Visit
from . import colours
from .panels import lost_connection
from .widgets import Key

_FIRST_BET = 10 * CHIP
_RUNGS = sorted({step * 10**power * CHIP for step in (1, 2, 5, 15, 25, 75) for power in range(7)})
_BOX = colours.lit(colours.PAPER)
_ASKING = f"bold {colours.GOLD}"


class Controls:
    """`attempt` starts a request, and shows its refusal if it meets one."""

    def __init__(
        self,
        visit: Visit,
        attempt: Callable[[Awaitable[object]], None],
        say: Callable[[Text], None],
    ) -> None:
        self._visit, self._table, self._attempt, self._say = visit, visit.table, attempt, say
        self._typed: str | None = None
        self._fresh = True
        """Whether the next digit starts a new number."""
        self._guess = ""
        self._answered: object = None
        self._hint: wire.Hint | None = None
        self.side_bets: dict[str, Amount] | None = None
        """None until they are changed from the last bet's."""

    @property
    def question(self) -> object:
        """None while nothing is asked, or the answer is on its way."""
        asked = self._table.question
        if asked == self._answered or not self._table.online:
            return None
        return "quiz" if self._visit.quiz_due else asked

    @property
    def hint(self) -> wire.Hint | None:
        turn = self._table.my_turn
        return self._hint if turn and self._hint and self._hint.decision == turn.decision else None

    def keys(self) -> list[Key]:
        table = self._table
        if not self.question:
            watching = table.online and not (table.my_seats or self._visit.expecting_seat)
            return [Key("enter", "Sit", lambda: self._attempt(self._visit.sit()))] * watching
        if self._visit.quiz_due:
            return [Key("enter", "Check" if self._guess.strip("-") else "Tell me", self._check)]
        if turn := table.my_turn:
            plays = (
                Key(key, action.capitalize(), partial(self._answer, self._visit.act, turn, action))
                for action, key in ACTION_KEYS.items()
                if action in turn.actions
            )
            return [*plays, Key("?", "Hint", lambda: self._attempt(self._ask_hint(turn)))]
        if table.short:
            top_up = partial(self._visit.connection.ask, wire.TopUp())
            return [Key("enter", "Take a free top-up", lambda: self._attempt(top_up()))]
        return [
            Key("enter", f"Bet {format_chips(self._amount())}", self._bet),
            Key("down", "Less", lambda: self._step(-1)),
            Key("up", "More", lambda: self._step(+1)),
        ]

    def type(self, key: str) -> bool:
        """Edits the number on show. The next bet can be typed while a round ends."""
        if key != "backspace" and not (len(key) == 1 and key in "0123456789-"):
            return False
        if self._visit.quiz_due:
            typed = self._guess[:-1] if key == "backspace" else self._guess + key
            self._guess = typed if "-" not in typed[1:] and len(typed) < 5 else self._guess
            return True
        if key == "-" or self._table.my_turn or not self._table.my_seats:
            return False
        before = str(self._amount() // CHIP)
        typed = before[:-1] if key == "backspace" else ("" if self._fresh else before) + key
        self._typed, self._fresh = typed.lstrip("0")[:7], False
        return True

    def chosen_side_bets(self) -> dict[str, Amount]:
        last = self._visit.last_bet(self._table.seat_to_bet or 0)
        return self.side_bets if self.side_bets is not None else last.side_bets if last else {}

    def prompt(self) -> Text:
        table = self._table
        if not table.online:
            return lost_connection()
        if not self.question:
            ahead = f"  Your next bet: {self._typed}" if self._typed and not self._fresh else ""
            return Text(self._waiting() + ahead, colours.QUIET)
        if self._visit.quiz_due:
            return Text.assemble(("What is the running count? ", _ASKING), _box(self._guess))
        if turn := table.my_turn:
            return self._turn_prompt(turn)
        if table.short:
            return Text.assemble(self._outcome(), ("You are under the minimum bet.", _ASKING))
        seat = f" for seat {table.seat_to_bet}" if len(table.my_seats) > 1 else ""
        sides = (
            f" + {format_chips(stake)} on {bet_title(name)}"
            for name, stake in self.chosen_side_bets().items()
        )
        box = _box(format_chips(self._amount()))
        how = ("  Type an amount, or Enter to deal.", colours.QUIET) if not table.round else ""
        return Text.assemble(self._outcome(), (f"Your bet{seat}: ", _ASKING), box, *sides, how)

    def _turn_prompt(self, turn: Turn) -> Text:
        prompt = self._visit.describe(turn, _ASKING)
        if hint := self.hint:
            prompt.append(f"   Hint: {hint.best}", f"bold {colours.WON}")
            prompt.append(". EVs, in bets:", colours.QUIET)
        return prompt

    def _outcome(self) -> Text:
        results = [r for seat in self._table.my_seats for r in self._table.seats[seat].results]
        net = sum(result.net for result in results)
        words = f"You {'win' if net > 0 else 'lose'} {format_chips(abs(net))}" if net else "Even"
        return Text(f"{words}.  " if results else "", f"bold {colours.for_net(net)}")

    def _waiting(self) -> str:
        table = self._table
        if self._visit.expecting_seat:
            return "Your seat is ready after this round."
        you = "" if table.my_seats else "You are watching. "
        if table.betting is not None:
            return f"{you}Waiting for bets."
        names = [table.seats[seat].name for seat in table.turns if seat not in table.my_seats]
        return f"{you}Waiting for {', '.join(names)}." if names else f"{you}The dealer deals."

    def _amount(self) -> Amount:
        if self._typed is not None:
            return int(self._typed or 0) * CHIP
        last = self._visit.last_bet(self._table.seat_to_bet or 0)
        return self._within_limits(last.bet if last else _FIRST_BET)

    def _within_limits(self, amount: Amount) -> Amount:
        assert self._table.entered
        info, whole = self._table.entered.table, self._table.balance // CHIP * CHIP
        return max(info.min_bet, min(amount, info.max_bet, whole))

    def _step(self, direction: int) -> None:
        now = self._amount()
        beyond = (rung for rung in _RUNGS[::direction] if (rung - now) * direction > 0)
        self._typed, self._fresh = str(self._within_limits(next(beyond, now)) // CHIP), True

    def _bet(self) -> None:
        async def place(amount: Amount, side_bets: dict[str, Amount]) -> None:
            self._fresh = True
            await self._visit.bet(amount, side_bets)
            self._typed = self.side_bets = None

        self._answer(place, self._amount(), self.chosen_side_bets())

    def _answer(self, send: Callable[..., Awaitable[None]], *answer: object) -> None:
        async def sending() -> None:
            try:
                await send(*answer)
            except Refusal:
                self._answered = None
                raise

        self._answered = self._table.question
        self._attempt(sending())

    async def _ask_hint(self, turn: Turn) -> None:
        self._hint = await self._visit.connection.ask(wire.GetHint(turn.decision), wire.Hint)

    def _check(self) -> None:
        guess, self._guess = self._guess, ""
        self._say(self._visit.answer_quiz(int(guess) if guess.strip("-") else None))


def _box(text: str) -> tuple[str, str]:
    return f" {text:>3} ", _BOX
