"""Drills judging the decks left from the discard tray."""

from random import Random

from ...engine import Rules
from ...engine.play.shoe import cut_place
from ...protocol import Question
from ...refusal import Refusal
from ...reports.layout import counted
from ..progress import Learner
from .drill import Asked, Drill


class TrayDrill(Drill):
    def __init__(self, learner: Learner, rules: Rules, rng: Random) -> None:
        super().__init__(learner)
        if not rules.shoe_size:
            cause = f"{rules.name} has an infinite deck, so there are no decks to judge."
            raise Refusal("nothing_to_count", f"{cause} Try --variant classic.")
        self._rng, self._size, self._deck = rng, rules.shoe_size, len(rules.deck)
        self._deepest = max(cut_place(rules), self._size * 3 // 4)
        self._decks = self._size // self._deck
        self._within, part = (0.5, "half") if self._decks > 2 else (0.25, "a quarter of")
        self.about = [f"Judge the decks not yet dealt, to within {part} a deck."]

    def ask(self) -> Asked:
        dealt = self._rng.randint(self._deck // 4, self._deepest)
        left = (self._size - dealt) / self._deck
        text = f"The discard tray holds {counted(self._decks, 'deck')} when it is full."
        why = f"It holds {dealt / self._deck:.2f}, so {left:.2f} are left."
        question = Question(text, "Decks left", tray=dealt / self._size)
        return Asked(question, "decks left", left, within=self._within, working=why)
