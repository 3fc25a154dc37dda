"""Sums reviewed rounds up: the net is the game's edge, less mistakes, plus luck."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from itertools import accumulate
from operator import add
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from ..engine import CHIP, Action
from ..protocol import Play, ReviewedRound, Verdict
from ..reports.plots import Bankroll
from ..reports.times import local_time
from .grading import KINDS, kind_of

_ROUNDS_FOR_A_SPREAD = 30
_PLOT_STEPS = 2048
_QUARTER_HOUR = 900_000

_kind_of = lru_cache(maxsize=4096)(kind_of)


@lru_cache(maxsize=1)
def _day_of(quarter_hour: int) -> date:
    """Every time zone's midnight falls on one."""
    return local_time(quarter_hour * _QUARTER_HOUR).date()


class Habit(Struct):
    """One mistake, as often as it was made."""

    variant: str
    hand: str
    action: Action
    best: Action
    cost: float
    rounds: "array[int]"
    """One for each time, the newest first."""


class Part(Struct):
    """The decisions of one kind, or of one day."""

    decisions: int = 0
    mistakes: int = 0
    ev_lost: float = 0.0

    def add(self, verdict: Verdict) -> None:
        self.decisions += 1
        if verdict.grade == "mistake":
            self.mistakes += 1
            self.ev_lost += verdict.cost / CHIP


class _Step(NamedTuple):
    """Rounds in a row, as one step of the plot."""

    rounds: int
    net: float
    worth: float
    squared_bets: float

    def plus(self, other: "_Step") -> "_Step":
        return _Step._make(map(add, self, other))


class Reckoning:
    """Every amount is in chips. Of a round it keeps only the id, and that only for a mistake."""

    def __init__(self, *, each_decision: bool = False) -> None:
        self.player = ""
        self.rounds = 0
        self.variants: set[str] = set()
        self.grades = Counter[str]()
        self.left = 0
        """How many of the timer's choices were made because the player had given up the seat."""
        self.costs = defaultdict[str, float](float)
        """By grade."""
        self.edge = 0.0
        self.by_kind = defaultdict(Part, {kind: Part() for kind in KINDS[:3]})
        self.by_day = defaultdict[date, Part](Part)
        """In local time."""
        self.decisions: list[tuple[int, Sequence[Verdict]]] | None = [] if each_decision else None
        """Each round's id and verdicts, the newest first."""
        self._net = 0
        self._squared_luck = 0.0
        self._habits: dict[tuple[str, str, Action, Action], Habit] = {}
        self._steps: list[_Step] = []
        self._rounds_in_a_step = 1

    def add(self, earlier: ReviewedRound) -> None:
        """Takes the rounds newest first."""
        self.rounds += 1
        self.variants.add(earlier.variant)
        self._net += earlier.net
        self.edge += earlier.edge / CHIP
        worth, day = earlier.edge, self.by_day[_day_of(earlier.at // _QUARTER_HOUR)]
        for verdict in earlier.verdicts:
            day.add(verdict)
            self.by_kind[_kind_of(verdict.hand)].add(verdict)
            self.grades[verdict.grade] += 1
            self.costs[verdict.grade] += verdict.cost / CHIP
            self.left += verdict.left
            if verdict.grade == "mistake":
                worth -= verdict.cost
                self._add_mistake(earlier, verdict)
        self._squared_luck += ((earlier.net - worth) / CHIP) ** 2
        self._add_step(_Step(1, earlier.net / CHIP, worth / CHIP, earlier.bet**2))
        if self.decisions is not None:
            self.decisions.append((earlier.id, earlier.verdicts))

    @property
    def net(self) -> float:
        return self._net / CHIP

    @property
    def ev_lost(self) -> float:
        return self.costs["mistake"]

    @property
    def luck(self) -> float:
        return self.net - self.edge + self.ev_lost

    def play(self) -> Play:
        counts = self.rounds, self.grades.total(), self.grades["mistake"]
        return Play(*counts, self._net, *(CHIP * p for p in (self.edge, self.ev_lost, self.luck)))

    def habits(self) -> list[Habit]:
        """The costliest first."""
        return sorted(self._habits.values(), key=lambda habit: habit.cost, reverse=True)

    def bankroll(self) -> Bankroll:
        """It is expected to follow the edge less the mistakes, so the gap is the luck."""
        sums = list(accumulate(reversed(self._steps), _Step.plus, initial=_Step(0, 0, 0, 0)))
        rounds, values, expected, squares = map(list, zip(*sums, strict=True))
        spread = None
        if self.rounds >= _ROUNDS_FOR_A_SPREAD:
            # These rounds' own variance, which follows the variants and side bets that were played.
            spread = [2 * math.sqrt(self._squared_luck * each / squares[-1]) for each in squares]
        return Bankroll(self.player, values, expected, spread, rounds)

    def document(self) -> dict[str, Any]:
        document: dict[str, Any] = {
            "player": self.player,
            "rounds": self.rounds,
            "decisions": self.grades.total(),
            "mistakes": self.grades["mistake"],
            "net": self.net,
            "edge": self.edge,
            "ev_lost": self.ev_lost,
            "luck": self.luck,
            "grades": dict(self.grades),
            "by_kind": {kind: asdict(part) for kind, part in self.by_kind.items()},
            "by_day": [{"day": day, **asdict(self.by_day[day])} for day in sorted(self.by_day)],
            "costliest": [asdict(each) | {"rounds": list(each.rounds)} for each in self.habits()],
        }
        if self.decisions is not None:
            document["verdicts"] = [
                {"round": round_id, **asdict(verdict), "cost": verdict.cost / CHIP}
                for round_id, verdicts in self.decisions
                for verdict in verdicts
            ]
        return document

    def _add_mistake(self, played: ReviewedRound, verdict: Verdict) -> None:
        kind = (played.variant, verdict.hand, verdict.action, verdict.best)
        if not (habit := self._habits.get(kind)):
            habit = self._habits[kind] = Habit(*kind, 0.0, array("q"))
        habit.cost += verdict.cost / CHIP
        habit.rounds.append(played.id)

    def _add_step(self, step: _Step) -> None:
        steps = self._steps
        if steps and steps[-1].rounds < self._rounds_in_a_step:
            steps[-1] = steps[-1].plus(step)
            return
        if len(steps) == _PLOT_STEPS:
            steps[:] = map(_Step.plus, steps[::2], steps[1::2])
            self._rounds_in_a_step *= 2
        steps.append(step)
