"""The hands that the graph is made of, written so that those that play and pay alike are equal."""

from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from ...engine import Card, Holding, Rules, Turn
from ...engine.rules import actions
from ...engine.rules.actions import Effect
from ...engine.rules.holding import holding_of
from ...engine.rules.payouts import early_payout, payout
from ...solver.endings import ENDINGS
from ...solver.questions import turn_for
from ...solver.suits import suited_ranks
from ...solver.unseen import VALUES

_BARE = {card: VALUES[card.points - 1] for card in Card}


@cache
def _bare(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """Of one or two cards whose suits and order no longer matter."""
    return tuple(sorted(_BARE[card] for card in cards))


class Open(NamedTuple):
    """A hand that is still in play."""

    bot: int
    shown: tuple[Card, ...]
    """The dealer's cards that are face up."""
    cards: tuple[Card, ...] = ()
    hands: int = 1
    bets: int = 1
    discards: tuple[Card, ...] = ()
    free: int = 0
    spared: bool = False
    switched: bool = False
    """Kept only until it has two cards: from there it plays like any other."""

    @property
    def holding(self) -> Holding:
        redrawn = bool(self.discards)
        held = holding_of(self.cards, self.hands, self.bets, redrawn, self.free, self.spared)
        return replace(held, switched=True) if self.switched else held

    def turn(self, rules: Rules) -> Turn:
        up, exposed = self.shown[0], self.shown[1] if rules.dealer_exposed else None
        past = self.hands, self.bets, self.discards
        stake: dict[str, Any] = {"free": self.free, "spared": self.spared}
        return turn_for(rules, self.cards, up, *past, exposed=exposed, **stake)

    def staked_as(self, holding: Holding) -> "Open":
        return self._replace(bets=holding.bets, free=holding.free, spared=holding.spared)


class Finished(NamedTuple):
    stake: int
    pays: tuple[int, ...]
    needs_dealer: bool


class Hands:
    """What follows from a hand, under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        suited = suited_ranks(rules)
        self.kind_of = {card: card if card.rank in suited else _BARE[card] for card in rules.deck}
        self._rules = rules
        self.finished = cache(self._finished)

    def child(self, hand: Open, before: Holding, card: Card) -> Open | Finished:
        rules = self._rules
        bot, shown, cards, hands, bets, discards, free, spared, switched = hand
        if len(shown) <= rules.dealer_exposed:
            return Open(bot, tuple(sorted((*shown, card))))
        holding, cards = before.plus(card.points), (*cards, card)
        if holding.count <= 2 and hands == 1:
            if switched and holding.count == 2 and not actions.legal_actions(rules, holding):
                return self.finished(holding)
            switched &= holding.count < 2
            return Open(bot, shown, tuple(sorted(cards)), 1, bets, discards, switched=switched)
        if not actions.legal_actions(rules, holding, hands):
            earns_by_rank = rules.bonus and holding.count == 3 and holding.total == 21
            return self.finished(holding, cards if earns_by_rank else ())
        # Suits no longer matter. A split hand keeps its pair card first.
        bare, kept = [_BARE[each] for each in cards], hands > 1
        cards, hands = (*bare[:kept], *sorted(bare[kept:])), hands if holding.pair else 1 + kept
        return Open(bot, _bare(shown), cards, hands, bets, _bare(discards), free, spared)

    def after(self, hand: Open, effect: Effect) -> list[Open | Finished]:
        """What takes the hand's place."""
        first, more = effect.hands[0], len(effect.hands) - 1
        if effect.ends:
            return [self.finished(first)]
        if not more:
            return [hand._replace(cards=(), discards=hand.cards)]
        kept = _bare(hand.cards[: first.count])
        split = hand._replace(shown=_bare(hand.shown), cards=kept, hands=hand.hands + more)
        return [split.staked_as(each) for each in effect.hands]

    def _finished(self, holding: Holding, cards: tuple[Card, ...] = ()) -> Finished:
        pays = tuple(payout(self._rules, holding, dealer, cards)[1] for dealer in ENDINGS)
        settled = early_payout(self._rules, holding, False)
        return Finished(100 * (holding.bets - holding.free), pays, needs_dealer=not settled)
