"""Each bot's running net, beside what was to be expected of it."""

from collections.abc import Iterator

import numpy as np

from ..engine import CHIP
from ..reports.plots import Bankroll
from ..solver.solver import solver_for
from .score import Score, SeatScore, seat_title, with_rival
from .tally import Tally

_CUT_CARD_COST = 0.002
"""About the most that dealing on to a cut card takes from the solver's return."""


def bankrolls(tally: Tally, result: Score) -> Iterator[Bankroll]:
    for seat, steps in zip(with_rival(result), tally.path, strict=True):
        rounds, nets = np.vstack([[0, 0], steps[steps[:, 0] > 0]]).cumsum(axis=0).T
        expected = rounds * _expected_ev(tally, seat) * seat.first_bets / seat.rounds
        spread = 2 * seat.sd_per_round * np.sqrt(rounds)
        lists = (nets / CHIP, expected, spread, rounds.astype(int))
        yield Bankroll(seat_title(result, seat), *(each.tolist() for each in lists))


def _expected_ev(tally: Tally, seat: SeatScore) -> float:
    """The solver's return less what the bot gave up, until the run's own EV is the better guide.

    The solver's return says nothing of a count or of side bets.
    """
    bets_aside = tally.traits[seat.bot].bets_aside
    if seat.counting or bets_aside or (seat.ev_error or 1) < _CUT_CARD_COST / 4:
        return seat.ev
    return solver_for(tally.plan.rules, tally.plan.model).expected_return() - seat.ev_lost
