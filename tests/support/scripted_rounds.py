"""A database of rounds whose cards and choices are given, so that their costs are known."""

from recorded_play import open_casino

from upcard import Action, Rules
from upcard.engine.cards import parse_cards
from upcard.engine.play.shoe import Shoe


class _Script:
    """Stands in for the casino's dice: it bets no side bet, and makes the choices given."""

    def __init__(self, rng):
        self.randbytes, self.actions = rng.randbytes, []

    def random(self):
        return 1

    def choice(self, _):
        return Action(self.actions.pop(0))


def record(path, *rounds, players=("Ann",), rules=None):
    """Each round is its cards, its actions, and optionally their source. Bets are 5 chips.

    The rounds come from one shoe, which holds just their cards.
    """
    with open_casino(path) as casino:
        casino.rng = _Script(casino.rng)
        table = casino.table("t", *players, rules=rules or Rules.load())
        table._shuffle()
        table.cards = Shoe(parse_cards(" ".join(each[0] for each in rounds)), cut=1000)
        for _, actions, *source in rounds:
            casino.rng.actions = actions.split()
            table.play(1, *source)
            assert not casino.rng.actions
    return path
