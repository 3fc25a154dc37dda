"""Runs the kernels on one shoe, and refuses a shoe that could run out."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...engine.rules import Rules
from ...engine.rules.actions import Action, dealer_draws
from ...engine.rules.holding import Holding
from ..endings import split_start
from ..unseen import Unseen, shoe_too_small
from . import kernels
from .hands import HANDS, HARD_TOTALS
from .kernels import NONE, Flags, Floats, Ints
from .tables import Play, derive_dealer, derive_play

DEALER_NEEDS = 17
"""With this many points, aces as 1, the dealer's hand is finished."""


class Sweep(NamedTuple):
    """A hand and all that can come of it, solved. `kernels.sweep` describes the arrays."""

    play: Play
    rows: Ints
    endings: Floats
    worths: Floats
    chosen: Flags

    def reaches(self, hand: int) -> bool:
        return self.rows[hand] != NONE

    def worth(self, hand: int, action: Action, bets: int = 1) -> float:
        return self.worths.item(self.rows.item(hand), self.play.columns[bets, action])

    def best_worth(self, hand: int) -> float:
        """Of the hand unraised."""
        worths: list[float] = self.worths[self.rows[hand]].tolist()
        return max(worths[move] for (bets, _), move in self.play.columns.items() if bets == 1)

    def drawing(self, allowed: Flags) -> Flags:
        """By hand, whether it was reached and takes a card by one of these moves."""
        return (self.rows != NONE) & allowed[:, self.play.moves.draws_at > 0].any(axis=1)


class Sweeper:
    """A variant's tables, each derived when it is first needed."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._play = cache(self._play)
        self.dealer = cache(self.dealer)

    def sweep(
        self, up: int, shoe: Unseen, start: Holding, root: int, follow: Flags | None = None
    ) -> Sweep:
        """`shoe` holds the root's cards. With `follow`, the hand makes just those moves."""
        play = self._play(split_start(start.split) if start.split else start)
        allowed = play.allowed if follow is None else follow
        counts, removal = np.array(shoe.counts, np.float64), float(shoe.removal)
        solved = kernels.sweep(root, counts, removal, allowed, HANDS, play.moves, self.dealer(up))
        sweep = Sweep(play, *solved)
        if shoe.removal and shoe.points < 21 + DEALER_NEEDS:
            self._check_it_lasts(up, shoe, sweep, allowed)
        return sweep

    def dealer(self, up: int) -> kernels.Dealer:
        return derive_dealer(self.rules, up)

    def _play(self, start: Holding) -> Play:
        return derive_play(self.rules, start)

    def _check_it_lasts(self, up: int, shoe: Unseen, sweep: Sweep, allowed: Flags) -> None:
        drawing = sweep.drawing(allowed)
        tight = (sweep.rows != NONE) & (shoe.points - HARD_TOTALS < DEALER_NEEDS)
        for hand in np.flatnonzero(tight):
            left = np.repeat(np.arange(1, 11), shoe.counts - HANDS.cards[hand]).tolist()
            # Even after a bust, the dealer has a second card.
            if (drawing[hand] and len(left) < 2) or self._exhausts(Holding().plus(up), left):
                raise shoe_too_small()

    def _exhausts(self, dealer: Holding, left: list[int]) -> bool:
        """Whether in some order the dealer takes all of these cards, and needs another."""
        if not dealer_draws(self.rules, dealer):
            return False
        return not left or any(
            self._exhausts(dealer.plus(left[place]), left[:place] + left[place + 1 :])
            for place in map(left.index, set(left))
        )
