import pytest

from upcard import Rules
from upcard.reports.odds import odds_document, odds_of, side_bet_warnings


def any_pair_pays(pays):
    """On an infinite deck, two cards are a pair one time in 13."""
    return Rules(decks="infinite", side_bets={"perfect_pairs": {"mixed": pays}})


@pytest.mark.parametrize(("pays", "warnings"), [(11, 0), (12, 0), (13, 1)])
def test_a_side_bet_is_warned_of_as_soon_as_it_is_better_than_fair(pays, warnings):
    assert len(side_bet_warnings(any_pair_pays(pays))) == warnings


def test_a_losing_side_bet_has_a_negative_ev():
    bet = odds_document(odds_of(any_pair_pays(11), "infinite"))["side_bets"]["perfect_pairs"]
    assert (bet["return"], bet["ev"]) == ("12/13", pytest.approx(-1 / 13))
