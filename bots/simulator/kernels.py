"""A round, compiled. It knows the order of play, and looks all else up in tables.

The state is kept in numpy records, which numba passes as bare pointers. A hand is a node of
`graph.Graph`, which grows on demand: the kernel gives back a node that it finds blank, and plays
that round again once the node is filled in.
"""

from typing import Any

import numpy as np

from ...engine.rules import MAX_SEATS
from ...solver.compiling import kernel
from ...solver.endings import BUST, ENDINGS, NATURAL
from ..hilo import COUNTS

BLANK, DRAW, STOP, SPLIT, INSURE, SWAP = range(6)
"""A node's moves. `SWAP` and those above it lead to another node without a card."""

MOVES = SWAP + 6
KINDS = 19
"""Of card: ten values, and the suits of three ranks."""

MAX_CARDS = 8 * 52
MAX_RUNNING = 8 * 20
DEALER_ENDINGS = len(ENDINGS)
DEALER_START = DEALER_ENDINGS
"""The dealer's states are the endings, the empty hand, and then the hands that draw."""

NODE = np.dtype(
    [
        ("children", "u4", KINDS),
        ("moves", "u1", len(COUNTS)),  # By the count.
        ("needs_dealer", "?"),
        ("stake", "u2"),  # This and the next are in hundredths of the bet.
        ("pays", "i4", DEALER_ENDINGS),
        ("after", "u4", MOVES),
        ("lost", "f8", MOVES),
        ("insurance", "u4"),
    ],
    align=True,
)

GAME = np.dtype(
    [
        *((name, "i8") for name in ("seats", "size", "cut")),
        *((name, "?") for name in ("infinite", "hole_card", "counted")),
        ("bets", "f8", (MAX_SEATS, len(COUNTS))),
        ("roots", "u4", (MAX_SEATS, KINDS)),  # By the up card, as the next two are.
        ("insures", "u1", KINDS),
        ("peeks", "u1", KINDS),
        ("tags", "i1", KINDS),
        ("dealer", "u1", (128, KINDS)),
        ("ordered", "u1", MAX_CARDS),
        ("counts", "u1", (MAX_CARDS + 1, 2 * MAX_RUNNING + 1)),  # By cards seen and running count.
    ],
    align=True,
)

TABLE = np.dtype(
    [
        ("key", "u8"),
        *((name, "i8") for name in ("shoes", "rounds", "dealt", "shuffled", "size")),
        *((name, "i8") for name in ("first", "running", "hole", "hands")),
        ("nodes", "u4", 4 * MAX_SEATS),  # The finished hands, and whose each is.
        ("owners", "u4", 4 * MAX_SEATS),
        ("insured", "u4", MAX_SEATS),
        ("cards", "u1", 2 * MAX_CARDS + 8),
    ],
    align=True,
)

_DRY = -1
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_u = np.uint64
"""numba checks a signed index for being negative, and an unsigned one not at all."""


@kernel
def random_word(key: Any, number: int) -> Any:
    """Any output of SplitMix64 (Steele, Lea and Flood, 2014), without those before it."""
    word = _u(key) + _u(number + 1) * _GOLDEN
    word = (word ^ (word >> _u(30))) * _u(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> _u(27))) * _u(0x94D049BB133111EB)
    return word ^ (word >> _u(31))


@kernel
def pick(key: Any, place: int, bound: int) -> Any:
    """A number under `bound`, from 54 bits: no chance is out by a part in 10**13."""
    return ((random_word(key, place) >> _u(10)) * _u(bound)) >> _u(54)


@kernel
def play(games: Any, tables: Any, nodes: Any, seed: Any, rows: Any, lengths: Any) -> int:
    """Plays on until `rows` or `lengths` is full. Returns 0, or a node that must be filled in."""
    game, table = games[0], tables[0]
    while table.shoes < len(lengths) and table.rounds < len(rows):
        if not table.dealt:
            _new_shoe(game, table, random_word(seed, table.shoes))
        table.first = table.dealt
        blank = _play_round(game, table, nodes, rows)
        if blank > 0:
            table.dealt = table.first
            return blank
        if blank == _DRY:
            for seat in range(game.seats):
                row = rows[table.rounds, seat]
                row.net = row.lost = row.stake = row.hands = 0
        table.rounds += 1
        lengths[_u(table.shoes)] += 1
        if table.dealt >= game.cut:
            table.shoes += 1
            table.dealt = 0
        elif game.counted:
            table.running += _tags(game, table)
    return 0


@kernel
def _new_shoe(game: Any, table: Any, key: Any) -> None:
    table.key = key
    table.shuffled = table.running = 0
    table.size = len(table.cards) if game.infinite else game.size
    if not game.infinite:
        for place in range(game.size):
            table.cards[_u(place)] = game.ordered[_u(place)]
    _shuffle(game, table, max(game.cut, 3 * game.seats + 3))


@kernel
def _shuffle(game: Any, table: Any, until: int) -> None:
    """The engine's Fisher-Yates steps, taken ahead of the deal: they run faster in a row."""
    cards, key, size = table.cards, table.key, table.size
    until = min(until, size)
    for place in range(table.shuffled, until):
        if game.infinite:
            cards[_u(place)] = game.ordered[pick(key, place, game.size)]
        else:
            other = _u(place) + pick(key, place, size - place)
            cards[_u(place)], cards[other] = cards[other], cards[_u(place)]
    table.shuffled = until


