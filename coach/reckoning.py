"""Sums reviewed rounds up: the net is the game's edge, less mistakes, plus luck."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple

from msgspec.structs import asdict

from ..engine import CHIP, Action
from ..protocol import ReviewedRound, Verdict
from ..reports.plots import Bankroll

_ROUNDS_FOR_A_SPREAD = 30


class Habit(NamedTuple):
    """One mistake, as often as it was made."""

    variant: str
    hand: str
    action: Action
    best: Action
    cost: float
    rounds: list[int]
    """One for each time, the newest first."""


class Reckoning:
    """Every amount is in chips."""

    def __init__(self, player: str, newest_first: Iterable[ReviewedRound]) -> None:
        self.player = player
        self.rounds = list(newest_first)
        self.verdicts = [(each, verdict) for each in self.rounds for verdict in each.verdicts]
        self.grades = Counter(verdict.grade for _, verdict in self.verdicts)
        self.net = sum(each.net for each in self.rounds) / CHIP
        self.edge = math.fsum(each.edge for each in self.rounds) / CHIP
        self.ev_lost = self.cost("mistake")
        self.luck = self.net - self.edge + self.ev_lost

    def cost(self, grade: str) -> float:
        costs = (verdict.cost for _, verdict in self.verdicts if verdict.grade == grade)
        return math.fsum(costs) / CHIP

    def habits(self) -> list[Habit]:
        """The costliest first."""
        made: dict[tuple[str, str, Action, Action], list[tuple[int, float]]] = defaultdict(list)
        for each, verdict in self.verdicts:
            if verdict.grade == "mistake":
                key = (each.variant, verdict.hand, verdict.action, verdict.best)
                made[key].append((each.id, verdict.cost / CHIP))
        habits = (
            Habit(*key, sum(cost for _, cost in times), [round_id for round_id, _ in times])
            for key, times in made.items()
        )
        return sorted(habits, key=lambda habit: habit.cost, reverse=True)

    def bankroll(self) -> Bankroll:
        """It is expected to follow the edge less the mistakes, so the gap is the luck."""
        rounds = self.rounds[::-1]
        nets = [each.net / CHIP for each in rounds]
        worth = [(each.edge - _mistakes_cost(each)) / CHIP for each in rounds]
        spread = None
        if len(rounds) >= _ROUNDS_FOR_A_SPREAD:
            # These rounds' own variance, which follows the variants and side bets that were played.
            squares = list(accumulate((each.bet**2 for each in rounds), initial=0))
            variance = sum((net - ev) ** 2 for net, ev in zip(nets, worth, strict=True))
            spread = [2 * math.sqrt(variance * square / squares[-1]) for square in squares]
        values, expected = (list(accumulate(steps, initial=0.0)) for steps in (nets, worth))
        return Bankroll(self.player, values, expected, spread)

    def document(self, *, each_decision: bool) -> dict[str, Any]:
        document: dict[str, Any] = {
            "player": self.player,
            "rounds": len(self.rounds),
            "decisions": len(self.verdicts),
            "mistakes": self.grades["mistake"],
            "net": self.net,
            "edge": self.edge,
            "ev_lost": self.ev_lost,
            "luck": self.luck,
            "grades": dict(self.grades),
            "costliest": [habit._asdict() for habit in self.habits()],
        }
        if each_decision:
            document["verdicts"] = [_in_chips(each.id, verdict) for each, verdict in self.verdicts]
        return document


def _mistakes_cost(reviewed: ReviewedRound) -> float:
    return sum(verdict.cost for verdict in reviewed.verdicts if verdict.grade == "mistake")


def _in_chips(round_id: int, verdict: Verdict) -> dict[str, Any]:
    return {"round": round_id, **asdict(verdict), "cost": verdict.cost / CHIP}
