from msgspec.structs import replace
from rich.text import Text

from upcard.engine.cards import parse_cards
from upcard.engine.events import Acted
from upcard.engine.play.what_if import play_round
from upcard.engine.rules import Rules
from upcard.engine.rules.actions import Action
from upcard.reports.narration import Narrator, narrate, printable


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


def test_nothing_that_a_terminal_obeys_is_printed():
    assert printable(Text("a\x1b[2J\x9b\u202eé")).plain == "a?[2J??é"
    assert printable(Text("é"), ascii_only=True).plain == "?"
