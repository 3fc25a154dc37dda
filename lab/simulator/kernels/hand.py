"""One hand's play, as a walk over the nodes. A node is one play of a hand, for a span of counts."""

from typing import Any

import numpy as np

from ....solver.compiling import inlined
from .counts import count_at
from .records import DEALER_ENDINGS, KINDS
from .shoe import draw, unsigned

DRAW, STOP, SPLIT, SWAP = range(1, 5)
"""A node's moves. The last two lead to another node without a card."""

BLANK = 0
"""The node that a link leads to until it is filled in. It has no move, and pays nothing."""

DRY = -1
"""The cards ran out, and the round is void."""

# Waiting for nodes is the chief cost, so all that most draws read lies in the first 64 bytes.
_FIELDS = [
    ("lost", "f8"),  # The EV that this play gives up, unless it is to stop.
    ("move", "u1"),
    ("dealer_cap", "u1"),  # The dealer's states above this one all count as it.
    *(("low", "i2"), ("high", "i2")),  # The first and last count at which this is the play.
    ("insurance", "u4"),  # A node whose payout is that of the insurance alone.
    ("stake", "i4"),  # This and `pays` are in hundredths of the bet.
    ("children", "u4", KINDS),  # By the card drawn. Each is the node itself, if it draws none.
    ("results", "u1", DEALER_ENDINGS),  # The numbers that the graph gives its stake and pays.
    ("pays", "i4", DEALER_ENDINGS),
    ("stop_lost", "f8"),  # Apart from `lost`, since a walk may come back to a node that stops.
    *(("below", "u4"), ("above", "u4")),  # The same hand at other counts.
    *(("after", "u4"), ("added", "u4")),  # What takes its place, and what a split adds.
]
_PADDING = -np.dtype(_FIELDS, align=True).itemsize % 64
NODE = np.dtype([*_FIELDS, ("padding", "u1", _PADDING)], align=True)


@inlined
def link(node: Any, kind: Any) -> Any:
    return np.int64(node) * KINDS + np.int64(kind)


@inlined
def play_hand(game: Any, table: Any, nodes: Any, counts: Any, seat: Any, node: Any) -> int:
    """Adds to the seat's hands all that come of this one. Returns 0, a blank `link` or `DRY`."""
    waiting, added = 0, node
    while True:
        node = counted(game, table, nodes, counts, seat, node, table.dealt)
        hand = nodes[node]
        seat.lost += hand.lost + hand.stop_lost
        if hand.move == DRAW:
            kind = draw(game, table)
            if table.dealt > table.size:
                return DRY
            parent, node = node, hand.children[kind]
            if node == BLANK:
                return link(parent, kind)
        elif hand.move == STOP:
            hold(table, nodes, seat, node)
            if not waiting:
                return 0
            # The hands that wait were all added by splits of one pair, and so are alike.
            node, waiting = added, waiting - 1
        else:
            node = hand.after
            if hand.move == SPLIT:
                added, waiting = hand.added, waiting + 1


@inlined
def counted(
    game: Any, table: Any, nodes: Any, counts: Any, seat: Any, node: Any, dealt: int
) -> Any:
    """This hand's node for the seat's count, with so many cards dealt from the shoe."""
    if counts is None or seat.counter < 0:
        return node
    return at_count(nodes, node, count_at(game, table, counts, seat.counter, dealt))


@inlined
def at_count(nodes: Any, node: Any, count: Any) -> Any:
    while count < nodes[node].low:
        node = nodes[node].below
    while count > nodes[node].high:
        node = nodes[node].above
    return node


@inlined
def hold(table: Any, nodes: Any, seat: Any, node: Any) -> None:
    seat.hands[unsigned(seat.held)] = node
    seat.held += 1
    table.dealer_cap = max(table.dealer_cap, nodes[node].dealer_cap)
