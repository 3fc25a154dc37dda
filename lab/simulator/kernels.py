"""A round, compiled. It knows the order of play, and looks all else up in tables.

The state is kept in numpy records, which numba passes as bare pointers. A hand is a node of
`graph.Graph`, which grows on demand: the kernel gives back a node that it finds blank, and plays
that round again once the node is filled in.
"""

from typing import Any, cast

import numba
import numpy as np

from ...engine import CHIP, Action
from ...engine.rules import MAX_SEATS
from ...solver.compiling import F, kernel
from ...solver.endings import BUST, ENDINGS, NATURAL
from ...strategy.counting import COUNTS

BLANK, DRAW, STOP, SPLIT, INSURE, SWAP = range(6)
"""A node's moves. `SWAP` and those above it lead to another node without a card."""

MOVES = len(Action)
KINDS = 19
"""Of card: ten values, and the suits of three ranks."""

MAX_CARDS = 8 * 52
MAX_RUNNING = 8 * 20
DEALER_ENDINGS = len(ENDINGS)
DEALER_START = DEALER_ENDINGS
"""The dealer's states are the endings, the empty hand, and then the hands that draw."""

# Waiting for nodes is the chief cost, so all that most draws read lies in the first 64 bytes.
_FIELDS = [
    ("moves", "u1", len(COUNTS)),  # By the count.
    ("needs_dealer", "?"),
    ("stake", "i2"),  # This and `pays` are in hundredths of the bet.
    ("children", "u4", KINDS),
    ("insurance", "u4"),
    ("pays", "i4", DEALER_ENDINGS),
    ("lost", "f8", MOVES),
    ("after", "u4", MOVES),
]
NODE = np.dtype([*_FIELDS, ("padding", "u1", -np.dtype(_FIELDS).itemsize % 64)], align=True)

