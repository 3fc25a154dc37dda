from dealing import dealt_table

from upcard.engine import events as ev
from upcard.engine.cards import parse_cards
from upcard.engine.seen import Seen, seen_at


def test_a_reshuffle_forgets_the_discards_and_keeps_the_cards_on_the_table():
    seen = Seen(enumerate(parse_cards("2S 3S 4S 5S")))
    assert seen.apply(ev.Reshuffled(3))
    assert seen == {3: "5S"}


def test_the_cards_seen_at_a_turn_leave_out_its_hand_and_the_up_card():
    table = dealt_table("2S 3S 4S 5S 6S 7S", bets=(10, 10))
    assert seen_at(table.turn(1), (), table.round.events) == ["3S", "6S"]
