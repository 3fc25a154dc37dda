"""A shoe that a seed decides, and the tally of what has been seen of it."""

from collections.abc import Iterable
from random import Random

from ..engine import Rules
from ..engine.events import Dealt, Reshuffled
from ..engine.play.shoe import Shoe, shuffled_shoe
from ..engine.seen import Seen


class _Words(Random):
    """An iterator that can be copied, as a generator cannot."""

    def __iter__(self) -> "_Words":
        return self

    def __next__(self) -> int:
        return self.getrandbits(32)


class WatchedShoe:
    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._seed, self._seen = rules, seed, Seen()
        self.counts = [0] * 10
        """Of the cards seen, by points, from aces."""
        self.rewind(0)

    def rewind(self, place: int) -> None:
        """Deals the same cards again from there."""
        self.cards: Shoe = shuffled_shoe(self._rules, _Words(self._seed))
        for _ in range(place):
            self.cards.draw()

    def see(self, events: Iterable[object]) -> None:
        for event in events:
            if type(event) is Dealt:
                self._seen.apply(event)
                self.counts[event.card.points - 1] += 1
            elif type(event) is Reshuffled:
                self._seen.apply(event)
                points = [card.points for card in self._seen.values()]
                self.counts = [points.count(value) for value in range(1, 11)]
