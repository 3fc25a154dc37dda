import pytest

from upcard import Card, Refusal
from upcard.engine.cards import parse_cards
from upcard.engine.chips import format_chips
from upcard.engine.rules.holding import Holding


def test_cards_are_read_as_people_type_them():
    cards = parse_cards("AS as,A\u2660  10h, Th q\u2666\ufe0f 7")
    assert cards == ("AS", "AS", "AS", "10H", "10H", "QD", "7")
    assert [card.points for card in cards] == [1, 1, 1, 10, 10, 10, 7]


@pytest.mark.parametrize("text", ["X", "1", "11", "S", "ASS", "0"])
def test_what_is_no_card_is_named(text):
    with pytest.raises(Refusal, match=f"'{text}' is not a card"):
        parse_cards(f"10 {text}")


@pytest.mark.parametrize(
    ("cards", "total", "soft"),
    [("A A", 12, True), ("A 6", 17, True), ("A 6 K", 17, False), ("5 A A 5", 12, False)],
)
def test_an_ace_counts_eleven_while_it_can(cards, total, soft):
    holding = Holding().plus_cards(parse_cards(cards))
    assert (holding.total, holding.soft) == (total, soft)


def test_a_card_knows_its_rank_and_suit():
    assert (Card("10H").rank, Card("10H").suit, Card("K").suit) == ("10", "H", "")


def test_chips_show_hundredths_only_when_there_are_some():
    shown = [format_chips(amount, signed=True) for amount in (125_000, -750, 0)]
    assert shown == ["+1,250", "-7.50", "0"]
