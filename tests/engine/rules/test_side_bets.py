import pytest

from upcard import Rules
from upcard.engine.cards import parse_cards
from upcard.engine.rules.side_bets import settle_side_bet

PAYS = {
    name: pays
    for variant in ("classic", "vegas-strip", "atlantic-city", "spanish")
    for name, pays in Rules.load(variant).side_bets.items()
}


@pytest.mark.parametrize(
    ("name", "cards", "net"),
    [
        ("perfect_pairs", "8S 8S 2H", 25),
        ("perfect_pairs", "8S 8C 2H", 12),
        ("perfect_pairs", "8 8 2", 6),
        ("perfect_pairs", "KS QS 2H", -1),
        ("three_card", "7S 7S 7S", 100),
        ("three_card", "QH AH KH", 40),
        ("three_card", "2H AS 3H", 10),
        ("three_card", "2H AS KH", -1),
        ("three_card", "9H JS QH", -1),
        ("three_card", "2H 2H 9H", 5),
        ("royal_match", "QD KD 2H", 25),
        ("royal_match", "QD 3D 2H", 2.5),
        ("lucky_lucky", "8D 6D 7D", 100),
        ("lucky_lucky", "7D 7S 7D", 50),
        ("lucky_lucky", "AD AD 9D", 15),
        ("lucky_lucky", "AD KS 8D", 2),
        ("lucky_lucky", "KD KD 2D", -1),
        ("match_dealer", "8S 8H 8S", 13),
        ("match_dealer", "2S 8H 8S", 4),
        ("match_dealer", "KS JS QS", -1),
    ],
)
def test_a_side_bet_pays_its_highest_line(name, cards, net):
    assert settle_side_bet(name, PAYS[name], *parse_cards(cards))[1] == net


def test_a_line_that_is_not_listed_falls_to_the_next():
    assert settle_side_bet("three_card", {"flush": 9}, *parse_cards("QH AH KH")) == (("flush",), 9)


def test_a_lesser_line_is_paid_where_the_table_pays_more_for_it():
    pays = {"straight_flush": 5, "flush": 9}
    assert settle_side_bet("three_card", pays, *parse_cards("QH AH KH")) == (("flush",), 9)
