"""Asks a policy about every hand that a game can deal, and keeps its answers as a chart."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..engine import Action, Holding, Rules
from ..engine.rules.actions import HIT, STAND, effect_of, legal_actions
from ..engine.rules.holding import holding_of
from ..refusal import Refusal, quote
from ..solver.solver import solver_for
from ..strategy.basic import basic_of
from ..strategy.charts.chart import AFTER, FREE, Cell, Chart
from ..strategy.sheet import ROWS, row_name
from .asking import ACTIONS, NUMBERS, PLAY, Mask, mask_of, read_action
from .observations import totals

Policy: TypeAlias = Callable[[NDArray[np.int64], Mask], Any]
"""From an observation's `hand` and the action mask, to an action's number."""

_NAMES = [f"{table} {row}".strip() for table in ("", FREE, *AFTER.values()) for row in ROWS]


def chart_of(policy: Policy, rules: Rules) -> Chart:
    if not callable(policy):
        cause = f"A policy is a function from a hand and a mask to an action, not {quote(policy)}"
        raise Refusal("bad_options", f"{cause}. Write one that looks in your table.")
    columns = basic_of(solver_for(rules)).columns
    hands = defaultdict[str, list[Holding]](list)
    for hand in _deciding(rules):
        hands[_name(hand)].append(hand)
    rows: dict[str, dict[str, Cell]] = {}
    for name in _NAMES:
        if name in hands:
            # The shortest of a row's hands, as dealt, has every choice that any of them has.
            freest = max(hands[name], key=lambda hand: len(_legal(rules, hand)))
            ask = partial(_cell, policy, rules, freest)
            rows[name] = {column: ask(holding_of(each[0])) for column, each in columns.items()}
        elif name.startswith(("hard", "soft")):
            # No hand is played by it, but a chart file may have no gap.
            rows[name] = dict.fromkeys(columns, Cell((HIT,), (HIT,)))
    return Chart(frozenset(columns), rows, {})


def _deciding(rules: Rules) -> list[Holding]:
    """Every hand that play can lead to, and that has a choice."""
    values = {card.points for card in rules.deck}
    found, drawing = set[Holding](), [Holding()]
    while drawing:
        for hand in set(map(drawing.pop().plus, values)) - found:
            found.add(hand)
            effects = (effect_of(rules, hand, action) for action in _legal(rules, hand))
            after = [each for effect in effects if not effect.ends for each in effect.hands]
            drawing += after if hand.count > 1 else [hand]
    return [hand for hand in found if _legal(rules, hand)]


def _legal(rules: Rules, hand: Holding, *shown: Holding) -> tuple[Action, ...]:
    return legal_actions(rules, hand, 1 + bool(hand.split), *shown) if hand.count > 1 else ()


def _name(hand: Holding) -> str:
    table = AFTER[hand.bets] if hand.bets > 1 else FREE * hand.free
    return f"{table} {row_name(hand)}".strip()


def _cell(policy: Policy, rules: Rules, hand: Holding, dealer: Holding) -> Cell:
    plays = tuple(_choices(policy, hand, dealer, [*_legal(rules, hand, dealer)]))
    return Cell(plays, plays)


def _choices(
    policy: Policy, hand: Holding, dealer: Holding, legal: list[Action]
) -> Iterator[Action]:
    """What it does, and then what it does without that, down to a play that is always allowed."""
    while True:
        mask = mask_of(tuple(NUMBERS[action] for action in legal), len(ACTIONS))
        answer = policy(np.array(totals(hand, dealer, PLAY), np.int64), mask)
        action = ACTIONS[read_action(answer, len(ACTIONS))]
        yield action if action in legal else STAND
        if action in (HIT, STAND) or action not in legal:
            return
        legal.remove(action)
