import math
from statistics import NormalDist

import numpy as np
import pytest

from upcard import Rules
from upcard.lab.bankrolls import bankrolls
from upcard.lab.outlook import Purse
from upcard.lab.plan import Plan
from upcard.lab.score import Z95, risk_of_ruin, score
from upcard.lab.tally import ROW, Played, Tally
from upcard.solver.solver import solver_for

SHOE = 40
RULES = Rules.load("classic")


def played(**figures):
    """Shoes of 40 rounds for one seat. Amounts are given in chips."""
    rounds = len(figures["net"])
    rows = np.zeros((rounds, 1), ROW)
    for name, values in ({"bet": 1, "stake": 1, "hands": 1} | figures).items():
        rows[name][:, 0] = np.multiply(values, 1 if name in ("hands", "count") else 100)
    return Played.listing(rows.ravel().tolist(), np.diff([*range(0, rounds, SHOE), rounds]))


def tally_of(ours, theirs=None, bot="hilo"):
    plan = Plan(RULES, (bot,), len(ours.places), "1", against="basic" if theirs else None)
    return Tally.of(plan, ours, theirs)


def test_rounds_hands_first_bets_and_stakes_are_kept_apart():
    rounds = played(
        bet=[1, 1, 10], stake=[1, 2, 30], net=[-1, 2, 10], hands=[1, 1, 2], lost=[0, 0, 3]
    )
    (seat,) = score(tally_of(rounds), Purse(100)).seats
    assert (seat.rounds, seat.hands, seat.first_bets, seat.total_stakes) == (3, 4, 12, 33)
    assert (seat.ev, seat.ev_per_round, seat.ev_lost) == pytest.approx((11 / 12, 11 / 3, 3 / 12))
    assert seat.sd_per_round == pytest.approx(np.std([-1, 2, 10], ddof=1))
    assert seat.ev_per_round_error == pytest.approx(seat.sd_per_round / math.sqrt(3))


def test_one_round_has_no_error():
    (seat,) = score(tally_of(played(net=[1])), Purse(100)).seats
    assert (seat.ev, seat.ev_error, seat.sd_per_round) == (1, None, 0)


def test_the_error_matches_the_scatter_of_runs_whose_rounds_share_their_shoes_luck():
    rng, seats = np.random.default_rng(1), []
    for _ in range(300):
        luck = rng.normal(0, 0.5, 200).repeat(SHOE)
        bet = np.where(luck > 0.4, 8, 1)
        seats += score(tally_of(played(bet=bet, net=bet * rng.normal(luck, 1))), Purse(1)).seats
    for figure in ("ev", "ev_per_round"):
        scatter = np.std([getattr(seat, figure) for seat in seats])
        claimed = np.mean([getattr(seat, f"{figure}_error") for seat in seats])
        assert claimed == pytest.approx(scatter, rel=0.12)


def test_a_comparison_cancels_the_luck_that_both_bots_had():
    rng = np.random.default_rng(2)
    luck, own = rng.normal(0, 1, 20_000), rng.normal(0.01, 0.1, 20_000)
    against = score(tally_of(played(net=luck + own), played(net=luck, lost=0.25)), Purse(1)).against
    assert against.ev_difference == pytest.approx(own.mean())
    assert against.ev_lost_difference == -0.25
    assert against.ev_difference_error == pytest.approx(0.1 / math.sqrt(20_000), rel=0.1)


def test_a_counter_is_scored_by_the_count_at_its_bet():
    rounds = played(bet=[1, 4] * 50, net=[-1, 4] * 50, count=[9, 13] * 50)
    (seat,) = score(tally_of(rounds), Purse(10)).seats
    by_count = [(at.true_count, at.rounds, at.average_bet, at.ev) for at in seat.counting.by_count]
    assert by_count == [(-1, 50, 1, -1), (3, 50, 4, 1)]
    assert seat.counting.n0 == pytest.approx((seat.sd_per_round / 1.5) ** 2)
    assert score(tally_of(rounds, bot="basic"), Purse(10)).seats[0].counting is None


def test_risk_of_ruin_is_near_the_gamblers_ruin_for_a_small_edge():
    assert risk_of_ruin(0.02, math.sqrt(1 - 0.02**2), 50) == pytest.approx((49 / 51) ** 50, 1e-3)
    assert risk_of_ruin(-0.001, 1, 10**6) == 1


