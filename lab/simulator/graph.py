"""Every hand that a simulated bot has met, as the kernel's nodes.

Nothing here is a rule. The engine says what is legal and what is paid, and the bot itself is asked
for its play, with the very cards in the hand. A link is filled in when a round first follows it.
Other threads are reading, so a node is written whole before any link leads to it.
"""

from itertools import groupby, pairwise
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from ...bots.seat import BotSeat
from ...bots.tabled import Tabled
from ...engine import Action, Holding, Model, Rules, Turn
from ...engine.rules.actions import HIT, INSURE, STAND, effect_of, offers_insurance
from ...engine.rules.payouts import insurance_payout
from ...solver.endings import BUST, ENDINGS
from ...solver.questions import insurance_turn
from ...solver.solver import solver_for
from ...strategy.strategy import Strategy
from ..plan import MIN_BET
from .hands import Finished, Hands, Open
from .kernels import hand as kernel
from .kernels.records import DEALER_STATES, KINDS, RESULTS

_EVERY_COUNT = 0, 2**15 - 1


class _Play(NamedTuple):
    action: Action
    lost: float
    counts: tuple[int, int]
    """The first and the last at which it is the play."""


_UNPAID = Finished(0, (0,) * len(ENDINGS), needs_dealer=False)
_STANDS = _Play(STAND, 0.0, _EVERY_COUNT)


