"""Runs the kernels on one shoe, and refuses a shoe that could run out."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import compress
from operator import mul
from typing import NamedTuple

import numpy as np

from ...engine import Holding, Rules
from ...engine.rules.actions import dealer_draws
from ..endings import alike, pays
from ..unseen import Unseen, shoe_too_small
from . import kernels
from .dealing import NONE, Flags, Floats, Ints
from .hands import HANDS, HARD_TOTALS
from .tables import Move, Play, derive_dealer, derive_play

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

    def worth(self, hand: int, move: Move) -> float:
        return self.worths.item(self.rows.item(hand), self.play.columns[move])

    def paid(self, hand: int, pays: Sequence[float]) -> float:
        """The worth of being paid this against each ending, with the hand's cards gone."""
        return sum(map(mul, self.endings[self.rows.item(hand)].tolist(), pays))

    def best_worth(self, hand: int) -> float:
        """At the stake that it began with."""
        return max(compress(self.worths[self.rows.item(hand)].tolist(), self.play.unraised))

    def drawing(self, allowed: Flags) -> Flags:
        """By hand, whether it was reached and takes a card by one of these moves."""
        return (self.rows != NONE) & allowed[:, self.play.moves.draws_at > 0].any(axis=1)


class Sweeper:
    """A variant's tables, each derived when it is first needed."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.play = cache(partial(derive_play, rules, cache(partial(pays, rules))))
        self.dealer = cache(partial(derive_dealer, rules))

    def resplits(self, shown: Holding, start: Holding) -> bool:
        """Whether a split's hand is split again whenever it may be."""
        return True

    def sweep(
        self, shown: Holding, shoe: Unseen, start: Holding, root: int, follow: Flags | None = None
    ) -> Sweep:
        """`shoe` holds the root's cards. With `follow`, the hand makes just those moves."""
        play = self.play(alike(start))
        allowed = play.allowed if follow is None else follow
        counts, removal = np.array(shoe.counts, np.float64), float(shoe.removal)
        tables = HANDS, play.moves, self.dealer(shown)
        sweep = Sweep(play, *kernels.sweep(root, counts, removal, allowed, *tables))
        if shoe.removal and shoe.points < 21 + DEALER_NEEDS:
            self._check_it_lasts(shown, shoe, sweep, allowed)
        return sweep

    def follow(
        self, shown: Holding, shoe: Unseen, strategy: Sweep, points: int, times: int
    ) -> list[list[float]]:
        """See `kernels.follow`. The shoe is one that cards leave, and it must be known to last."""
        counts = np.array(shoe.counts, np.float64)
        tables = HANDS, strategy.play.moves, self.dealer(shown)
        return kernels.follow(points - 1, times, counts, strategy[1:], *tables).tolist()

    def _check_it_lasts(self, shown: Holding, shoe: Unseen, sweep: Sweep, allowed: Flags) -> None:
        drawing = sweep.drawing(allowed)
        tight = (sweep.rows != NONE) & (shoe.points - HARD_TOTALS < DEALER_NEEDS)
        for hand in np.flatnonzero(tight):
            left = np.repeat(np.arange(1, 11), shoe.counts - HANDS.cards[hand]).tolist()
            # Even after a bust, the dealer has a second card.
            if (drawing[hand] and len(left) + shown.count < 3) or self._exhausts(shown, left):
                raise shoe_too_small()

    def _exhausts(self, dealer: Holding, left: list[int]) -> bool:
        """Whether in some order the dealer takes all of these cards, and needs another."""
        if not dealer_draws(self.rules, dealer):
            return False
        return not left or any(
            self._exhausts(dealer.plus(left[place]), left[:place] + left[place + 1 :])
            for place in map(left.index, set(left))
        )
