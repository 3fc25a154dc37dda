"""What an agent is asked, and the numbers that it answers with."""

import operator
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ..engine import Action, Turn
from ..refusal import Refusal, quote

ACTIONS = tuple(map(Action, (
    "stand", "hit", "surrender", "rescue", "redraw", "double", "split", "triple", "quadruple",
    "decline", "insure", "keep", "switch",
)))  # fmt: skip
"""By number, in every variant. Any bets come after them. Trained agents rely on this order."""

NUMBERS = {action: number for number, action in enumerate(ACTIONS)}

QUESTIONS = PLAY, INSURANCE, SWITCH, NOTHING, BET = range(5)

Mask: TypeAlias = NDArray[np.int8]


class Ask(Struct, frozen=True, gc=False):
    seat: int
    question: int
    legal: tuple[int, ...]
    """The first takes the place of an illegal answer."""
    turn: Turn | None = None

    @classmethod
    def of(cls, turn: Turn) -> "Ask":
        return cls(turn.seat, *_question(turn.actions), turn)


@cache
def _question(actions: tuple[Action, ...]) -> tuple[int, tuple[int, ...]]:
    question = {Action.DECLINE: INSURANCE, Action.KEEP: SWITCH}.get(actions[0], PLAY)
    return question, tuple(NUMBERS[action] for action in actions)


def mask_of(legal: tuple[int, ...], size: int) -> Mask:
    return _mask(legal, size).copy()


@cache
def _mask(legal: tuple[int, ...], size: int) -> Mask:
    return np.array([number in legal for number in range(size)], np.int8)


def read_action(answer: Any, size: int) -> int:
    """Takes numpy's integers too."""
    try:
        if 0 <= (number := operator.index(answer)) < size:
            return number
    except TypeError:
        pass
    cause = f"An action is a whole number from 0 to {size - 1}, not {quote(answer)}"
    raise Refusal("bad_action", f'{cause}. upcard.envs.ACTIONS.index("hit") gives one.')


def read_bets(bets: Iterable[int] | None) -> tuple[int, ...]:
    """Empty if the bet is not chosen."""
    if bets is None:
        return ()
    try:
        chips = [operator.index(bet) for bet in bets]
    except TypeError:
        chips = []
    if not chips or chips[0] < 1 or chips != sorted(set(chips)):
        cause = f"bets is a rising list of whole chips from 1, not {quote(bets)}"
        raise Refusal("bad_bet", f"{cause}. Try bets=(1, 2, 4, 8).")
    return tuple(chips)
