"""Every hand that a simulated bot has met, as the kernel's nodes.

Nothing here is a rule. The engine says what is legal and what is paid, and the bot itself is asked
for its play, with the very cards in the hand. A node is filled in when a round first reaches it.
"""

from collections import defaultdict
from functools import cache
from itertools import count
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from ...bots.hilo import HiLo
from ...bots.seat import BotSeat
from ...engine import Action, Card, Holding, Model, Rules, Turn
from ...engine.rules import actions
from ...engine.rules.actions import DECLINE, HIT, INSURE, SPLIT, STAND, Effect, effect_of
from ...engine.rules.payouts import early_payout, insurance_payout, payout
from ...solver.endings import ENDINGS
from ...solver.questions import insurance_turn, turn_for
from ...solver.solver import solver_for
from ...solver.suits import suited_ranks
from ...solver.unseen import VALUES
from ...strategy.counting import COUNTS
from ..plan import DEFAULT_MAX_BET, MIN_BET
from . import kernels

_OWN_MOVES = {HIT: kernels.DRAW, SPLIT: kernels.SPLIT, INSURE: kernels.INSURE} | dict.fromkeys(
    (STAND, DECLINE), kernels.STOP
)
_MOVES = _OWN_MOVES | dict(zip((a for a in Action if a not in _OWN_MOVES), count(kernels.SWAP)))

_BARE = {card: VALUES[card.points - 1] for card in Card}


class _Open(NamedTuple):
    """A hand that is still in play."""

    bot: str
    up: Card
    cards: tuple[Card, ...] = ()
    hands: int = 1
    bets: int = 1
    discards: tuple[Card, ...] = ()
    just_raised: bool = False


class _Finished(NamedTuple):
    stake: int
    pays: tuple[int, ...]
    needs_dealer: bool


