import pytest

from upcard import Action, Rules
from upcard.engine.cards import parse_cards
from upcard.engine.rules.actions import effect_of
from upcard.engine.rules.holding import holding_of


@pytest.mark.parametrize(
    ("cards", "bets", "action", "then", "staked", "hands"),
    [
        ("10 6", 1, "stand", "ends", 0, [(16, 1, 100)]),
        ("10 6", 1, "hit", "draws", 0, [(16, 1, 100)]),
        ("5 6", 1, "double", "draws", 100, [(11, 2, 200)]),
        ("5 6", 1, "quadruple", "draws", 300, [(11, 4, 400)]),
        ("10 6", 1, "surrender", "ends", 0, [(16, 1, 50)]),
        ("5 6 2", 3, "rescue", "ends", 0, [(13, 3, 100)]),
        ("A A", 1, "split", "begins", 100, [(11, 1, 100)] * 2),
        ("K Q", 1, "split", "begins", 100, [(10, 1, 100)] * 2),
        ("10 6", 1, "redraw", "begins", 0, [(0, 1, 100)]),
        ("10 6", 1, "insure", "ends", 50, [(16, 1, 100)]),
    ],
)
def test_what_an_action_stakes_and_what_each_hand_then_holds_wins_on_and_risks(
    cards, bets, action, then, staked, hands
):
    effect = effect_of(Rules(), holding_of(parse_cards(cards), bets=bets), Action(action))
    assert (effect.ends, effect.draws, effect.staked) == (then == "ends", then == "draws", staked)
    assert [(hand.total, hand.bets, hand.risks) for hand in effect.hands] == hands
