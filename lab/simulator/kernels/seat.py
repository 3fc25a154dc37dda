"""One seat's turn: its insurance, any switch, and its hands."""

from typing import Any

from ....solver.advice import TIE
from ....solver.compiling import inlined
from .counts import count_at
from .hand import BLANK, counted, hold, link, play_hand
from .shoe import kind_at, unsigned


@inlined
def play_seat(
    game: Any, table: Any, nodes: Any, counts: Any, switchers: Any, turn: int, deal: Any
) -> int:
    """Of the seat whose `turn` it is. Returns 0, a blank link or `DRY`.

    `deal` is the up card, any exposed one, and whether a natural has ended the round.
    """
    up, shown, ended = deal
    number = table.order[unsigned(turn)]
    first, second = _two_cards(table, turn if switchers is None else 2 * turn)
    seat, begun = table.seats[number], game.begun[number, shown, up, first]
    node = nodes[begun].children[second]
    if node == BLANK:
        return link(begun, second)
    seat.insurance, seat.lost, seat.held = BLANK, 0.0, 0
    if nodes[node].insurance and game.insures[up]:
        offer, dealt = nodes[node].insurance, table.hole + game.hole_card
        seat.insurance = counted(game, table, nodes, counts, seat, offer, dealt)
        seat.lost = nodes[seat.insurance].stop_lost
    if switchers is not None:
        return _play_two_hands(game, table, nodes, counts, switchers, turn, deal)
    if ended:
        hold(table, nodes, seat, node)
        return 0
    return play_hand(game, table, nodes, counts, seat, node)


@inlined
def _two_cards(table: Any, spot: int) -> tuple[Any, Any]:
    place = table.first + spot
    return kind_at(table, place), kind_at(table, place + table.spots + 1)


@inlined
def _play_two_hands(
    game: Any, table: Any, nodes: Any, counts: Any, switchers: Any, turn: int, deal: Any
) -> int:
    up, shown, ended = deal
    number = table.order[unsigned(turn)]
    seat, begun = table.seats[number], game.begun[number, shown, up]
    one, other = _two_cards(table, 2 * turn), _two_cards(table, 2 * turn + 1)
    if not ended:
        count = 0
        if counts is not None and seat.counter >= 0:
            count = count_at(game, table, counts, seat.counter, table.dealt)
        switcher = switchers[number, unsigned(count)]
        switches = _gain(switcher, up, one, other) > TIE
        if game.errs:
            gain = _gain(switchers[-1, 0], up, one, other)
            seat.lost += max(0.0, -gain if switches else gain)
        if switches:
            begun = switcher.begun[up]
            one, other = (one[0], other[1]), (other[0], one[1])
    for first, second in (one, other):
        node = nodes[begun[first]].children[second]
        if node == BLANK:
            return link(begun[first], second)
        if ended:
            hold(table, nodes, seat, node)
        else:
            blank = play_hand(game, table, nodes, counts, seat, node)
            if blank != 0:
                return blank
    return 0


@inlined
def _gain(switcher: Any, up: Any, one: Any, other: Any) -> float:
    """What a switch adds to the worth of these two hands."""
    worths = switcher.worths
    kept = worths[up, 0, one[0], one[1]] + worths[up, 0, other[0], other[1]]
    return worths[up, 1, one[0], other[1]] + worths[up, 1, other[0], one[1]] - kept
