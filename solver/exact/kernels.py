"""The exact model's inner loops. They know no rule: all that a variant says is in their tables.

Cards are counted by value, with the ace at index 0. An EV here is a *worth*: the expected net with
the rounds that a peek would have ended counted as nothing. That is what obeys the ordinary
recursion when the hole card is thought of as dealt last.
"""

from typing import Any, NamedTuple

import numpy as np

from ..compiling import kernel
from .dealing import NONE, Dealer, Flags, Floats, Ints, Places, finish_dealer

_ENDINGS = 8


class Hands(NamedTuple):
    """Every unbusted hand, by number."""

    cards: Ints
    """[hand, value]: how many it holds."""
    children: Places
    """[hand, value]: the hand with that card added, or 0 if it is bust."""
    draws: Places
    """[hand]: how many values, from the ace up, would not bust it."""
    shapes: Places
    """[hand]: its row in `Moves.pays`, shared by the hands that the rules treat alike."""
    counts: Ints
    """[hand]: how many cards in all."""


class Moves(NamedTuple):
    """A move is an action at a stake, which is numbered from 1. Their order breaks a tie."""

    stakes: Ints
    """[move]: the stake before it."""
    draws_at: Ints
    """[move]: the stake with which it takes a card, or 0 if it ends the hand."""
    busts: Floats
    """[move, dealer natural]: the net if that card busts."""
    pays: Floats
    """[shape, move, ending]: the net of a move that ends the hand."""
    tie: float
    """How much better a later move must be."""


@kernel
def sweep(
    root: int,
    shoe: Floats,
    removal: float,
    allowed: Flags,
    hands: Hands,
    moves: Moves,
    dealer: Dealer,
) -> tuple[Ints, Floats, Floats, Flags]:
    """Solves `root` and each hand that can come of it by the moves `allowed[hand, move]`.

    `shoe` still holds the root's cards. Returns each hand's row or NONE; by row, the chances of the
    dealer's endings, if the hand may end, and each move's worth; and the best moves, in the form of
    `allowed`.
    """
    found, rows, standing, steps = _descendants(root, shoe, removal, allowed, hands, moves)
    endings = np.zeros((len(found), _ENDINGS))
    finish_dealer(shoe, removal, hands.cards, found, standing, dealer, endings)
    worths, _, picks = _choose(found, rows, steps, shoe, removal, endings, hands, moves, dealer)
    chosen = np.zeros(allowed.shape, np.bool_)
    for step in range(len(steps)):
        row, move = steps[step, 0], steps[step, 1]
        chosen[found[row], move] = picks[row, moves.stakes[move]] == move
    return rows, endings, worths, chosen


@kernel
def follow(
    value: int,
    times: int,
    shoe: Floats,
    solved: tuple[Ints, Floats, Floats, Flags],
    hands: Hands,
    moves: Moves,
    dealer: Dealer,
) -> Floats:
    """Plays one card of a value as it was `solved`, so many `times`, each with one more gone.

    Returns the worth each time of that card, and of a pair of them. A hand that the shoe can no
    longer make gets a worth that means nothing, but no hand draws to it.
    """
    children, (known, before, _, allowed) = hands.children, solved
    root: Any = np.int64(children[0, value])
    found, rows, standing, steps = _descendants(root, shoe, 1.0, allowed, hands, moves)
    new, singles = np.empty_like(standing), np.empty((times, 2))
    for time in range(times):
        shoe[value] -= 1.0
        endings, size = np.zeros((len(found), _ENDINGS)), 0
        for row in standing:
            # The dealer met this shoe last time, against the hand with one more such card.
            met = known[children[found[row], value]]
            if met != NONE and before[met, -1]:
                for ending in range(_ENDINGS):
                    endings[row, ending] = before[met, ending]
            else:
                new[size], size = row, size + 1
        finish_dealer(shoe, 1.0, hands.cards, found, new[:size], dealer, endings)
        _, best, _ = _choose(found, rows, steps, shoe, 1.0, endings, hands, moves, dealer)
        singles[time, 0], singles[time, 1] = best[1, root], best[1, children[root, value]]
        known, before = rows, endings
    return singles


@kernel
def _descendants(
    root: int, shoe: Floats, removal: float, allowed: Flags, hands: Hands, moves: Moves
) -> tuple[Places, Ints, Places, Places]:
    """The hands within reach, in order; each hand's row; the rows that may end; and each step,
    which is a row and a move that it may make.
    """
    found, standing = np.empty(len(allowed), np.uint16), np.empty(len(allowed), np.uint16)
    rows, steps = np.full(len(allowed), NONE, np.int16), np.empty((allowed.size, 2), np.uint16)
    stakes, draws_at, children, cards = moves.stakes, moves.draws_at, hands.children, hands.cards
    # A bit for each stake at which a hand is reached. The root may have any.
    reached = np.zeros(len(allowed), np.int64)
    reached[root], size, stands, taken = -1, 0, 0, 0
    for hand in range(root, len(allowed)):
        if not reached[hand]:
            continue
        leads = 0
        for move in range(len(stakes) - 1, -1, -1):
            may = allowed[hand, move] & reached[hand] >> stakes[move]
            steps[taken, 0], steps[taken, 1] = size, move
            taken, leads = taken + may, leads | may << draws_at[move]
        found[size], rows[hand], standing[stands] = hand, size, size
        size, stands = size + 1, stands + (leads & 1)
        for value in range(hands.draws[hand] if leads > 1 else 0):
            if shoe[value] > removal * cards[hand, value]:
                reached[children[hand, value]] |= leads & ~1
    return found[:size], rows, standing[:stands], steps[:taken]


@kernel
def _choose(
    found: Places,
    rows: Ints,
    steps: Places,
    shoe: Floats,
    removal: float,
    endings: Floats,
    hands: Hands,
    moves: Moves,
    dealer: Dealer,
) -> tuple[Floats, Floats, Ints]:
    """Prices the last steps first, since the earlier ones draw to their hands.

    Returns the worths by row and move; the best of them, by stake and hand; and its move, by row
    and stake.
    """
    stakes, draws_at, busts, pays, tie = moves
    cards, children, draws, shapes, counts = hands
    worths = np.full((len(found), len(stakes)), -np.inf)
    best = np.zeros((stakes.max() + 1, len(rows)))
    picks = np.full((len(found), len(best)), NONE, np.int16)
    full, natural = shoe.sum(), dealer.natural
    for step in range(len(steps) - 1, -1, -1):
        row, move = steps[step, 0], steps[step, 1]
        worth, hand, stake, then = 0.0, found[row], stakes[move], draws_at[move]
        if then:
            size = busting = full - removal * counts[hand]
            for value in range(draws[hand]):
                left = shoe[value] - removal * cards[hand, value]
                worth += left * best[then, children[hand, value]]
                busting -= left
            worth = (worth + busting * busts[move, 0]) / max(size, 1.0)
            if natural != NONE:
                left = shoe[natural] - removal * cards[hand, natural]
                taken = removal * (natural >= draws[hand])
                # The chance of a bust and a dealer natural.
                both = left * (busting - taken) / max(size * (size - removal), 1.0)
                worth += both * (busts[move, 1] * (not dealer.peeked) - busts[move, 0])
        else:
            for ending in range(_ENDINGS):
                worth += endings[row, ending] * pays[shapes[hand], move, ending]
        worths[row, move] = worth
        if picks[row, stake] == NONE or worth > best[stake, hand] + tie:
            best[stake, hand], picks[row, stake] = worth, move
    return worths, best, picks
