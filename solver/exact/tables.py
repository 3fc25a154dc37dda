"""Asks the engine what is legal and what is paid, and lays its answers out for the kernels."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from ...engine import Action, Holding, Rules
from ...engine.rules import actions
from ...engine.rules.actions import HIT, STAND, Effect, effect_of
from ...engine.rules.payouts import cards_told_apart
from ..advice import TIE, TIE_ORDER
from ..endings import BUST, ENDINGS, NATURAL, ending_of, pays
from .dealing import NONE, Dealer, Flags
from .hands import DRAWS_TO, HANDS, SHAPES, shortened
from .kernels import Moves

_Orders: TypeAlias = dict[tuple[tuple[int, ...], Holding], int]
"""By the points that the dealer has drawn and the hand they make, the orders that lead there."""

Stake: TypeAlias = tuple[int, int, int]
"""A holding's `bets`, `risks` and `free`."""

Move: TypeAlias = tuple[Stake, Action, Stake | None]
"""An action at a stake, and the stake at which it draws unless it ends the hand."""


class Play(NamedTuple):
    """How a hand may be played until it ends. Splits and redraws begin new hands instead."""

    columns: dict[Move, int]
    moves: Moves
    allowed: Flags
    unraised: list[bool]


def move_of(hand: Holding, action: Action, effect: Effect) -> Move:
    return _stake(hand), action, _stake(effect.hands[0]) if effect.draws else None


def _stake(hand: Holding) -> Stake:
    return hand.bets, hand.risks, hand.free


def derive_play(rules: Rules, paid: Callable[[Holding], list[float]], start: Holding) -> Play:
    """For the hands that grow from this empty one, which may be split, free or redrawn."""
    short = shortened(cards_told_apart(rules))
    legal = list(_legal_moves(rules, start, short))
    stakes = [*dict.fromkeys((None, _stake(start), *(move[2] for _, move, _ in legal)))]
    used = sorted(dict.fromkeys(move for _, move, _ in legal), key=lambda move: TIE_ORDER[move[1]])
    columns = {move: column for column, move in enumerate(used)}
    allowed = np.zeros((len(SHAPES), len(columns)), np.bool_)
    nets = np.zeros((*allowed.shape, len(ENDINGS)))
    busts = np.zeros((len(columns), 2))
    # Whether a hand is soft or a pair, and what was split, bear on its choices and not on its pay.
    plain = {"soft": False, "pair": False, "split": min(start.split, 1)}
    for shape, move, after in legal:
        allowed[shape, columns[move]] = True
        if not move[2]:
            nets[shape, columns[move]] = paid(replace(after, **plain))
    for move, after in {move: after for _, move, after in legal if move[2]}.items():
        busted = pays(rules, replace(after, total=22))
        busts[columns[move]] = busted[BUST], busted[NATURAL]
    before = np.array([stakes.index(stake) for stake, _, _ in used], np.int16)
    then = np.array([stakes.index(stake) for _, _, stake in used], np.int16)
    moves = Moves(before, then, busts, nets[short], TIE)
    return Play(columns, moves, allowed[short][HANDS.shapes], (before == 1).tolist())


def _legal_moves(
    rules: Rules, start: Holding, short: list[int]
) -> Iterator[tuple[int, Move, Holding]]:
    """Each with its hand's shape, and what it makes of the hand. Few shapes are ever raised."""
    hands = [(shape, _stake(start)) for shape in dict.fromkeys(short)]
    met = set(hands)
    for shape, (bets, risks, free) in hands:  # The list grows as it is read.
        bare = SHAPES[shape]
        hand = replace(
            start,
            total=bare.total, soft=bare.soft, count=bare.count, pair=bare.pair,
            bets=bets, risks=risks, free=free,
        )  # fmt: skip
        for action in _actions(rules, hand):
            effect = effect_of(rules, hand, action)
            if effect.ends or effect.draws:
                yield shape, (move := move_of(hand, action, effect)), effect.hands[0]
                if move[2] and move[2] != move[0]:
                    drawn = ((short[each], move[2]) for each in DRAWS_TO[shape])
                    new = [each for each in drawn if each not in met]
                    hands += new
                    met.update(new)


def _actions(rules: Rules, hand: Holding) -> tuple[Action, ...]:
    if hand.count < 2:
        return (HIT,) if hand.bets == 1 else ()
    return actions.legal_actions(rules, hand) or (STAND,)


def derive_dealer(rules: Rules, shown: Holding) -> Dealer:
    holdings = (Holding(total, soft) for total in range(22) for soft in (False, True))
    draws = frozenset(
        (hand.total, hand.soft) for hand in holdings if actions.dealer_draws(rules, hand)
    )
    # A sixth of the tree is the total of 22, which most variants pay as any other bust.
    *_, against_22, against_more = pays(rules, Holding(20, count=2))
    tree = _dealer_tree(shown, draws, 21 if against_22 == against_more else 22)
    return tree._replace(peeked=actions.dealer_peeks(rules, shown))


@cache
def _dealer_tree(shown: Holding, draws: frozenset[tuple[int, bool]], highest: int) -> Dealer:
    finished = _dealer_hands(shown, draws, highest)
    halves = {cards: _halves(cards) for cards in finished}
    # Sorting puts each part after those that it extends.
    parts = sorted({half[:size] for two in halves.values() for half in two for size in range(22)})
    places = {part: place for place, part in enumerate(parts)}
    added = [(places[part[:-1]], part[-1] - 1, part.count(part[-1]) - 1) for part in parts[1:]]
    runs: dict[tuple[int, int], list[tuple[int, ...]]] = defaultdict(list)
    for cards, (_, ending) in sorted(finished.items()):
        runs[len(cards), ending].append(cards)
    sets = [cards for run in runs.values() for cards in run]
    return Dealer(
        parts=np.array([(0, 0, 0), *added], np.uint16),
        sets=np.array([[places[half] for half in halves[cards]] for cards in sets], np.uint16),
        orders=np.array([finished[cards][0] for cards in sets], np.float64),
        runs=np.array([(len(run), *alike) for alike, run in runs.items()], np.uint16),
        longest=max(map(len, sets)),
        natural=next((value for value in range(10) if shown.plus(value + 1).natural), NONE),
        peeked=False,
    )


def _halves(cards: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    high = sum(points > 2 for points in cards)
    return cards[:high], cards[high:]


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