class Graph:
    def __init__(self, rules: Rules, model: Model) -> None:
        suited = suited_ranks(rules)
        self.kind_of = {card: card if card.rank in suited else _BARE[card] for card in rules.deck}
        self.kinds = list(dict.fromkeys(self.kind_of.values()))
        """The cards that the rules tell apart."""
        self.nodes = _blank_nodes(1 << 15)
        """Replaced as it grows. An older array stays true, and merely has more blanks."""
        self._rules = rules
        self._model: Model = model
        self._hands: list[_Open | _Finished | None] = [None]
        self._numbers: dict[_Open | _Finished, int] = {}
        self._links: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        """For each blank node, the parents and kinds of card that lead to it."""
        self._lock = Lock()
        self._seat = cache(self._seat)
        self._finished = cache(self._finished)

    def root(self, bot: str, up: Card) -> int:
        """The empty hand. Its children are filled in too, so that a deal need not check them."""
        with self._lock:
            node = self._number(_Open(bot, up))
        self.fill(node)
        for child in self.nodes["children"][node].tolist():
            self.fill(child)
        return node

    def fill(self, node: int) -> None:
        """Other threads are reading, so a node's moves are written last: they say it is whole."""
        with self._lock:
            hand = self._hands[node]
            if isinstance(hand, _Open) and not self.nodes["moves"][node, 0]:
                moves = self._fill_open(node, hand)
                self.nodes["moves"][node] = moves
                self._links.pop(node, None)

    def _fill_open(self, node: int, hand: _Open) -> list[int] | int:
        rules = self._rules
        turn = turn_for(rules, hand.cards, hand.up, hand.hands, hand.bets, hand.discards)
        holding = turn.holding
        if holding.count < 2 or hand.just_raised:
            self._link_children(node, hand, holding)
            return kernels.DRAW
        self._write_payout(node, self._finished(holding))
        as_dealt = holding.count == 2 and not (holding.split or holding.redrawn)
        if as_dealt and actions.offers_insurance(rules, turn.dealer):
            offer = self._insurance(hand)
            self.nodes["insurance"][node] = offer
        if not turn.actions:
            return kernels.STOP
        plays = self._ask(node, hand.bot, turn)
        record = self.nodes[node]
        if set(plays) == {STAND} and not (record["insurance"] or record["lost"][kernels.STOP]):
            self._bypass(node, hand, self._finished(holding))
        for action in set(plays) - {STAND}:
            if action is HIT:
                self._link_children(node, hand, holding)
            else:
                after = self._number(self._after(hand, effect_of(rules, holding, action)))
                self.nodes["after"][node, _MOVES[action]] = after
        return [_MOVES[action] for action in plays]

    def _ask(self, node: int, spec: str, turn: Turn) -> list[Action]:
        """The bot's play at each count, or one for all. Notes what each gives up."""
        seat = self._seat(spec)
        counter = seat.bot if isinstance(seat.bot, HiLo) else None
        plays = counter.indices.plays_at(turn, COUNTS) if counter else [seat.act(turn)]
        advice = solver_for(self._rules, self._model).price(turn)
        for action in set(plays) - {advice.best}:
            self.nodes["lost"][node, _MOVES[action]] = advice.evs[advice.best] - advice.evs[action]
        return plays

    def _insurance(self, hand: _Open) -> int:
        """A node of its own, whose payout is that of the insurance alone."""
        node, turn = self._append(None), insurance_turn(hand.cards, hand.up)
        stake = effect_of(self._rules, turn.holding, INSURE).staked
        pays = tuple(insurance_payout(dealer.natural)[1] for dealer in ENDINGS)
        self._write_payout(node, _Finished(stake, pays, needs_dealer=False))
        plays = self._ask(node, hand.bot, turn)
        self.nodes["moves"][node] = [_MOVES[action] for action in plays]
        return node

    def _link_children(self, node: int, hand: _Open, holding: Holding) -> None:
        children = [self._number(self._child(hand, holding, kind)) for kind in self.kinds]
        self.nodes["children"][node, : len(children)] = children
        for kind, filled in enumerate(self.nodes["moves"][children, 0].tolist()):
            if not filled:
                self._links[children[kind]].append((node, kind))

    def _bypass(self, node: int, hand: _Open, finished: _Finished) -> None:
        """A hand that always stands is as good as a finished one, and those few stay in cache."""
        self._numbers[hand] = instead = self._number(finished)
        for parent, kind in self._links[node]:
            self.nodes["children"][parent, kind] = instead

    def _child(self, hand: _Open, before: Holding, card: Card) -> _Open | _Finished:
        """Hands that play and pay alike are written alike, and so share a node."""
        bot, up, cards, hands, bets, discards, _ = hand
        holding, cards = before.plus(card.points), (*cards, card)
        if holding.count <= 2 and hands == 1:
            return _Open(bot, up, tuple(sorted(cards)), 1, bets, discards)
        if not actions.legal_actions(self._rules, holding, hands):
            earns_by_rank = self._rules.bonus and holding.count == 3 and holding.total == 21
            return self._finished(holding, cards if earns_by_rank else ())
        # Suits no longer matter. A split hand keeps its pair card first.
        bare, kept = [_BARE[each] for each in cards], hands > 1
        cards = (*bare[:kept], *sorted(bare[kept:]))
        discards = discards and tuple(sorted(_BARE[each] for each in discards))
        return _Open(bot, _BARE[up], cards, hands if holding.pair else 1 + kept, bets, discards)

    def _after(self, hand: _Open, effect: Effect) -> _Open | _Finished:
        first, more = effect.hands[0], len(effect.hands) - 1
        if effect.ends:
            return self._finished(first)
        if effect.draws:
            return hand._replace(bets=first.bets, just_raised=True)
        if not more:
            return hand._replace(cards=(), discards=hand.cards)
        kept = tuple(_BARE[card] for card in hand.cards[: first.count])
        return hand._replace(up=_BARE[hand.up], cards=kept, hands=hand.hands + more)

    def _finished(self, holding: Holding, cards: tuple[Card, ...] = ()) -> _Finished:
        pays = tuple(payout(self._rules, holding, dealer, cards)[1] for dealer in ENDINGS)
        settled = early_payout(self._rules, holding, False)
        return _Finished(100 * holding.bets, pays, needs_dealer=not settled)

    def _number(self, hand: _Open | _Finished) -> int:
        node = self._numbers.get(hand)
        if node is None:
            node = self._numbers[hand] = self._append(hand)
            if isinstance(hand, _Finished):
                self._write_payout(node, hand)
                self.nodes["moves"][node] = kernels.STOP
        return node

    def _append(self, hand: _Open | _Finished | None) -> int:
        if len(self._hands) == len(self.nodes):
            grown = _blank_nodes(2 * len(self.nodes))
            grown[: len(self.nodes)] = self.nodes
            self.nodes = grown
        self._hands.append(hand)
        return len(self._hands) - 1

    def _write_payout(self, node: int, hand: _Finished) -> None:
        record = self.nodes[node]
        record["stake"], record["pays"], record["needs_dealer"] = hand

    def _seat(self, spec: str) -> BotSeat:
        return BotSeat(spec, self._rules, self._model, 1, MIN_BET, DEFAULT_MAX_BET)


def _blank_nodes(size: int) -> Any:
    """Each starts a cache line."""
    memory = np.zeros(size * kernels.NODE.itemsize + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][: len(memory) - 64].view(kernels.NODE)