@kernel
def _shuffle_more(game: Any, table: Any) -> None:
    if table.shuffled == table.size == game.size:
        for place in range(table.first):
            table.cards[game.size + place] = table.cards[place]
        table.size += table.first
    _shuffle(game, table, table.shuffled + 4)


@kernel
def _draw(game: Any, table: Any) -> Any:
    """The caller checks afterwards that `dealt` has not passed `size`."""
    place = table.dealt
    if place >= table.shuffled:
        _shuffle_more(game, table)
    table.dealt = place + 1
    return table.cards[_u(place)]


@kernel
def _tags(game: Any, table: Any) -> int:
    """What this round's cards add to the running count."""
    total = 0
    for place in range(table.first, table.dealt):
        total += game.tags[table.cards[_u(place)]]
    return total


@kernel
def _count(game: Any, table: Any) -> Any:
    """The true count in mid-round, as a place in `COUNTS`."""
    running, seen = _tags(game, table), table.dealt - table.first
    if game.hole_card:
        running -= game.tags[table.cards[_u(table.hole)]]
        seen -= 1
    if table.dealt <= game.size:
        running += table.running
        seen += table.first
    return game.counts[_u(seen), _u(running + MAX_RUNNING)]


@kernel
def _play_round(game: Any, table: Any, nodes: Any, rows: Any) -> int:
    """Returns 0, a blank node, or `_DRY` for a void round."""
    seats, first = game.seats, table.first
    _bet_and_deal(game, table, rows)
    up = table.cards[_u(first + seats)]
    dealer = game.dealer[DEALER_START, up]
    peeked = game.peeks[up] and game.dealer[dealer, table.cards[_u(table.hole)]] == NATURAL
    insured_at = _count(game, table) if game.counted and game.insures[up] else 0
    for seat in range(seats):
        row, node = rows[_u(table.rounds), _u(seat)], game.roots[_u(seat), up]
        for card in range(2):
            node = nodes[node].children[table.cards[_u(first + seat + card * (seats + 1))]]
            if nodes[node].moves[0] == BLANK:
                return node
        table.insured[_u(seat)] = 0
        if game.insures[up]:
            offer = nodes[nodes[node].insurance]
            move = offer.moves[_u(insured_at)]
            row.lost += offer.lost[move]
            if move == INSURE:
                table.insured[_u(seat)] = nodes[node].insurance
        if peeked:
            _finish(table, seat, node)
            continue
        blank = _play_seat(game, table, nodes, row, seat, node)
        if blank != 0:
            return blank
    ending = _play_dealer(game, table, nodes, dealer)
    if table.dealt > table.size:
        return _DRY
    _settle(game, table, nodes, rows, ending)
    return 0


@kernel
def _bet_and_deal(game: Any, table: Any, rows: Any) -> None:
    count = game.counts[_u(table.first), _u(table.running + MAX_RUNNING)] if game.counted else 0
    for seat in range(game.seats):
        row = rows[_u(table.rounds), _u(seat)]
        row.count, row.bet = count, game.bets[_u(seat), _u(count)]
        row.net = row.lost = row.stake = row.hands = 0
    table.hands = 0
    table.hole = table.first + 2 * game.seats + 1
    table.dealt = table.hole + game.hole_card
    while table.shuffled < table.dealt:
        _shuffle_more(game, table)


@kernel
def _play_seat(game: Any, table: Any, nodes: Any, row: Any, seat: int, node: Any) -> int:
    waiting, split = 0, node
    while True:
        hand = nodes[node]
        move = hand.moves[_u(_count(game, table) if game.counted else 0)]
        if move == BLANK:
            return node
        row.lost += hand.lost[move]
        if move == DRAW:
            node = hand.children[_draw(game, table)]
            if table.dealt > table.size:
                return _DRY
        elif move == STOP:
            _finish(table, seat, node)
            if not waiting:
                return 0
            waiting, node = waiting - 1, split
        else:
            node = hand.after[move]
            if move == SPLIT:
                waiting, split = waiting + 1, node


@kernel
def _finish(table: Any, seat: int, node: Any) -> None:
    table.nodes[_u(table.hands)] = node
    table.owners[_u(table.hands)] = seat
    table.hands += 1


@kernel
def _play_dealer(game: Any, table: Any, nodes: Any, state: Any) -> Any:
    second = table.cards[_u(table.hole)] if game.hole_card else _draw(game, table)
    state = game.dealer[state, second]
    needed = False
    for hand in range(table.hands):
        needed |= nodes[table.nodes[_u(hand)]].needs_dealer
    while needed and state >= DEALER_ENDINGS and table.dealt <= table.size:
        state = game.dealer[state, _draw(game, table)]
    # With no need to draw, every ending but a natural pays the same.
    return min(state, BUST)


@kernel
def _settle(game: Any, table: Any, nodes: Any, rows: Any, ending: Any) -> None:
    number = _u(table.rounds)
    for place in range(table.hands):
        hand, row = nodes[table.nodes[_u(place)]], rows[number, table.owners[_u(place)]]
        row.net += hand.pays[_u(ending)]
        row.stake += hand.stake
        row.hands += 1
    for seat in range(game.seats):
        row = rows[number, _u(seat)]
        if table.insured[_u(seat)]:
            insurance = nodes[table.insured[_u(seat)]]
            row.net += insurance.pays[_u(ending)]
            row.stake += insurance.stake
        chips = row.bet / 100
        row.net *= chips
        row.stake *= chips
        row.lost *= row.bet
