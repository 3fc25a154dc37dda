"""The exact model's inner loops. They know no rule: all that a variant says is in their tables.

Cards are counted by value, with the ace at index 0. An EV here is a *worth*: the expected net with
the rounds that a peek would have ended counted as nothing. That is what obeys the ordinary
recursion when the hole card is thought of as dealt last.
"""

from typing import NamedTuple

import numpy as np

from ..compiling import kernel
from .dealing import (
    NONE,
    Codes,
    Dealer,
    Flags,
    Floats,
    Ints,
    Memo,
    code_of,
    finish_dealer,
    note,
    recall,
)

_VALUES = 10


class Hands(NamedTuple):
    """Every unbusted hand, by number."""

    cards: Ints
    """[hand, value]: how many it holds."""
    children: Ints
    """[hand, value]: the hand with that card added, or NONE if it is bust."""
    shapes: Ints
    """[hand]: its row in `Moves.pays`, shared by the hands that the rules treat alike."""
    counts: Ints
    """[hand]: how many cards in all."""
    codes: Codes
    """[hand]: its cards as one number, as a `Memo` has a shoe's."""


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
    memo: Memo,
) -> tuple[Ints, Floats, Floats, Flags]:
    """Solves `root` and each hand that can come of it by the moves `allowed[hand, move]`.

    `shoe` still holds the root's cards. Returns each hand's row or NONE; by row, the chances of the
    dealer's endings, if the hand may end, and each move's worth; and the best moves, in the form of
    `allowed`.
    """
    found, rows, standing = _descendants(root, shoe, removal, allowed, hands, moves)
    endings = np.zeros((len(found), moves.pays.shape[2]))
    whole = code_of(shoe)
    new = recall(memo, whole, removal, hands.codes, found, standing, endings)
    finish_dealer(shoe, removal, hands.cards, found, new, dealer, endings)
    note(memo, whole, removal, hands.codes, found, new, endings)
    worths, chosen = _choose(found, rows, shoe, removal, endings, allowed, hands, moves, dealer)
    return rows, endings, worths, chosen


@kernel
def _descendants(
    root: int, shoe: Floats, removal: float, allowed: Flags, hands: Hands, moves: Moves
) -> tuple[Ints, Ints, Ints]:
    """The hands within reach, shortest first; each hand's row; and the rows that may end."""
    found, standing = np.empty(len(allowed), np.int16), np.empty(len(allowed), np.int16)
    rows = np.full(len(allowed), NONE, np.int16)
    found[0], rows[root] = root, 0
    draws_at, children, cards = moves.draws_at, hands.children, hands.cards
    done, size, stands = 0, 1, 0
    while done < size:
        hand, draws, ends = found[done], False, False
        for move in range(len(draws_at)):
            draws |= allowed[hand, move] and draws_at[move] > 0
            ends |= allowed[hand, move] and draws_at[move] == 0
        standing[stands] = done
        done, stands = done + 1, stands + ends
        for value in range(_VALUES if draws else 0):
            child = children[hand, value]
            if child == NONE:
                break
            if rows[child] == NONE and shoe[value] > removal * cards[hand, value]:
                found[size], rows[child] = child, size
                size += 1
    return found[:size], rows, standing[:stands]


@kernel
def _choose(
    found: Ints,
    rows: Ints,
    shoe: Floats,
    removal: float,
    endings: Floats,
    allowed: Flags,
    hands: Hands,
    moves: Moves,
    dealer: Dealer,
) -> tuple[Floats, Flags]:
    """Prices the moves of the longest hands first, since the shorter ones draw to them."""
    stakes, draws_at, busts, pays, tie = moves
    cards, children, shapes, counts, _ = hands
    worths = np.full((len(found), len(stakes)), -np.inf)
    # The last row, which NONE finds, stands for a hand that the shoe cannot make.
    best = np.full((len(found) + 1, stakes.max() + 1), -np.inf)
    best[NONE] = 0.0
    chosen, full, natural = np.zeros(allowed.shape, np.bool_), shoe.sum(), dealer.natural
    for row in range(len(found) - 1, -1, -1):
        hand = found[row]
        for move in range(len(stakes)):
            if not allowed[hand, move]:
                continue
            worth, stake, then = 0.0, stakes[move], draws_at[move]
            if then:
                size = busting = full - removal * counts[hand]
                for value in range(_VALUES):
                    child = children[hand, value]
                    if child == NONE:
                        break
                    left = shoe[value] - removal * cards[hand, value]
                    worth += left * best[rows[child], then]
                    busting -= left
                both = 0.0  # The chance of a bust and a dealer natural.
                if natural != NONE:
                    left = shoe[natural] - removal * cards[hand, natural]
                    taken = removal * (children[hand, natural] == NONE)
                    both = left * (busting - taken) / max(size * (size - removal), 1.0)
                worth = (worth + busting * busts[move, 0]) / max(size, 1.0)
                worth += both * (busts[move, 1] * (not dealer.peeked) - busts[move, 0])
            else:
                for ending in range(endings.shape[1]):
                    worth += endings[row, ending] * pays[shapes[hand], move, ending]
            worths[row, move] = worth
            if worth > best[row, stake] + tie:
                best[row, stake] = worth
                for other in range(move + 1):
                    if stakes[other] == stake:
                        chosen[hand, other] = other == move
    return worths, chosen