class Graph:
    def __init__(self, rules: Rules, model: Model) -> None:
        self._hands = Hands(rules)
        self.kind_of = self._hands.kind_of
        self.kinds = list(dict.fromkeys(self.kind_of.values()))
        """The cards that the rules tell apart."""
        self.nodes = _blank_nodes(1 << 15)
        """Replaced as it grows. An older array stays true, and merely has more blank links."""
        self.nodes["high"][kernel.BLANK] = _EVERY_COUNT[1]
        self.results: dict[tuple[int, int], int] = {(0, 0): 0}
        """Numbers each stake and pay that a node has."""
        self._rules = rules
        self._model: Model = model
        self._drawing: list[tuple[Open, Holding] | None] = [None]
        """By node, the hand that its card is added to."""
        self._numbers: dict[Open | Finished, int] = {}
        self._lock = Lock()
        self._players: list[str | Strategy] = []
        self._seats: list[BotSeat] = []
        self._usual_counts: list[int] = []

    def begun(self, player: str | Strategy, *, switched: bool = False) -> Any:
        """The hands of one card, by the dealer's exposed card if any, the up card and their own."""
        kinds = range(len(self.kinds))
        with self._lock:
            empty = [Open(self._bot(player), (up,), switched=switched) for up in self.kinds]
            roots = [[*map(self._number, empty)]]
        if self._rules.dealer_exposed:
            roots = [[self.fill(root * KINDS + kind) for root in roots[0]] for kind in kinds]
        return np.array(
            [[[self.fill(root * KINDS + kind) for kind in kinds] for root in row] for row in roots]
        )

    def fill(self, link: int) -> int:
        """Returns the node that it leads to."""
        node, kind = divmod(link, KINDS)
        with self._lock:
            hand = self._drawing[node]
            assert hand
            child = self._number(self._hands.child(*hand, self.kinds[kind]))
            self.nodes["children"][node, kind] = child
        return child

    def _number(self, hand: Open | Finished) -> int:
        node = self._numbers.get(hand)
        if node is None:
            made = self._stop(hand) if isinstance(hand, Finished) else self._open(hand)
            node = self._numbers[hand] = made
        return node

    def _open(self, hand: Open) -> int:
        rules, holding = self._rules, hand.holding
        if holding.count < 2:
            return self._append(kernel.DRAW, _UNPAID, hand)
        turn, finished, offer = hand.turn(rules), self._hands.finished(holding), kernel.BLANK
        as_dealt = holding.count == 2 and not (holding.split or holding.redrawn)
        if as_dealt and offers_insurance(rules, turn.dealer):
            offer = self._insurance(hand)
        plays = self._ask(hand.bot, turn) if turn.actions and not turn.dealer.natural else [_STANDS]
        if plays == [_STANDS] and not offer:
            # A hand that always stands is as good as a finished one, and those few stay in cache.
            return self._number(finished)
        nodes = [self._act(hand, holding, play.action, finished) for play in plays]
        node = self._chain(hand.bot, nodes, plays)
        self.nodes["insurance"][node] = offer
        return node

    def _act(self, hand: Open, holding: Holding, action: Action, finished: Finished) -> int:
        """Each node has the payout of the hand as it stands, for when a natural ends the round."""
        if action is STAND:
            return self._stop(finished)
        if action is HIT:
            return self._append(kernel.DRAW, finished, hand)
        effect = effect_of(self._rules, holding, action)
        if effect.draws and not effect.ends:
            return self._append(kernel.DRAW, finished, hand.staked_as(effect.hands[0]))
        after, *added = map(self._number, self._hands.after(hand, effect))
        node = self._append(kernel.SPLIT if added else kernel.SWAP, finished)
        record = self.nodes[node]
        record["after"], record["added"] = after, added[0] if added else kernel.BLANK
        return node

    def _chain(self, bot: int, nodes: list[int], plays: list[_Play]) -> int:
        """Joins one hand's nodes in the order of their counts. Returns that of its usual play."""
        for node, play in zip(nodes, plays, strict=True):
            record = self.nodes[node]
            record["low"], record["high"] = play.counts
            record["stop_lost" if record["move"] == kernel.STOP else "lost"] = play.lost
        for below, above in pairwise(nodes):
            self.nodes["above"][below], self.nodes["below"][above] = above, below
        return nodes[sum(play.counts[1] < self._usual_counts[bot] for play in plays)]

    def _ask(self, bot: int, turn: Turn) -> list[_Play]:
        """The bot's plays as the count rises."""
        seat = self._seats[bot]
        book = seat.bot.playbook if isinstance(seat.bot, Tabled) else None
        chosen = book.plays_at(turn, book.counts) if book else [seat.act(turn)]
        advice = solver_for(self._rules, self._model).price(turn)
        plays: list[_Play] = []
        low, best = 0, advice.evs[advice.best]
        for action, run in groupby(chosen):
            end = low + len([*run])
            high = end - 1 if end < len(chosen) else _EVERY_COUNT[1]
            plays.append(_Play(action, best - advice.evs[action], (low, high)))
            low = end
        return plays

    def _insurance(self, hand: Open) -> int:
        """No node at all, for a bot that always does right to decline."""
        turn = insurance_turn(hand.cards, hand.shown[0])
        plays = self._ask(hand.bot, turn)
        if not any(play.action is INSURE or play.lost for play in plays):
            return kernel.BLANK
        stake = effect_of(self._rules, turn.holding, INSURE).staked
        covered = self._rules.hands_dealt
        pays = tuple(insurance_payout(dealer.natural, covered)[1] for dealer in ENDINGS)
        insured = Finished(stake, pays, needs_dealer=False)
        nodes = [self._stop(insured if play.action is INSURE else _UNPAID) for play in plays]
        return self._chain(hand.bot, nodes, plays)

    def _stop(self, finished: Finished) -> int:
        return self._append(kernel.STOP, finished)

    def _append(self, move: int, finished: Finished, drawing: Open | None = None) -> int:
        node = len(self._drawing)
        if node == len(self.nodes):
            grown = _blank_nodes(2 * node)
            grown[:node] = self.nodes
            self.nodes = grown
        self._drawing.append(drawing and (drawing, drawing.holding))
        record = self.nodes[node]
        record["move"], (record["low"], record["high"]) = move, _EVERY_COUNT
        record["stake"], record["pays"] = finished.stake, finished.pays
        record["results"] = [self._result(finished.stake, pay) for pay in finished.pays]
        # With no need to draw, every ending but a natural pays the same.
        record["dealer_cap"] = DEALER_STATES if finished.needs_dealer else BUST
        record["children"] = kernel.BLANK if drawing else node
        return node

    def _result(self, stake: int, pay: int) -> int:
        number = self.results.setdefault((stake, pay), len(self.results))
        assert number < RESULTS
        return number

    def _bot(self, player: str | Strategy) -> int:
        if player not in self._players:
            seat = BotSeat(player, self._rules, self._model, 1, MIN_BET, MIN_BET)
            self._players.append(player)
            self._seats.append(seat)
            self._usual_counts.append(_usual_count(seat))
        return self._players.index(player)


def _usual_count(seat: BotSeat) -> int:
    if not isinstance(seat.bot, Tabled) or not (counting := seat.bot.playbook.counting):
        return 0
    return max(counting.span, key=counting.share) - seat.bot.playbook.counts[0]


def _blank_nodes(size: int) -> Any:
    """Each starts a cache line."""
    memory = np.zeros(size * kernel.NODE.itemsize + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][: len(memory) - 64].view(kernel.NODE)
