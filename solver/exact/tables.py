"""Asks the engine what is legal and what is paid, and lays its answers out for the kernels."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from ...engine.rules import Rules
from ...engine.rules.actions import (
    HIT,
    RAISES,
    REDRAW,
    SPLIT,
    STAND,
    Action,
    dealer_draws,
    dealer_peeks,
    legal_actions,
)
from ...engine.rules.holding import Holding
from ..advice import TIE
from ..endings import BUST, ENDINGS, ending_of, pays
from .hands import HANDS, SHAPES
from .kernels import NONE, Dealer, Flags, Moves

_Orders: TypeAlias = dict[tuple[tuple[int, ...], Holding], int]
"""By the points that the dealer has drawn and the hand they make, the orders that lead there."""


class Play(NamedTuple):
    """How a hand may be played until it ends. Splits and redraws begin new hands instead."""

    columns: dict[tuple[int, Action], int]
    """Each move's number, by the stake and the action."""
    moves: Moves
    allowed: Flags


def derive_play(rules: Rules, start: Holding) -> Play:
    """For the hands that grow from this empty one, which may be split, redrawn or neither."""
    shapes = [replace(shape, split=start.split, redrawn=start.redrawn) for shape in SHAPES]
    legal = [
        (shape, hand, action)
        for shape, hand in enumerate(shapes)
        for action in _actions(rules, hand)
    ]
    stakes = {RAISES[action] for _, _, action in legal if action in RAISES}
    for shape, hand in enumerate(shapes):
        for raised in (replace(hand, bets=bets) for bets in stakes):
            legal += [(shape, raised, action) for action in _actions(rules, raised)]

    used = {(hand.bets, action) for _, hand, action in legal}
    listed = [(bets, action) for bets in (1, *stakes) for action in Action]
    columns = {move: column for column, move in enumerate(filter(used.__contains__, listed))}
    allowed = np.zeros((len(shapes), len(columns)), np.bool_)
    nets = np.zeros((*allowed.shape, len(ENDINGS)))
    for shape, hand, action in legal:
        allowed[shape, columns[hand.bets, action]] = True
        if not _draws_at(action):
            nets[shape, columns[hand.bets, action]] = pays(rules, hand, action)

    draws_at = [_draws_at(action) for _, action in columns]
    busts = [pays(rules, replace(start, total=22, bets=bets))[BUST] for bets in draws_at]
    before = np.array([bets for bets, _ in columns], np.int16)
    moves = Moves(before, np.array(draws_at, np.int16), np.array(busts), nets, TIE)
    return Play(columns, moves, allowed[HANDS.shapes])


def _actions(rules: Rules, hand: Holding) -> list[Action]:
    if hand.count < 2:
        return [HIT] if hand.bets == 1 else []
    actions = legal_actions(rules, hand) or (STAND,)
    return [action for action in actions if action is not SPLIT and action is not REDRAW]


def _draws_at(action: Action) -> int:
    return 1 if action is HIT else RAISES.get(action, 0)


def derive_dealer(rules: Rules, up: int) -> Dealer:
    shown = Holding().plus(up)
    holdings = (Holding(total, soft) for total in range(22) for soft in (False, True))
    draws = frozenset((hand.total, hand.soft) for hand in holdings if dealer_draws(rules, hand))
    # A sixth of the tree is the total of 22, which most variants pay as any other bust.
    *_, against_22, against_more = pays(rules, Holding(20, count=2))
    tree = _dealer_tree(shown, draws, 21 if against_22 == against_more else 22)
    if not dealer_peeks(rules, up):
        return tree
    return tree._replace(peeked=next(v for v in range(10) if shown.plus(v + 1).natural))


@cache
def _dealer_tree(shown: Holding, draws: frozenset[tuple[int, bool]], highest: int) -> Dealer:
    finished = _dealer_hands(shown, draws, highest)
    # Sorting puts each prefix directly before the sets that extend it.
    nodes = sorted({cards[:size] for cards in finished for size in range(1, len(cards) + 1)})
    ends = [finished.get(cards, (0, 0)) for cards in nodes]
    return Dealer(
        depths=np.array([len(cards) - 1 for cards in nodes], np.uint8),
        values=np.array([cards[-1] - 1 for cards in nodes], np.uint8),
        repeats=np.array([cards.count(cards[-1]) - 1 for cards in nodes], np.uint8),
        orders=np.array([orders for orders, _ in ends], np.float64),
        endings=np.array([ending for _, ending in ends], np.uint8),
        peeked=NONE,
    )


def _dealer_hands(
    shown: Holding, draws: frozenset[tuple[int, bool]], highest: int
) -> dict[tuple[int, ...], tuple[int, int]]:
    """The orders and the ending of each set of cards that ends on `highest` or less."""
    finished: dict[tuple[int, ...], tuple[int, int]] = {}
    layer: _Orders = {((), shown): 1}
    while layer:
        longer: _Orders = defaultdict(int)
        for (cards, hand), orders in layer.items():
            if (hand.total, hand.soft) not in draws:
                finished[cards] = orders, ending_of(hand)
                continue
            for points in range(1, 11):
                if (drawn := hand.plus(points)).total <= highest:
                    longer[tuple(sorted((*cards, points), reverse=True)), drawn] += orders
        layer = longer
    return finished
