"""What a learner knows. It is never stored: it follows from their answers and their rounds."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from heapq import merge

import msgspec
from msgspec import Struct

from ..engine.rules.actions import INSURE, SWITCH
from ..protocol import Attempt, ReviewedRound, Spot, Verdict
from ..strategy.sheet import value_of

LATEST_ROUNDS = 5000

GAPS = (3, 8, 20)
"""How many questions pass before a missed hand returns, by its right answers since."""

STRATEGY, DEPARTURES = "strategy", "departures"
"""The skills that are learnt hand by hand."""

TAKEN_IN = "rounds taken in"
"""No skill: the rounds up to this attempt's time are in the attempts before it already."""

UNTIMED = 10**11
"""What was kept without times is given some below this, in 1973."""

_LATELY = 20


class Score(Struct):
    asked: int = 0
    right: int = 0

    def add(self, right: int, asked: int = 1) -> None:
        self.asked += asked
        self.right += min(right, asked)

    def __str__(self) -> str:
        return f"{self.right:,} of {self.asked:,} ({self.right / max(1, self.asked):.0%})"


class Miss(Struct):
    spot: Spot
    right_since: int = 0
    due: int = 0
    """The number of the question from which it is asked again."""


class Lessons(Struct):
    """One variant's hands, by their names in a verdict."""

    score: Score = msgspec.field(default_factory=Score)
    missed: dict[str, Miss] = {}
    """The latest last."""
    met: set[str] = set()

    def miss(self, name: str, spot: Spot, wait: int = GAPS[0]) -> None:
        self.met.add(name)
        self.missed.pop(name, None)
        self.missed[name] = Miss(spot, 0, self.score.asked + wait)

    def recall(self, name: str) -> None:
        """Enough right answers in a row, and a missed hand is learnt."""
        self.met.add(name)
        if miss := self.missed.get(name):
            miss.right_since += 1
            if miss.right_since < len(GAPS):
                miss.due = self.score.asked + GAPS[miss.right_since]
            else:
                del self.missed[name]

    def due(self) -> list[str]:
        """The most lately missed first, so that a backlog does not hold a fresh miss up."""
        due = (name for name in reversed(self.missed) if self.missed[name].due <= self.score.asked)
        return sorted(due, key=lambda name: self.missed[name].due, reverse=True)

    def add(self, attempt: Attempt) -> None:
        self.score.add(attempt.right, attempt.asked)
        hand, spot = attempt.hand, attempt.spot
        # With a right answer, it was missed in a round that is no longer among those read.
        if spot and not (attempt.right and hand in self.met):
            self.miss(hand, spot)
        if hand and attempt.right:
            self.recall(hand)


class Record(Struct):
    """Of one skill."""

    score: Score = msgspec.field(default_factory=Score)
    lately: deque[Attempt] = msgspec.field(default_factory=lambda: deque(maxlen=_LATELY))
    fastest: float = 0

    def add(self, attempt: Attempt) -> None:
        self.score.add(attempt.right, attempt.asked)
        if attempt.asked == 1 and attempt.at > UNTIMED:
            self.lately.append(attempt)
        if attempt.right and attempt.seconds:
            self.fastest = min(attempt.seconds, self.fastest or attempt.seconds)


class Learner:
    def __init__(
        self, attempts: Sequence[Attempt] = (), rounds: Sequence[ReviewedRound] = ()
    ) -> None:
        """The attempts are oldest first, and the rounds newest first."""
        self.lessons = defaultdict[tuple[str, str], Lessons](Lessons)
        """By variant and count. With no count it is the chart, and with one its departures."""
        self.records = defaultdict[tuple[str, str], Record](Record)
        """By skill and count."""
        self.variants: dict[str, None] = {}
        """Those played or drilled, the latest last."""
        taken = max((each.at for each in attempts if each.skill == TAKEN_IN), default=-1)
        fresh = (each for each in reversed(rounds) if each.at > taken)
        for each in merge(fresh, attempts, key=lambda each: each.at):
            if each.variant:
                self.variants[each.variant] = self.variants.pop(each.variant, None)
            if isinstance(each, ReviewedRound):
                self._add_round(each.variant, each.verdicts)
            elif each.skill != TAKEN_IN:
                self.add(each)

    def add(self, attempt: Attempt) -> None:
        self.records[attempt.skill, attempt.count].add(attempt)
        if attempt.skill in (STRATEGY, DEPARTURES):
            self.lessons[attempt.variant, attempt.count].add(attempt)

    def _add_round(self, variant: str, verdicts: Iterable[Verdict]) -> None:
        for verdict in verdicts:
            lessons = self.lessons[variant, verdict.count]
            if verdict.grade == "mistake":
                lessons.miss(verdict.hand, _spot_of(verdict), wait=0)
            elif verdict.grade != "timeout":
                lessons.recall(verdict.hand)


def _spot_of(verdict: Verdict) -> Spot:
    return Spot(
        cards=tuple(map(value_of, verdict.cards)),
        up=value_of(verdict.up),
        # A 1.0.0 server's verdict has no `bets`.
        raised=verdict.hand.startswith("raised"),
        raised_to=max(2, verdict.bets),
        insurance=INSURE in verdict.evs,
        free=bool(verdict.free),
        exposed=verdict.exposed and value_of(verdict.exposed),
        other=tuple(map(value_of, verdict.other)) if SWITCH in verdict.evs else (),
    )
