"""Drills a count's departures from the chart, at counts on both sides of each index."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ...engine import CHIP, Action, Turn
from ...protocol import Mark, Spot
from ...refusal import Refusal
from ...reports.changes import own_name
from ...reports.layout import counted
from ...solver.solver import Solver
from ...strategy.basic import Basic, basic_of
from ...strategy.indices.index import INSURANCE, Index
from ...strategy.sheet import Stake
from ..counter import Counter
from ..grading import hand_name, judge
from ..progress import DEPARTURES, Learner
from .drill import Asked, Drill, Given
from .returning import Returning
from .spots import question_of, turn_at

_AWAY = (0, 0, 0, 1, 1, 2)
"""How far from the index's two sides a question's count lies."""


class _Case(NamedTuple):
    of: Index
    hands: list[tuple[Spot, Turn]]
    """Those on which the index decides."""


class IndexDrill(Drill):
    def __init__(
        self, learner: Learner, solver: Solver, counter: Counter, rng: Random, *, only_missed: bool
    ) -> None:
        super().__init__(learner, variant := own_name(solver.rules), counter.count.name)
        self._solver, self._basic, self._counter, self._rng = solver, basic_of(solver), counter, rng
        self._cases = [*filter(None, map(self._case_of, counter.playbook.indices))]
        if not self._cases:
            cause = f"{counter.count.name} has no index here that departs from the chart."
            raise Refusal("nothing_to_drill", cause)
        self._by_name = defaultdict[str, list[_Case]](list)
        for case in self._cases:
            self._by_name[hand_name(case.hands[0][1])].append(case)
        self._only_missed, self._coming = only_missed, list[tuple[_Case, bool]]()
        self.lessons = learner.lessons[variant, counter.count.name]
        self._returning = Returning(self.lessons, self._cases_for, only=only_missed)
        self.about = [f"{counted(len(self._cases), 'departure')} by {counter.count.name}."]

    def ask(self) -> Asked | None:
        rng, again = self._rng, self._returning.next()
        if again:
            case, above = rng.choice(self._cases_for(again)), rng.random() < 0.5
        elif self._only_missed:
            return None
        else:
            # Every index from both sides, before any comes again.
            if not self._coming:
                self._coming = [(case, side) for case in self._cases for side in (True, False)]
                rng.shuffle(self._coming)
            case, above = self._coming.pop()
        away = rng.choice(_AWAY)
        whole = case.of.index + (away if above else -1 - away)
        spot, turn = rng.choice(
            [each for each in case.hands if self._agrees(each[1], whole)] or case.hands
        )
        text = f"At {self._counter.at(whole)}"
        question = question_of(self._basic, turn, rng, text, again=bool(again))
        hand = again or hand_name(turn)
        return Asked(question, DEPARTURES, whole, spot=spot, turn=turn, hand=hand)

    def mark(self, asked: Asked, given: Given, seconds: float = 0) -> Mark:
        turn, whole, solver = asked.turn, int(asked.number), self._solver
        assert turn
        action = given if isinstance(given, Action) else self._counter.playbook.play(turn, whole)
        usual = judge(solver.rules, solver.model, turn, action, CHIP, None)
        verdict = self._counter.by_index(turn, usual, CHIP, whole)
        return Mark(given is verdict.best, verdict.comment, verdict)

    def _agrees(self, turn: Turn, whole: int) -> bool:
        """Whether the index's play is also the best for these very cards."""
        evs = self._counter.evs_at(turn, whole)
        return evs[self._counter.playbook.play(turn, whole)] == max(evs.values())

    def _cases_for(self, name: str) -> list[_Case]:
        """A pair that was missed at a table may go by its total's index."""
        turn = turn_at(self._basic, self.lessons.missed[name].spot)
        if name in self._by_name or not turn:
            return self._by_name.get(name, [])
        spot = self.lessons.missed[name].spot
        return [_Case(c.of, [(spot, turn)]) for c in self._cases if self._decides(c.of, turn)]

    def _case_of(self, index: Index) -> _Case | None:
        """By hands of two cards, or of three where a surrender or a double would come first."""
        for spots in _spots(self._basic, index):
            turns = ((spot, turn_at(self._basic, spot)) for spot in spots)
            if hands := [(s, turn) for s, turn in turns if turn and self._decides(index, turn)]:
                return _Case(index, hands)
        return None

    def _decides(self, index: Index, turn: Turn) -> bool:
        plays = self._counter.playbook.plays_at(turn, [index.index, index.index - 1])
        return plays == [index.play, index.otherwise]


def _spots(basic: Basic, index: Index) -> Iterator[list[Spot]]:
    if index.up not in basic.columns:
        return
    up, *exposed = basic.columns[index.up][0]
    if index.hand == INSURANCE:
        yield [Spot(hand, up, insurance=True) for hand in basic.hands]
        return
    longer = basic.first.by_row(basic.of_length(3, Stake()))
    for rows in (basic.rows, longer):
        hands = rows.get(index.hand, ())
        yield [Spot(hand, up, exposed=exposed[0] if exposed else None) for hand in hands]
