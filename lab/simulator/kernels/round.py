"""Round after round: the deal, the seats in turn, the dealer and the settlement."""

from typing import Any

import numpy as np

from ....solver.compiling import inlined, kernel
from ....solver.endings import BUST, NATURAL
from .counts import place_bets
from .dealer import deal_ahead
from .hand import DRY
from .records import DEALER_ENDINGS, DEALER_START
from .rows import new_row, usual_row
from .seat import play_seat
from .shoe import draw, kind_at, new_shoe, random_word, shuffle_more, unsigned
from .solo import play_solo


@kernel
def play(
    games: Any,
    tables: Any,
    nodes: Any,
    counts: Any,
    bets: Any,
    switchers: Any,
    seed: Any,
    rows: Any,
    places: Any,
    lengths: Any,
) -> int:
    """Plays on until `places` or `lengths` is full. Returns 0, or a link that must be filled in.

    `counts` is None unless a seat counts, and `switchers` unless seats are dealt two hands. numba
    compiles each case apart.
    """
    game, table = games[0], tables[0]
    while table.shoes < len(lengths) and table.rounds < len(places):
        if not table.dealt:
            new_shoe(game, table, random_word(seed, table.shoes))
        before, blank = table.rounds, 0
        if switchers is None and game.solo:
            play_solo(game, table, nodes, counts, bets, rows, places)
        if table.dealt < game.cut and table.rounds < len(places):
            blank, ending = _play_round(game, table, nodes, counts, bets, switchers)
            if not blank:
                _settle(game, table, nodes, bets, ending, rows, places)
        lengths[unsigned(table.shoes)] += table.rounds - before
        if blank:
            table.dealt = table.first
            return blank
        if table.dealt >= game.cut:
            table.shoes += 1
            table.dealt = 0
    return 0


@inlined
def _play_round(
    game: Any, table: Any, nodes: Any, counts: Any, bets: Any, switchers: Any
) -> tuple[int, Any]:
    """Returns 0 or a blank link, and the dealer's ending."""
    table.first = table.dealt
    if counts is not None:
        place_bets(game, table, counts, bets)
    table.hole = table.first + 2 * table.spots + 1
    table.dealt = table.hole + game.hole_card
    while table.shuffled < table.dealt:
        shuffle_more(game, table)
    up, hole = kind_at(table, table.first + table.spots), kind_at(table, table.hole)
    dealer = game.dealer[up, DEALER_START]
    ended = game.peeks[up] & (game.dealer[hole, dealer] == NATURAL)
    deal = (up, hole if game.exposed else unsigned(0), ended)
    table.dealer_cap = BUST
    for turn in range(table.playing):
        blank = play_seat(game, table, nodes, counts, switchers, turn, deal)
        if blank > 0:
            return blank, unsigned(BUST)
        if blank == DRY:
            break
    return 0, unsigned(_play_dealer(game, table, dealer))


@inlined
def _play_dealer(game: Any, table: Any, state: Any) -> Any:
    if table.dealt > table.size:
        return unsigned(BUST)
    second = kind_at(table, table.hole) if game.hole_card else draw(game, table)
    state = game.dealer[second, state]
    state, table.dealt = deal_ahead(game, table, state, table.dealer_cap, table.dealt)
    while state >= DEALER_ENDINGS:
        state = game.dealer[draw(game, table), state]
    return state


@inlined
def _settle(
    game: Any, table: Any, nodes: Any, bets: Any, ending: Any, rows: Any, places: Any
) -> None:
    """A round in which the cards ran out is void."""
    void = table.dealt > table.size
    for number in range(game.seats):
        seat = table.seats[unsigned(number)]
        if seat.held == 1 and not (void or seat.insurance or seat.lost):
            place = usual_row(bets, number, seat.count, nodes[seat.hands[0]], ending)
        else:
            figures = (0, 0, 0, 0.0) if void else _figures(nodes, seat, ending)
            place = new_row(game, table, rows, seat.count, seat.chips, figures)
        places[unsigned(table.rounds), unsigned(number)] = place
    table.rounds += 1


@inlined
def _figures(nodes: Any, seat: Any, ending: Any) -> Any:
    net, stake = nodes[seat.insurance].pays[ending], nodes[seat.insurance].stake
    # LLVM would vectorise a plainer loop, which is slower for so few hands.
    for hand in range(len(seat.hands)):
        if hand == seat.held:
            break
        net += nodes[seat.hands[hand]].pays[ending]
        stake += nodes[seat.hands[hand]].stake
    return net, stake, np.int64(seat.held), seat.lost
