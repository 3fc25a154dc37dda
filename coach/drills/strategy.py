"""Drills a variant's best play, and comes back to what was missed."""

from random import Random

from msgspec.structs import replace

from ...engine import CHIP, Action, Card
from ...engine.rules.actions import HIT, RAISES, offers_insurance
from ...engine.rules.holding import holding_of
from ...protocol import Aim, Mark, Spot, Verdict
from ...refusal import Refusal
from ...reports.changes import own_name
from ...reports.charts.parts import lesson_for
from ...solver.solver import Solver
from ...strategy.basic import basic_of
from ...strategy.sheet import Hand, Sheet, value_of
from ..grading import hand_name, judge, kind_of
from ..progress import STRATEGY, Learner
from .drill import Asked, Drill, Given
from .returning import Returning
from .spots import question_of, turn_at

_TRICKY_ROW = 6
"""How much more often a row comes up if its play depends on the up card."""
_PLAY_ON, _PLAY_ON_LONG = 0.3, 0.6
"""Of the hands that take a card: usually, and where long or raised hands have their own plays."""
_SWITCH = _FREE = 0.4
"""Of all questions, in a game that has such."""
_INSURANCE = 0.2
"""Of the hands against an ace."""
_TRIES = 1000

_KINDS = {"hard": "hard", "soft": "soft", "pairs": "pair"}
_EXCUSES = {"close": "Too close to matter", "chart": "That follows the chart"}


class StrategyDrill(Drill):
    def __init__(
        self, learner: Learner, solver: Solver, rng: Random, only: Aim | None = None
    ) -> None:
        super().__init__(learner, variant := own_name(solver.rules))
        self._solver, self._rules, self._rng, self._only = solver, solver.rules, rng, only
        self._kind, self._basic = _KINDS.get(only or ""), basic_of(solver)
        self._play_on = _PLAY_ON_LONG if self._basic.counts or self._basic.raised else _PLAY_ON
        self.lessons = learner.lessons[variant, ""]
        self._returning = Returning(self.lessons, self._can_ask, only=only == "mistakes")
        if not self._rows(self._basic.first):
            raise self._nothing()

    def ask(self) -> Asked | None:
        again = self._returning.next()
        if not again and self._only == "mistakes":
            return None
        for _ in range(_TRIES):
            spot = self.lessons.missed[again].spot if again else self._new_spot()
            if (turn := turn_at(self._basic, spot)) and self._fits(
                name := again or hand_name(turn)
            ):
                question = question_of(self._basic, turn, self._rng, "", again=bool(again))
                return Asked(question, STRATEGY, spot=spot, turn=turn, hand=name)
        raise self._nothing()

    def mark(self, asked: Asked, given: Given, seconds: float = 0) -> Mark:
        turn = asked.turn
        assert turn
        action = given if isinstance(given, Action) else self._solver.best(turn)
        verdict = judge(self._rules, self._solver.model, turn, action, CHIP, None)
        right = given is action and verdict.grade != "mistake"
        if right or self._basic.by_totals(turn) is not verdict.best:
            return Mark(right, _why(verdict, right), verdict)
        return Mark(right, _why(verdict, right), verdict, lesson_for(self._basic, turn))

    def _nothing(self) -> Refusal:
        cause = f"{self._rules.name} has no {self._kind or 'such'} hand with anything to decide."
        return Refusal("nothing_to_drill", cause)

    def _fits(self, name: str) -> bool:
        return not self._kind or kind_of(name) == self._kind

    def _can_ask(self, name: str) -> object:
        return self._fits(name) and turn_at(self._basic, self.lessons.missed[name].spot)

    def _new_spot(self) -> Spot:
        rng, basic = self._rng, self._basic
        up, *exposed = rng.choice(rng.choice(list(basic.columns.values())))
        if self._rules.switch and rng.random() < _SWITCH:
            cards = [self._any_card() for _ in range(4)]
            return Spot(tuple(cards[:2]), up, other=tuple(cards[2:]))
        free = basic.free and self._rows(basic.free) and rng.random() < _FREE
        sheet = basic.free if basic.free and free else basic.first
        hand = self._hand_from(sheet)
        if offers_insurance(self._rules, holding_of([up])) and rng.random() < _INSURANCE:
            return Spot(hand, up, insurance=True)
        spot = Spot(hand, up, free=sheet.stake.free, exposed=exposed[0] if exposed else None)
        while (later := self._played_on(spot)) and rng.random() < self._play_on:
            spot = later
        return spot

    def _rows(self, sheet: Sheet) -> list[str]:
        return [row for row in sheet.rows if row not in sheet.unsplit and self._fits(row)]

    def _hand_from(self, sheet: Sheet) -> Hand:
        rows = self._rows(sheet)
        firsts = ({sheet.plays(row, column)[:1] for column in sheet.columns} for row in rows)
        weights = [_TRICKY_ROW if len(each) > 1 else 1 for each in firsts]
        return self._rng.choice(sheet.rows[self._rng.choices(rows, weights)[0]])

    def _played_on(self, spot: Spot) -> Spot | None:
        """After its best move, if that takes a card and leaves something to decide."""
        turn = turn_at(self._basic, spot)
        if not turn or (move := self._solver.best(turn)) not in (HIT, *RAISES):
            return None
        later = replace(spot, cards=(*spot.cards, self._any_card()))
        if move in RAISES:
            later = replace(later, raised=True, raised_to=turn.bets * RAISES[move])
        return later if turn_at(self._basic, later) else None

    def _any_card(self) -> Card:
        return value_of(self._rng.choice(self._rules.deck))


def _why(verdict: Verdict, right: bool) -> str:
    if right:
        excuse = _EXCUSES.get(verdict.grade)
        return f"{excuse}, though {verdict.best} is best." if excuse else ""
    cost = f": {verdict.action} gives up {verdict.cost / CHIP:.1%} of the bet"
    return f"{verdict.best.capitalize()} is best{cost * bool(verdict.cost)}."
