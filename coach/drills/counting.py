"""Drills a count through a shoe: the running count, the true count, and the bet."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from ...engine import Card
from ...engine.play.shoe import cut_place
from ...protocol import Attempt, Mark, Question
from ...reports.strategies import ROUNDED, drift_words, ramp_words, signed, tags_sentence
from ..counter import Counter
from ..progress import Learner
from .drill import Asked, Drill

RUNNING, TRUE, BET = "running count", "true count", "bet size"

_FEWEST_CARDS, _MOST_CARDS = 4, 14
_RUNS_BETWEEN_BETS = 3
_TRUE_COUNTS = (-3, 7)
"""Of Hi-Lo's size."""


def working(counter: Counter, start: float, cards: Sequence[Card]) -> str:
    tags = [*map(counter.count.tag, cards)]
    each = " ".join(map(signed, tags))
    return f"It is {signed(start + sum(tags))}. From {signed(start)}, the cards count {each}."


class CountDrill(Drill):
    def __init__(self, learner: Learner, counter: Counter, rng: Random) -> None:
        super().__init__(learner, count=counter.count.name)
        self._counter, self._counting, self._rng = counter, counter.counting, rng
        self._deck = len(counter.rules.deck)
        self._shoe = list(counter.rules.deck * int(counter.rules.decks))
        self._at_once = _FEWEST_CARDS
        self._coming = self._questions()
        self.about = [tags_sentence(counter.count), *self._how(), ramp_words(counter.ramp)]

    def ask(self) -> Asked:
        return next(self._coming)

    def remember(self, asked: Asked, mark: Mark, at: int, seconds: float = 0) -> Attempt:
        if asked.skill == RUNNING:
            wanted = self._at_once + (1 if mark.right else -2)
            self._at_once = max(_FEWEST_CARDS, min(_MOST_CARDS, wanted))
        return super().remember(asked, mark, at, seconds)

    def _how(self) -> Iterator[str]:
        if not self._counting.balanced:
            yield "This count is not balanced, so the running count is all that you need."
            return
        yield "The true count is the running count divided by the decks unseen."
        yield from drift_words(self._counting)
        yield f"To bet, round it {ROUNDED[self._counter.count.rounding]}."

    def _questions(self) -> Iterator[Asked]:
        running = self._running_counts()
        while True:
            yield from islice(running, _RUNS_BETWEEN_BETS)
            if self._counting.balanced:
                yield (true := self._true_count())
                text = f"That true count is {true.number:+.2f}."
                yield self._bet(text, int(self._counter.count.rounded(true.number)))
            else:
                changes = self._counter.ramp.changes or [self._counting.start]
                whole = self._rng.randint(min(changes) - 3, max(changes) + 2)
                yield self._bet(f"Keep your count in mind. In another shoe it is {whole:+}.", whole)

    def _running_counts(self) -> Iterator[Asked]:
        # A shoe that is shuffled every round would leave nothing to carry over.
        cut = max(cut_place(self._counter.rules), len(self._shoe) // 2)
        while True:
            self._rng.shuffle(self._shoe)
            dealt, before = 0, self._counting.start
            while dealt < cut:
                cards = tuple(self._shoe[dealt : dealt + self._at_once])
                text = (
                    "More of the shoe:" if dealt else f"A new shoe, so start from {signed(before)}:"
                )
                running = before + sum(map(self._counter.count.tag, cards))
                question = Question(text, "Running count", cards=cards)
                yield Asked(
                    question, RUNNING, running, working=working(self._counter, before, cards)
                )
                dealt, before = dealt + len(cards), running

    def _true_count(self) -> Asked:
        """Of another shoe, since the one being counted is seldom far from 0."""
        deck, size = self._deck, len(self._shoe)
        step = deck // 2 if size > 2 * deck else deck // 4
        seen = self._rng.randrange(step, size * 3 // 4 + 1, step)
        drifted, unseen = self._counting.drift * seen / deck, (size - seen) / deck
        wanted = self._rng.uniform(*_TRUE_COUNTS) * self._counter.count.strength
        running = round(wanted * unseen + drifted)
        true = self._counting.reading(running, seen).true
        dealt = f"{seen / deck:g} of {size // deck} decks dealt"
        text = f"Keep your count in mind. In another shoe it is {running:+}, with {dealt}."
        top = f"({running:+} {-drifted:+g})" if drifted else f"{running:+}"
        # Counters round to the nearest, or down, or drop the fraction. None rounds up.
        rounded, sums = (math.floor(true), math.trunc(true)), f"{top} / {unseen:g} unseen"
        return Asked(
            Question(text, "True count"), TRUE, true, rounded, 0.5, f"{sums} = {true:+.2f}"
        )

    def _bet(self, text: str, whole: int) -> Asked:
        ramp = self._counter.ramp
        why = f"It is {ramp.units(whole)}. {ramp_words(ramp)}"
        return Asked(Question(text, "Units to bet"), BET, ramp.units(whole), working=why)