GAME = np.dtype(
    [
        *((name, "i8") for name in ("seats", "size", "cut")),
        *((name, "?") for name in ("infinite", "hole_card", "counted")),
        ("errs", "?"),  # Whether any seat ever gives up EV.
        ("bets", "i8", (MAX_SEATS, len(COUNTS))),  # In chips.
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

_SEAT = np.dtype([("hands", "u4", 4), ("held", "i4"), ("insurance", "u4"), ("lost", "f8")])

TABLE = np.dtype(
    [
        ("key", "u8"),
        *((name, "i8") for name in ("shoes", "rounds", "dealt", "shuffled", "size")),
        *((name, "i8") for name in ("first", "running", "hole")),
        ("needs_dealer", "?"),
        ("seats", _SEAT, MAX_SEATS),
        ("cards", "u1", 2 * MAX_CARDS + 8),
    ],
    align=True,
)

_DRY = -1
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_u = np.uint64
"""numba checks a signed index for being negative, and an unsigned one not at all."""


def _inlined(function: F) -> F:
    """For the parts of a round, which allocate nothing and so need count no references."""
    options: Any = {"forceinline": True, "_nrt": False, "error_model": "numpy"}
    return cast(F, numba.njit(function, **options))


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
                _bet(game, table, seat, row)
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
    # All that is sure to be dealt, and at the least what most rounds take.
    _shuffle(game, table, max(game.cut, 3 * game.seats + 7))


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


@_inlined
def _draw(game: Any, table: Any) -> Any:
    """The caller checks afterwards that `dealt` has not passed `size`."""
    place = table.dealt
    if place >= table.shuffled:
        _shuffle_more(game, table)
    table.dealt = place + 1
    return table.cards[_u(place)]


@_inlined
def _tags(game: Any, table: Any) -> int:
    """What this round's cards add to the running count."""
    total = 0
    for place in range(table.first, table.dealt):
        total += game.tags[table.cards[_u(place)]]
    return total


@_inlined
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


@_inlined
def _play_round(game: Any, table: Any, nodes: Any, rows: Any) -> int:
    """Returns 0, a blank node, or `_DRY` for a void round."""
    seats, first = game.seats, table.first
    table.hole = first + 2 * seats + 1
    table.dealt = table.hole + game.hole_card
    while table.shuffled < table.dealt:
        _shuffle_more(game, table)
    up = table.cards[_u(first + seats)]
    dealer = game.dealer[DEALER_START, up]
    peeked = game.peeks[up] & (game.dealer[dealer, table.cards[_u(table.hole)]] == NATURAL)
    insured_at = _count(game, table) if game.counted and game.insures[up] else 0
    table.needs_dealer = False
    for number in range(seats):
        seat, node = table.seats[_u(number)], game.roots[_u(number), up]
        for card in range(2):
            node = nodes[node].children[table.cards[_u(first + number + card * (seats + 1))]]
        if nodes[node].moves[0] == BLANK:
            return node
        # With no offer of insurance this is the node 0, where nothing is chosen.
        offer = nodes[node].insurance if game.insures[up] else 0
        move = nodes[offer].moves[_u(insured_at)]
        seat.insurance, seat.lost = offer if move == INSURE else 0, nodes[offer].lost[move]
        seat.hands[0], seat.held = node, 1
        if not peeked:
            blank = _play_seat(game, table, nodes, seat)
            if blank != 0:
                return blank
    ending = _play_dealer(game, table, dealer)
    if table.dealt > table.size:
        return _DRY
    for number in range(seats):
        _settle(game, table, nodes, number, ending, rows[_u(table.rounds), _u(number)])
    return 0


@_inlined
def _play_seat(game: Any, table: Any, nodes: Any, seat: Any) -> int:
    node = split = seat.hands[0]
    held, done, lost = 1, 0, seat.lost
    while True:
        hand = nodes[node]
        move = hand.moves[_u(_count(game, table) if game.counted else 0)]
        if game.errs:
            lost += hand.lost[move]
        if move == DRAW:
            node = hand.children[_draw(game, table)]
            if table.dealt > table.size:
                return _DRY
        elif move == STOP:
            seat.hands[_u(done)], node, done = node, split, done + 1
            table.needs_dealer |= hand.needs_dealer
            if done == held:
                seat.held, seat.lost = held, lost
                return 0
        elif move == BLANK:
            return node
        else:
            node = hand.after[move]
            if move == SPLIT:
                held, split = held + 1, node


@_inlined
def _play_dealer(game: Any, table: Any, state: Any) -> Any:
    second = table.cards[_u(table.hole)] if game.hole_card else _draw(game, table)
    state = game.dealer[state, second]
    # With no need to draw, every ending but a natural pays the same.
    state = state if table.needs_dealer else min(state, BUST)
    if table.dealt + 3 <= table.shuffled:
        # An ending leads to itself, so these draws need no branch for the processor to guess.
        place = table.dealt
        for ahead in range(3):
            table.dealt += state >= DEALER_ENDINGS
            state = game.dealer[_u(state), table.cards[_u(place + ahead)]]
    while state >= DEALER_ENDINGS:
        state = game.dealer[_u(state), _draw(game, table)]
    return state


@_inlined
def _settle(game: Any, table: Any, nodes: Any, number: int, ending: Any, row: Any) -> None:
    seat = table.seats[_u(number)]
    insurance = nodes[seat.insurance]
    net, stake, hand = insurance.pays[_u(ending)], insurance.stake, 0
    while hand < seat.held:
        net += nodes[seat.hands[_u(hand)]].pays[_u(ending)]
        stake += nodes[seat.hands[_u(hand)]].stake
        hand += 1
    chips = _bet(game, table, number, row)
    row.net, row.stake, row.hands = chips * net, chips * stake, seat.held
    row.lost = row.bet * seat.lost


@_inlined
def _bet(game: Any, table: Any, number: int, row: Any) -> int:
    """Notes the bet that the count called for before the deal, and returns it in chips."""
    count = game.counts[_u(table.first), _u(table.running + MAX_RUNNING)] if game.counted else 0
    chips = game.bets[_u(number), _u(count)]
    row.count, row.bet = count, CHIP * chips
    return chips
