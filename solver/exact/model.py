"""The exact model: the very cards in the hand, against the shoe less the cards known to be gone.

It works in worths, as `kernels` does, and turns them into EVs last.
"""

from collections.abc import Sequence
from functools import cache, cached_property, partial

from msgspec.structs import replace

from ...engine import Action, Card, Holding, Rules, Turn
from ...engine.rules.holding import holding_of, without_cards
from ...refusal import Refusal
from ..endings import NATURAL
from ..progress import Progress, reporting
from ..switching import Beside, Pair, switch_evs, switched_deal
from ..unseen import VALUES, Unseen
from .hands import number_of
from .sweeps import Sweeper
from .worths import Position, Worths, two_cards


class ExactModel:
    def __init__(
        self, rules: Rules, worths: Worths | None = None, seen: Sequence[Card] = ()
    ) -> None:
        """Its return is for a shoe without the cards `seen`, played as `worths` plays."""
        self._rules, self._seen = rules, tuple(seen)
        self._fresh = Unseen.fresh(rules).without(seen)
        self._worths = worths or Worths(Sweeper(rules))
        self._hands_beside = cache(self._hands_beside)

    def evs(self, turn: Turn, seen: Sequence[Card] | None = None) -> dict[Action, float]:
        hand = turn.holding
        sibling = (VALUES[hand.split - 1],) if hand.split else ()
        gone = (*turn.dealer_cards, *turn.discards, *(sibling if seen is None else seen))
        at = Position(turn.dealer, self._fresh.without(gone), gone, _start_of(hand))
        played = self._played_out(at, (*turn.cards, *turn.other))
        if turn.switching:
            worths = self._switch_worths(at, turn, fresh=seen is None)
        else:
            worths = self._hand_worths(at, turn, hand, fresh=seen is None)
        if not played:
            raise Refusal(
                "dealer_natural",
                "Every card left would give the dealer blackjack, so this hand is never played. "
                "Check the cards seen.",
            )
        return {action: worths[action] / played for action in turn.actions}

    def expected_return(self, progress: Progress | None = None) -> float:
        return sum(map(self.return_against, reporting(list(self.dealers), progress)))

    def return_against(self, shown: Holding) -> float:
        """That part of the return which comes of the rounds in which the dealer shows this."""
        starts = self.dealers[shown]
        return sum(chance * (self._deal(at) + self._ended_early(at)) for at, chance in starts)

    def _hand_worths(
        self, at: Position, turn: Turn, hand: Holding, *, fresh: bool
    ) -> dict[Action, float]:
        worths, cards = self._worths, turn.cards
        if turn.other:
            # There are too many such shoes to keep every hand of each.
            at, fresh = at.without(turn.other), False
        sweep = worths.every_hand(at) if fresh else None
        if sweep is None or not sweep.reaches(number_of(cards)):
            sweep = worths.one_hand(at, cards)
        choices = worths.choices(hand, tuple(turn.actions)).items()
        return {action: worths.of(at, sweep, cards, each, turn.hands) for action, each in choices}

    def _switch_worths(self, at: Position, turn: Turn, *, fresh: bool) -> dict[Action, float]:
        up = VALUES[turn.up.points - 1]
        worth = partial(self._fresh_beside, up) if fresh else partial(self._beside, at)
        return switch_evs(turn.cards, turn.other, worth)

    def _beside(self, at: Position, beside: Beside) -> float:
        cards, hand, other = beside
        at = at.without(other)
        return self._worths.best(at, self._worths.one_hand(at, cards), cards, hand)

    def _fresh_beside(self, up: Card, beside: Beside) -> float:
        return self._hands_beside(up, beside.other)[beside.cards, beside.hand.natural]

    def _hands_beside(self, up: Card, other: Pair) -> dict[tuple[Pair, bool], float]:
        """By its cards and whether it is a natural, each hand's worth off a fresh shoe."""
        at = Position(holding_of([up]), self._fresh, ()).without((up, *other))
        sweep, best = self._worths.every_hand(at), self._worths.best
        worths: dict[tuple[Pair, bool], float] = {}
        for cards, _ in two_cards(at.shoe):
            hand = holding_of(cards)
            worths[cards, hand.natural] = best(at, sweep, cards, hand)
            if hand.natural:
                worths[cards, False] = best(at, sweep, cards, replace(hand, switched=True))
        return worths

    @cached_property
    def dealers(self) -> dict[Holding, list[tuple[Position, float]]]:
        """All that the dealer may show, and the chance of each way to show it."""
        fresh, dealers = self._fresh, dict[Holding, list[tuple[Position, float]]]()
        ups = (((up,), fresh.chance(up.points)) for up in VALUES if fresh.chance(up.points))
        for values, chance in two_cards(fresh) if self._rules.dealer_exposed else ups:
            for cards, share in self._worths.bonuses.suits_of_all(values, self._seen):
                at = Position(holding_of(cards), fresh.without(cards), (*cards, *self._seen))
                dealers.setdefault(at.shown, []).append((at, chance * share))
        return dealers

    def _deal(self, at: Position) -> float:
        """The worth of a seat's cards, for each bet."""
        if at.shown.natural:
            return 0.0
        if self._rules.switch:
            up = at.gone[0]
            worth, guide = partial(self._fresh_beside, up), self._worths.switch_guide(up)
            return switched_deal(at.shoe.chance_of, worth, guide)
        return self._worths.deal(at)

    def _played_out(self, at: Position, cards: Sequence[Card]) -> float:
        """The chance that no dealer natural ends the round before it is played."""
        left, dealer = at.shoe.without(cards), self._worths.sweeper.dealer(at.shown)
        return 1 - (left.chance(dealer.natural + 1) if dealer.peeked else at.shown.natural)

    def _ended_early(self, at: Position) -> float:
        """The part of a deal's EV that its worth leaves out."""
        if self._played_out(at, ()) == 1:
            return 0.0
        return sum(
            chance * ended * self._worths.pays(holding_of(cards))[NATURAL]
            for cards, chance in two_cards(at.shoe)
            if (ended := 1 - self._played_out(at, cards))
        )


@cache
def _start_of(hand: Holding) -> Holding:
    """A raised hand that still has a choice paid for its raises."""
    return replace(without_cards(hand), bets=1, risks=hand.risks - 100 * (hand.bets - 1))
