"""Counting against the clock: cards flashed, and a deck counted down."""

from random import Random

from msgspec.structs import replace

from ...protocol import PACES, Attempt, Mark, Question
from ...reports.strategies import signed, tags_sentence
from ..counter import Counter
from ..progress import Learner
from .counting import working
from .drill import Asked, Drill, Given

_FLASHES = (10, 16)
_FIRST_PACE = 1.0
"""Seconds for each card."""
_FASTER, _SLOWER = 0.9, 1.25
_HELD_BACK = (1, 3)


class FlashDrill(Drill):
    """With no `pace` given, it quickens after a right answer and slows after a wrong one."""

    def __init__(
        self, learner: Learner, counter: Counter, rng: Random, at_once: int, pace: float | None
    ) -> None:
        super().__init__(learner, count=counter.count.name)
        self._counter, self._rng, self._at_once, self._fixed = counter, rng, at_once, bool(pace)
        self._skill = "pairs flashed" if at_once > 1 else "cards flashed"
        lately = learner.records[self._skill, counter.count.name].lately
        self._pace = pace or _in_range(at_once * (lately[-1].seconds if lately else _FIRST_PACE))
        self.about = [tags_sentence(counter.count)]

    def ask(self) -> Asked:
        rules, size = self._counter.rules, self._at_once * self._rng.randint(*_FLASHES)
        shoe = rules.deck * int(rules.decks)
        cards = tuple(self._rng.sample(shoe, min(size, len(shoe))))
        each = "pair" if self._at_once > 1 else "card"
        text = f"Start from 0. Each {each} shows for {self._pace:g} s."
        question = Question(text, "Count", cards=cards, at_once=self._at_once, pace=self._pace)
        total = sum(map(self._counter.count.tag, cards))
        return Asked(question, self._skill, total, working=working(self._counter, 0, cards))

    def remember(self, asked: Asked, mark: Mark, at: int, seconds: float = 0) -> Attempt:
        if not self._fixed:
            self._pace = _in_range(self._pace * (_FASTER if mark.right else _SLOWER))
        return super().remember(asked, mark, at, seconds)


def _in_range(pace: float) -> float:
    return max(PACES[0], min(PACES[1], round(pace, 2)))


class DeckDrill(Drill):
    """A few cards are held back, or the answer would always be the same."""

    def __init__(self, learner: Learner, counter: Counter, rng: Random, at_once: int) -> None:
        super().__init__(learner, count=counter.count.name)
        self._counter, self._rng, self._at_once = counter, rng, at_once
        self._skill = "a deck counted down" + " in pairs" * (at_once > 1)
        self.about = [tags_sentence(counter.count)]

    def ask(self) -> Asked:
        deck, tag = self._counter.rules.deck, self._counter.count.tag
        shuffled, held = self._rng.sample(deck, len(deck)), self._rng.randint(*_HELD_BACK)
        cards, back = tuple(shuffled[held:]), shuffled[:held]
        text = f"Start from 0, and turn the {len(cards)} cards as fast as you can count them."
        total, whole = sum(map(tag, cards)), signed(self._counter.counting.drift)
        left = ", ".join(f"{card.rank} ({signed(tag(card))})" for card in back)
        why = f"It is {signed(total)}. The whole deck counts {whole}. Held back: {left}."
        question = Question(text, "Count", cards=cards, at_once=self._at_once)
        return Asked(question, self._skill, total, working=why)

    def mark(self, asked: Asked, given: Given, seconds: float = 0) -> Mark:
        mark, cards = super().mark(asked, given), len(asked.question.cards)
        if not seconds:
            return mark
        fastest = self.learner.records[self._skill, self._counter.count.name].fastest * cards
        if mark.right and fastest and seconds < fastest:
            best = ", your best yet"
        else:
            best = f", and your best is {fastest:.1f} s" if fastest else ""
        return replace(mark, text=f"{mark.text} You took {seconds:.1f} s{best}.")
