"""What `actions` says under one set of rules, kept in tables: every card dealt leads to a question.

They are dicts within dicts, since `functools.cache` takes three times as long to find a tuple.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeAlias, TypeVar

from .actions import Action, Effect, effect_of, free_actions, legal_actions
from .holding import Holding
from .rules import Rules

K = TypeVar("K")
V = TypeVar("V")

Actions: TypeAlias = tuple[Action, ...]


class _Table(dict[K, V]):
    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self._work_out(key))


DRAWN = [_Table(partial(Holding.plus, points=points)) for points in range(11)]
"""By a card's points, what it makes of each hand."""


class Rulings:
    def __init__(self, rules: Rules) -> None:
        def choices(shown: Holding, hands: int, hand: Holding) -> tuple[Actions, Actions]:
            legal = legal_actions(rules, hand, hands, shown)
            return legal, free_actions(rules, hand, legal)

        def against(shown: Holding) -> list[dict[Holding, tuple[Actions, Actions]]]:
            return [_Table(partial(choices, shown, n)) for n in range(rules.max_hands + 1)]

        self.choices = _Table(against)
        """By what the dealer shows, the seat's hands and the hand: the legal and the free."""
        self.effects: dict[Action, dict[Holding, Effect]] = {
            action: _Table(partial(effect_of, rules, action=action)) for action in Action
        }


rulings_of = lru_cache(maxsize=64)(Rulings)
