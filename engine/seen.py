"""The cards turned face up since the shuffle: what a counter, a bot and the coach go by."""

from collections.abc import Iterable
from contextlib import suppress

from .cards import Card
from .events import Dealt, Reshuffled, ShoeRetired, ShoeStarted, Turn


class Seen(dict[int, Card]):
    """By place, so that a card shown again after a reconnection counts once."""

    GOES_BY = frozenset({Dealt, Reshuffled, ShoeRetired, ShoeStarted})
    """No other kind of event changes it."""

    def apply(self, event: object) -> bool:
        """Returns whether cards went back into the shoe."""
        if type(event) is Dealt:
            self[event.place] = event.card
        elif type(event) is Reshuffled:
            # Only the discards go back: this round's cards are still on the table.
            for place in range(event.cards):
                self.pop(place, None)
            return True
        elif type(event) in (ShoeRetired, ShoeStarted) and self:
            self.clear()
            return True
        return False


def seen_so_far(earlier: Iterable[Card], events: Iterable[object]) -> list[Card]:
    """From the cards of the shoe's earlier rounds, and this one's events."""
    before, now = list(earlier), list[Card]()
    for event in events:
        if type(event) is Dealt:
            now.append(event.card)
        elif type(event) is Reshuffled:
            del before[: event.cards]
    return before + now


def seen_at(turn: Turn, earlier: Iterable[Card], events: Iterable[object] = ()) -> list[Card]:
    """All but the turn's own cards, from those of earlier rounds and this one's events so far."""
    cards = seen_so_far(earlier, events)
    for card in (*turn.cards, *turn.dealer_cards, *turn.discards, *turn.other):
        with suppress(ValueError):
            cards.remove(card)
    return cards