def test_a_bankroll_ends_on_the_net_whatever_the_blocks():
    nets = np.random.default_rng(3).integers(-2, 3, 50_000)
    tally = Tally(Plan(RULES, ("basic",), len(nets), "1"))
    for block in np.split(nets, [7, 30_001]):
        tally.add(Tally.of(tally.plan, played(net=block)))
    result = score(tally, Purse(1))
    (seat,), (walk,) = result.seats, bankrolls(tally, result)
    assert 200 < len(walk.values) <= 1025 and walk.rounds[-1] == 50_000
    assert walk.values[-1] == seat.net == nets.sum()
    assert walk.expected[-1] == pytest.approx(50_000 * -0.00402864, 1e-5)


def test_a_run_tallied_in_blocks_has_the_errors_of_one_tallied_at_once():
    rng = np.random.default_rng(4)
    nets = rng.integers(-2, 3, 300).repeat(SHOE) + rng.integers(-1, 2, 300 * SHOE)
    whole = tally_of(played(net=nets))
    parts = Tally(whole.plan)
    for block in np.split(nets, 3):
        parts.add(Tally.of(whole.plan, played(net=block)))
    assert score(parts, Purse(1)) == score(whole, Purse(1))


def test_a_run_is_complete_only_once_every_table_has_played():
    tally, complete = Tally(Plan(RULES, ("basic",), 2, "1", tables=2)), []
    for _ in range(2):
        tally.add(Tally.of(tally.plan, played(net=[1, -1])))
        complete.append(score(tally, Purse(1)).complete)
    assert complete == [False, True]


def test_a_rival_is_held_against_the_first_seat_and_in_chips():
    first, second, rival = (played(bet=2, net=[net] * SHOE) for net in (2, 0, -1))
    side_by_side = np.hstack([each.rows[each.places] for each in (first, second)])
    both = Played.listing(side_by_side.ravel().tolist(), first.lengths)
    plan = Plan(RULES, ("basic", "basic"), SHOE, "1", against="mimic")
    against = score(Tally.of(plan, both, rival), Purse(1)).against
    assert (against.rival.seat, against.rival.net) == (1, -SHOE)
    assert (against.ev_difference, against.ev_per_round_difference) == (1.5, 3)


@pytest.mark.parametrize("shoes", [29, 30])
def test_a_difference_has_no_error_until_thirty_stretches(shoes):
    ours, theirs = np.random.default_rng(5).integers(-1, 2, (2, shoes * SHOE))
    against = score(tally_of(played(net=ours), played(net=theirs)), Purse(1)).against
    assert (against.ev_difference_error is None) == (shoes < 30)


def test_a_count_has_the_error_of_its_own_rounds_once_it_has_thirty():
    nets = np.random.default_rng(6).integers(-1, 2, 59)
    (seat,) = score(tally_of(played(net=nets, count=[9] * 29 + [13] * 30)), Purse(1)).seats
    errors = [at.ev_error for at in seat.counting.by_count]
    assert errors == [None, pytest.approx(np.std(nets[29:], ddof=1) / math.sqrt(30))]


def test_a_counters_risk_of_ruin_is_for_its_bankroll_in_chips():
    (seat,) = score(tally_of(played(net=[1] * 510 + [-1] * 490)), Purse(50)).seats
    assert seat.counting.risk_of_ruin == pytest.approx((49 / 51) ** 50, rel=0.01)


def test_the_interval_is_that_of_95_percent():
    assert 2 * NormalDist().cdf(Z95) - 1 == pytest.approx(0.95, abs=1e-4)


def test_a_bankroll_is_expected_to_lose_what_is_given_up_and_a_counters_to_follow_its_own_ev():
    def walk(bot):
        tally = tally_of(played(net=[3, -1] * 50, lost=0.25), bot=bot)
        return next(bankrolls(tally, score(tally, Purse(1))))

    edge = solver_for(RULES).expected_return()
    assert walk("mimic").expected[-1] == pytest.approx(100 * (edge - 0.25))
    assert walk("hilo").expected[-1] == pytest.approx(100)
    assert walk("mimic").spread[-1] == pytest.approx(2 * 10 * np.std([3, -1] * 50, ddof=1))


@pytest.mark.parametrize("most", [3, 40])
def test_the_distribution_is_in_first_bets_and_a_round_sat_out_nets_nothing(most):
    rounds = played(bet=[1, 10, 5, 0, 2], net=[-1, -10, 6, 0, 2 * most])
    (seat,) = score(tally_of(rounds), Purse(1)).seats
    shares = {each.net: each.share for each in seat.distribution}
    assert shares == {-1: 0.4, 0: 0.2, 1.2: 0.2, most: 0.2} and seat.sat_out == 1
