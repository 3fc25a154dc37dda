from msgspec.structs import replace

from upcard.engine.cards import parse_cards
from upcard.engine.events import Acted, InTurn, Sat
from upcard.engine.play.what_if import play_round
from upcard.engine.rules import Rules
from upcard.engine.rules.actions import Action
from upcard.reports.narration import Narrator, narrate


def played(cards, actions="", variant="classic", bets=(1000,), sides=None):
    chosen = [Action(word) for word in actions.split()]
    return play_round(Rules.load(variant), parse_cards(cards), bets, sides or {}, chosen)


def told(events, **options):
    return [line.plain for line in narrate(events, **options)]


def test_a_split_round_is_told_hand_by_hand():
    events = played("8S 6D 8H 10C 3C KS 9D 7H", "split double stand", sides={"perfect_pairs": 500})
    assert told(events) == [
        "Round 1",
        "Seat 1 bets 10, 5 on Perfect Pairs.",
        "The dealer shows 6♦.",
        "Seat 1 has 8♠ 8♥ (16).",
        "Seat 1 splits.",
        "Seat 1 (hand 1) has 8♠ 3♣ (11).",
        "Seat 1 (hand 1) doubles to 20: 8♠ 3♣ K♠ (21).",
        "Seat 1 (hand 2) has 8♥ 9♦ (17).",
        "Seat 1 (hand 2) stands on 17.",
        "The dealer turns 10♣: 6♦ 10♣ (16).",
        "The dealer draws 7♥: 6♦ 10♣ 7♥ (23, bust).",
        "Seat 1 (hand 1) wins 20.",
        "Seat 1 (hand 2) wins 10.",
        "Seat 1 wins 30 on Perfect Pairs (mixed).",
    ]


def test_the_viewer_is_addressed_as_you():
    narrator = Narrator(me="Seat 1")
    lines = [line.plain for e in played("A A K K", "insure") for line in narrator.tell(e)]
    assert lines[3:5] == ["You have A K (blackjack).", "You insure for 5."]
    assert lines[-2:] == ["You push.", "You win 10 on insurance."]


def test_21_after_a_redraw_is_not_called_blackjack():
    assert "Seat 1 has A K (21)." in told(played("10 9 6 9 A K", "redraw", "redraw"))


def test_a_record_says_who_chose_each_action_and_when():
    events = played("10 9 7 9", "stand")
    timed_out = [
        replace(e, source="timer", after=30_000) if isinstance(e, Acted) else e for e in events
    ]
    assert "Seat 1 stands on 17 [by the player, at 0.0 s]." in told(events, record=True)
    assert "Seat 1 stands on 17 [by the timer, at 30.0 s]." in told(timed_out, record=True)
    assert "Seat 1 stands on 17 (by the timer)." in told(timed_out)


def test_ascii_keeps_the_suits_as_letters():
    assert "Seat 1 has 10H 7S (17)." in told(played("10H 9 7S 9", "stand"), ascii_only=True)


def test_a_switch_is_told_with_the_hands_that_it_makes():
    assert told(played("A 9 7 9 K K", "switch stand", "switch"))[1:6] == [
        "Seat 1 bets 10 on each of two hands.",
        "The dealer shows 7.",
        "Seat 1 (hand 1) has A 9 (soft 20).",
        "Seat 1 (hand 2) has 9 K (19).",
        "Seat 1 switches: A K (21) and 9 9 (18).",
    ]


def test_insurance_and_keeping_are_the_seats_and_not_one_hands():
    lines = told(played("8 A A 8 K 7 K K", "insure keep split stand stand", "switch"))
    assert lines[4:8] == [
        "Seat 1 (hand 2) has A K (blackjack).",
        "Seat 1 insures for 10.",
        "The dealer peeks: no blackjack.",
        "Seat 1 keeps the hands as dealt.",
    ]


def test_it_is_told_whose_chips_a_stake_is():
    lines = told(played("8 9 8 K 3 2 A 2", "split double double", "free-bet"))
    assert [line for line in lines if "house" in line] == [
        "Seat 1 splits for free (the house puts up 10).",
        "Seat 1 (hand 1) doubles to 20 for free (the house puts up 10): 8 3 2 (13).",
        "Seat 1 (hand 2) doubles to 20 (10 of it the house's): 8 A 2 (21).",
    ]


def test_a_free_hand_that_busts_is_no_push():
    lines = told(played("8 9 8 K K 8 K", "split stand hit", "free-bet"))
    assert lines[-1] == "Seat 1 (hand 2) loses nothing (bust)."


def test_a_second_double_is_a_redouble():
    lines = told(played("2 9 3 9 4 K", "double double stand", "spanish-redouble"))
    assert lines[4:6] == [
        "Seat 1 doubles to 20: 2 3 4 (9).",
        "Seat 1 redoubles to 40: 2 3 4 K (19).",
    ]


def test_only_an_exposed_dealer_shows_a_second_card():
    assert "The dealer also shows 7: K 7 (17)." in told(
        played("9 K 9 7", "stand", "double-exposure")
    )
    assert "The dealer draws 7: K 7 (17)." in told(played("9 K 9 7", "stand", "european"))


def test_a_buster_is_told_by_its_cards():
    lines = told(played("9 K 9 6 K", "stand", "live-dealer", sides={"buster": 500}))
    assert lines[-1] == "Seat 1 wins 10 on Buster (3 cards)."


def test_a_tournaments_order_takes_one_line():
    calls = InTurn((2, 1), 3, 2), InTurn((1, 2), 1, 1), InTurn((1, 2), 1, 1, playoff=True)
    assert told([Sat(1, "Ann", 0), Sat(2, "Bob", 0), *calls])[2:] == [
        "3 rounds left, for the top 2 places. Bob bets first.",
        "Last round, for first place. Ann bets first.",
        "A play-off on fresh stacks, for the higher place. Ann bets first.",
    ]
