import pytest

from upcard import Rules
from upcard.engine.cards import parse_cards
from upcard.strategy.counting import bet_units, count, count_at, drift, tag, whole_count


def test_low_cards_count_up_and_tens_and_aces_down():
    assert list(map(tag, parse_cards("A 2 6 7 9 10 K"))) == [-1, 1, 1, 0, 0, -1, -1]


def test_the_true_count_is_the_running_count_for_each_deck_unseen():
    found = count_at(Rules(), running=8, cards_seen=4 * 52)
    assert (found.decks_unseen, found.true, found.units) == (2, 4, 6)


@pytest.mark.parametrize(("variant", "by"), [("classic", 0), ("spanish", 4), ("quad-down", 4)])
def test_whole_decks_gone_leave_the_true_count_at_zero(variant, by):
    rules = Rules.load(variant)
    found = count(rules, rules.deck * 3)
    assert (drift(rules), found.running, found.true) == (by, 3 * by, 0)


def test_nothing_seen_tells_anything_of_an_infinite_deck():
    assert count(Rules(decks="infinite"), parse_cards("2 3 4 5")).true == 0


def test_the_bet_rises_with_each_whole_point_up_to_its_limit():
    assert list(map(bet_units, (-5, 1.99, 2, 3.5, 7, 30))) == [1, 1, 2, 4, 12, 12]


def test_a_stripped_shoe_is_measured_in_its_own_decks():
    assert count_at(Rules(decks=6, removed_ranks=["10"]), 0, 2 * 48).decks_unseen == 4


def test_a_whole_count_is_rounded_down_and_kept_within_its_ends():
    wholes = [whole_count(Rules(), running, 4 * 52) for running in (-40, -3, -1, 0, 1, 3, 40)]
    assert wholes == [-10, -2, -1, 0, 0, 1, 10]
