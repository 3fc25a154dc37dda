"""What every drill does: it asks, marks and remembers, in values that any client can show."""

from abc import ABC, abstractmethod
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ...engine import Action, Turn
from ...protocol import Attempt, Mark, Question, Spot
from ..progress import Learner

Given: TypeAlias = Action | float | None
"""With no answer, the learner is told and has missed."""


class Asked(NamedTuple):
    """A question, and what the learner is not shown of it."""

    question: Question
    skill: str
    number: float = 0
    """The right answer, or for a departure the count."""
    also: tuple[float, ...] = ()
    """Other right answers."""
    within: float = 0
    working: str = ""
    spot: Spot | None = None
    turn: Turn | None = None
    """With no suits."""
    hand: str = ""


class Drill(ABC):
    def __init__(self, learner: Learner, variant: str = "", count: str = "") -> None:
        self.learner, self._variant, self._count = learner, variant, count
        self.about: list[str] = []

    @abstractmethod
    def ask(self) -> Asked | None:
        """None when nothing is left."""

    def mark(self, asked: Asked, given: Given, seconds: float = 0) -> Mark:
        """Changes nothing. `seconds` is how long the learner took to turn the cards."""
        if isinstance(given, Action) or given is None:
            return Mark(False, asked.working)
        right = abs(given - asked.number) <= asked.within or given in asked.also
        return Mark(right, asked.working)

    def remember(self, asked: Asked, mark: Mark, at: int, seconds: float = 0) -> Attempt:
        """Returns what is to be stored."""
        question, where = asked.question, (self._variant, self._count)
        attempt = Attempt(at, asked.skill, int(mark.right), 1, *where, asked.hand)
        if question.again or not mark.right:
            attempt = replace(attempt, spot=asked.spot)
        if question.at_once:
            each = question.pace / question.at_once or seconds / len(question.cards)
            attempt = replace(attempt, seconds=round(each, 4))
        self.learner.add(attempt)
        return attempt
