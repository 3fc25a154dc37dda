from collections import Counter

import pytest

from upcard import Refusal, Rules, Solver
from upcard.engine.cards import parse_cards

ONE_DECK = Rules.load("classic", decks=1)


def all_but(rules, cards):
    """The rest of the shoe, by rank."""
    shoe = Counter(card.rank for card in rules.deck * rules.decks)
    return list((shoe - Counter(card.rank for card in parse_cards(cards))).elements())


@pytest.mark.parametrize(
    ("rules", "cards", "up", "seen", "code", "words"),
    [
        (ONE_DECK, "8", "6", "", "bad_hand", "at least two cards"),
        (ONE_DECK, "8 X", "6", "", "bad_card", "'X' is not a card"),
        (ONE_DECK, "8 8", "6 7", "", "bad_card", "one up card"),
        (ONE_DECK, "8 8", "", "", "bad_card", "one up card"),
        (ONE_DECK, "10 6 9", "6", "", "hand_over", "bust on 25"),
        (ONE_DECK, "A K", "6", "", "hand_over", "blackjack"),
        (ONE_DECK, "A 5 5", "6", "", "hand_over", "stands on 21"),
        (Rules.load("charlie"), "2 2 2 2 3 3", "6", "", "hand_over", "Charlie"),
        (ONE_DECK, "8S 2", "8S", "", "too_many_cards", "copies of 8S: you named 2"),
        (ONE_DECK, "8 8H", "8", "8 8", "too_many_cards", "rank 8: you named 5"),
        (ONE_DECK, "K K", "K", "K K", "too_many_cards", "rank K"),
        (ONE_DECK, "K Q", "J", "10 " * 14, "too_many_cards", "ten-value cards: you named 17"),
        (Rules.load("spanish"), "10H 6", "6", "", "removed_card", "no 10H"),
        (Rules.load("quad-down"), "8 6", "6", "9", "removed_card", "no 9"),
        (Rules(removed_ranks=("10", "J", "Q", "K")), "T 6", "6", "", "removed_card", "no 10"),
    ],
)
@pytest.mark.parametrize("model", ["exact", "infinite"])
def test_a_bad_question_is_refused_with_its_cause(model, rules, cards, up, seen, code, words):
    with pytest.raises(Refusal, match=words) as refused:
        Solver(rules, model).advise(cards, up, seen)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("cards", "up", "left", "code"),
    [
        ("K 6", "5", "", "shoe_too_small"),
        ("K 6", "Q", "J", "shoe_too_small"),
        ("K 6", "2", "2 3 4 5", "shoe_too_small"),
        ("8 8", "6", "8 8 K K Q 9", "shoe_too_small"),
        ("K 6", "A", "Q Q Q J J", "dealer_natural"),
    ],
)
def test_a_shoe_that_cannot_finish_the_round_is_refused(cards, up, left, code):
    with pytest.raises(Refusal) as refused:
        Solver(ONE_DECK).advise(cards, up, all_but(ONE_DECK, f"{cards} {up} {left}"))
    assert refused.value.code == code


def test_the_last_two_cards_are_enough_if_they_must_finish_the_round():
    advice = Solver(ONE_DECK).advise("K 6", "6", all_but(ONE_DECK, "K 6 6 Q Q"))
    assert advice.evs == {"stand": 1, "hit": -1, "double": -2}


def test_a_bare_ten_is_any_ten_value():
    spanish = Solver(Rules.load("spanish"))
    assert spanish.advise("10 6", "T") == spanish.advise("K 6", "Q")
    assert Solver(ONE_DECK).advise("10 6", "10", "10 " * 14).best == "hit"


def test_the_infinite_model_refuses_cards_seen():
    with pytest.raises(Refusal, match="exact model"):
        Solver(ONE_DECK, "infinite").advise("10 6", "10", "5 5")
