"""The plain rounds of a lone seat against a hidden hole card: nearly all that are simulated.

They are played as `round.py` plays them, but most draws take no branch, since a processor cannot
guess when a hand will stop. A split, a surrender, insurance or a blank link is left to `round.py`.
"""

from typing import Any

import numpy as np

from ....solver.compiling import inlined
from ....solver.endings import NATURAL
from .counts import count_before, look_up
from .dealer import deal_ahead
from .hand import BLANK, DRAW, STOP, at_count
from .records import DEALER_ENDINGS, DEALER_START
from .rows import new_row, usual_row
from .shoe import PICKS, kind_at, shuffle_picks, sum_tags, unsigned

_DEAL = 4
"""The seat's card, the up card, the seat's second and the hole card."""

_LEAD = 21
"""How far the shuffle starts ahead of the deal."""


@inlined
def play_solo(
    game: Any, table: Any, nodes: Any, counts: Any, bets: Any, rows: Any, places: Any
) -> None:
    """Plays on to the cut card, or to a round that is not plain, which it leaves undealt."""
    if table.size > game.size and not game.infinite:
        return  # The shoe ran dry, in a round that is being played again.
    first, number, count, chips = table.dealt, table.rounds, 0, bets[0, 0]
    player = table.order[0]
    while table.shuffled < min(first + _LEAD, game.enough):
        _shuffle_on(game, table, counts)
    while first < game.cut and first + _DEAL < table.shuffled and number < len(places):
        if counts is not None:
            count = count_before(table, counts, 0, first)
            chips = bets[0, unsigned(count)]
            # With the stand-in's coming and going left out, a deal need not wait for the count.
            if player != (chips == 0):
                break
        node, ending, dealt, lost = _play_round(game, table, nodes, counts, player, first)
        if node == BLANK:
            break
        hand = nodes[node]
        if lost:
            figures = hand.pays[ending], hand.stake, 1, lost
            places[unsigned(number), 0] = new_row(game, table, rows, count, chips, figures)
        else:
            places[unsigned(number), 0] = usual_row(bets, 0, count, hand, ending)
        first, number = dealt, number + 1
    table.dealt, table.rounds = first, number


@inlined
def _play_round(game: Any, table: Any, nodes: Any, counts: Any, player: Any, first: int) -> Any:
    """Returns the last node, or `BLANK`, the dealer's ending, the cards dealt and the EV lost."""
    up, dealt, lost = kind_at(table, first + 1), first + _DEAL, 0.0
    state = unsigned(game.dealer[kind_at(table, first + 3), game.dealer[up, DEALER_START]])
    begun = game.begun[player, 0, up, kind_at(table, first)]
    node = nodes[begun].children[kind_at(table, first + 2)]
    not_plain = np.uint32(BLANK), state, dealt, lost
    insurance = nodes[node].insurance
    _shuffle_on(game, table, counts)
    if insurance:
        offer = nodes[_counted(table, nodes, counts, insurance, first, dealt)]
        if offer.stake:
            return not_plain
        lost = offer.stop_lost
    if state == NATURAL and game.peeks[up]:
        return node, state, dealt, lost
    node, dealt, lost = _play_hand(table, nodes, counts, node, first, lost)
    _shuffle_on(game, table, counts)
    state, dealt = deal_ahead(game, table, state, nodes[node].dealer_cap, dealt)
    while state >= DEALER_ENDINGS and dealt < table.shuffled:
        state, dealt = game.dealer[kind_at(table, dealt), state], dealt + 1
    if state >= DEALER_ENDINGS or nodes[node].move != STOP:
        return not_plain
    return node, state, dealt, lost


@inlined
def _play_hand(table: Any, nodes: Any, counts: Any, node: Any, first: int, lost: float) -> Any:
    """For as long as it draws shuffled cards. Returns its node, the cards dealt and the EV lost."""
    dealt = first + _DEAL
    hand = nodes[_counted(table, nodes, counts, node, first, dealt)]
    node = hand.children[kind_at(table, dealt)]
    dealt, lost = dealt + (hand.move == DRAW), lost + hand.lost
    while True:
        node = _counted(table, nodes, counts, node, first, dealt)
        hand = nodes[node]
        if hand.move != DRAW or dealt == table.shuffled:
            return node, dealt, lost + hand.stop_lost
        node, dealt, lost = hand.children[kind_at(table, dealt)], dealt + 1, lost + hand.lost


@inlined
def _shuffle_on(game: Any, table: Any, counts: Any) -> None:
    """Work for the processor while it waits for a node. Twice a round keeps ahead of the deal."""
    shuffled = table.shuffled
    if shuffled < game.enough:
        shuffle_picks(game, table, shuffled)
        if counts is not None:
            sum_tags(game, table, 0, shuffled, PICKS)
        table.shuffled = shuffled + PICKS


@inlined
def _counted(table: Any, nodes: Any, counts: Any, node: Any, first: int, dealt: int) -> Any:
    """As `hand.counted`."""
    if counts is None:
        return node
    sums = table.running[0]
    hole = sums[unsigned(first + 4)] - sums[unsigned(first + 3)]
    return at_count(nodes, node, look_up(counts, 0, dealt - 1, sums[unsigned(dealt)] - hole))
