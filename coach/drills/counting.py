"""Drills the Hi-Lo count: the running count of a shoe, the true count, and the bet."""

import math
import re
from collections.abc import Iterator
from functools import partial
from random import Random

from rich.text import Text

from ...engine.cards import Card
from ...engine.play.shoe import cut_place
from ...engine.rules import Rules
from ...refusal import Refusal, quote
from ...reports.layout import note
from ...reports.narration import cards_text
from ...strategy.counting import BET_RAMP, Count, count_at, drift, tag
from ..progress import Score
from .questions import Mark, Question

_FEWEST_CARDS, _MOST_CARDS = 4, 14
_RUNS_BETWEEN_BETS = 3
_TRUE_COUNTS = (-3, 7)


class CountDrill:
    def __init__(
        self, rules: Rules, scores: dict[str, Score], rng: Random, ascii_only: bool
    ) -> None:
        if rules.decks == "infinite":
            cause = f"{rules.name} has an infinite deck, so there is nothing to count."
            raise Refusal("nothing_to_count", f"{cause} Try --variant classic.")
        self._rules = rules
        self._shoe = list(rules.deck * rules.decks)
        self._scores = scores
        self._rng = rng
        self._ascii_only = ascii_only
        self._at_once = _FEWEST_CARDS

    def introduction(self) -> str:
        lines = [
            "Count +1 for each 2 to 6, and -1 for each ten, picture and ace.",
            "The true count is the running count divided by the decks unseen.",
            BET_RAMP,
        ]
        if by := drift(self._rules):
            lines.insert(
                2, f"Here a whole deck counts {by:+}: first take {by:+} off for each dealt."
            )
        return "\n".join(lines)

    def standing(self) -> str:
        scores = ", ".join(f"{skill} {score}" for skill, score in self._scores.items())
        return f"So far: {scores}."

    def questions(self) -> Iterator[Question]:
        running = self._running_counts()
        while True:
            for _ in range(_RUNS_BETWEEN_BETS):
                yield next(running)
            yield from self._true_count_and_bet()

    def _running_counts(self) -> Iterator[Question]:
        # A shoe that is shuffled every round would leave nothing to carry over.
        cut = max(cut_place(self._rules), len(self._shoe) // 2)
        while True:
            self._rng.shuffle(self._shoe)
            dealt = running = 0
            while dealt < cut:
                cards = self._shoe[dealt : dealt + self._at_once]
                lead = "More of the shoe: " if dealt else "A new shoe, so start from 0: "
                shown = Text.assemble(lead, cards_text(cards, self._ascii_only))
                yield Question(shown, Text("Running count"), partial(self._running, running, cards))
                dealt += len(cards)
                running += sum(map(tag, cards))

    def _true_count_and_bet(self) -> Iterator[Question]:
        """Of another shoe, since the one being counted is seldom far from 0."""
        deck, size = len(self._rules.deck), len(self._shoe)
        step = deck // 2 if size > 2 * deck else deck // 4
        seen = self._rng.randrange(step, size * 3 // 4 + 1, step)
        drifted = drift(self._rules) * seen / deck
        running = round(self._rng.uniform(*_TRUE_COUNTS) * (size - seen) / deck + drifted)
        count = count_at(self._rules, running, seen)
        shown = (
            f"Keep your count in mind. In another shoe it is {running:+}, with "
            f"{seen / deck:g} of {size // deck} decks dealt."
        )
        yield Question(Text(shown), Text("True count"), partial(self._true, count, drifted))
        shown = f"That true count is {count.true:+.2f}."
        yield Question(Text(shown), Text("Units to bet"), partial(self._bet, count))

    def _running(self, before: int, cards: list[Card], answer: str) -> Mark:
        running = before + sum(map(tag, cards))
        if not self._record("running count", _number(answer) == running):
            self._at_once = max(_FEWEST_CARDS, self._at_once - 2)
            tags = " ".join(f"{tag(card):+}" if tag(card) else "0" for card in cards)
            return Mark(False, Text(f"It is {running:+}. From {before:+}, the cards count {tags}."))
        self._at_once = min(_MOST_CARDS, self._at_once + 1)
        return Mark(True, Text())

    def _true(self, count: Count, drifted: float, answer: str) -> Mark:
        """Rounding either way will do."""
        right = self._record("true count", abs(_number(answer) - count.true) < 1)
        running = f"({count.running:+} {-drifted:+g})" if drifted else f"{count.running:+}"
        return Mark(right, note(f"{running} / {count.decks_unseen:g} unseen = {count.true:+.2f}"))

    def _bet(self, count: Count, answer: str) -> Mark:
        right = self._record("bet size", _number(answer) == count.units)
        return Mark(right, Text("" if right else f"It is {count.units}. {BET_RAMP}"))

    def _record(self, skill: str, right: bool) -> bool:
        self._scores.setdefault(skill, Score()).add(right)
        return right


def _number(answer: str) -> float:
    """A `?` is never the right one."""
    if answer == "?":
        return math.inf
    typed = answer.replace("\u2212", "-").replace(",", ".").replace(" ", "")
    if not re.fullmatch(r"[+-]?[0-9]{1,6}(\.[0-9]+)?", typed):
        raise Refusal("bad_number", f"{quote(answer)} is not a number. Type one such as 3 or -2.")
    return float(typed)
