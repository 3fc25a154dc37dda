import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from random_rules import random_rules

from upcard import Rules
from upcard.engine.rules import built_in_variants
from upcard.engine.rules.side_bets import SIDE_BETS, settle_side_bet
from upcard.solver.side_bets import insurance_odds, side_bet_odds


def chances_by_every_deal(rules, name):
    copies, removal = (1, 0) if rules.decks == "infinite" else (rules.decks, 1)
    ways = Counter()
    for a, b, up in product(rules.deck, repeat=3):
        lines, _ = settle_side_bet(name, rules.side_bets[name], a, b, up)
        ways[lines] += (copies - removal * (b == a)) * (copies - removal * [a, b].count(up))
    return {lines: Fraction(n, ways.total()) for lines, n in ways.items() if lines and n}


@pytest.mark.parametrize(
    ("name", "decks"), list(zip(SIDE_BETS, [2, 3, 1, "infinite", 6], strict=True))
)
def test_the_shortcut_by_symmetry_agrees_with_every_deal(name, decks):
    rng = random.Random(name)
    pays = {line: rng.randint(1, 50) for line in SIDE_BETS[name].lines}
    rules = random_rules(rng, decks=decks, removed_ranks=[2, 4, 9, 10], side_bets={name: pays})
    found = {win.lines: win.chance for win in side_bet_odds(rules, name).wins if win.chance}
    assert found == chances_by_every_deal(rules, name)


def test_perfect_pairs_on_six_decks_is_as_counted_on_paper():
    odds = side_bet_odds(Rules.load(), "perfect_pairs")
    assert [win.chance * 311 for win in odds.wins] == [5, 6, 12]
    assert odds.returns == Fraction(5 * 26 + 6 * 13 + 12 * 7, 311)


def test_a_line_that_one_deck_cannot_make_is_listed_with_no_chance():
    best = side_bet_odds(Rules.load(decks=1), "perfect_pairs").wins[0]
    assert (best.lines, best.chance) == (("perfect",), 0)


def test_no_built_in_side_bet_favours_the_player():
    every = map(Rules.load, built_in_variants())
    returns = [side_bet_odds(rules, name).returns for rules in every for name in rules.side_bets]
    assert 0.9 < min(returns) <= max(returns) < 1


@pytest.mark.parametrize(
    ("changes", "chance"),
    [
        ({}, Fraction(96, 311)),
        ({"decks": "infinite"}, Fraction(4, 13)),
        ({"decks": 1, "removed_ranks": ["10"]}, Fraction(12, 47)),
    ],
)
def test_insurance_returns_three_times_the_chance_of_a_ten_under_the_ace(changes, chance):
    assert insurance_odds(Rules(**changes)).returns == 3 * chance


@pytest.mark.parametrize("changes", [{"insurance": False}, {"removed_ranks": ["A"]}])
def test_insurance_that_is_never_offered_has_no_odds(changes):
    assert insurance_odds(Rules(**changes)) is None
