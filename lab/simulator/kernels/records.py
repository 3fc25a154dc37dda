"""The kernel's tables and its state: numpy records, which numba passes as bare pointers."""

import numpy as np

from ....engine.rules import MAX_SEATS
from ....solver.endings import ENDINGS

KINDS = 19
"""Of card: ten values, and the suits of three ranks."""

RED = 256
"""A card in the shoe is its kind, plus this if it is red: a count may tell the colours apart.

It takes four bytes, since a shuffle swaps words faster than bytes.
"""

MAX_CARDS = 8 * 52
RESULTS = 128
"""A stake and what it is paid make a result. Rules with the most bonuses have about 100."""

DEALER_STATES = 128
DEALER_ENDINGS = len(ENDINGS)
DEALER_START = DEALER_ENDINGS
"""The dealer's states are the endings, the empty hand, and then the hands that draw."""

_PLACES = MAX_SEATS + 1
"""After the bots' seats comes that of the stand-in, who plays when they all sit out."""

_ROOM = 2 * MAX_CARDS + 8
"""For a shoe, and its discards if it runs dry."""

GAME = np.dtype(
    [
        *((name, "i8") for name in ("seats", "size", "cut")),
        ("ahead", "i8"),  # The cards of a new shoe that are shuffled at once.
        ("enough", "i8"),  # Where `solo.py` stops shuffling ahead.
        ("hands", "i8"),  # Dealt to each seat.
        ("counters", "i8"),  # How many different strategies count.
        ("infinite", "?"),
        ("solo", "?"),  # Whether `solo.py` can play it.
        ("hole_card", "?"),  # Whether the dealer's second card comes with the deal.
        *((name, "?") for name in ("hidden", "exposed")),  # How that card then lies.
        *((name, "?") for name in ("errs", "sits_out")),  # Whether any seat ever does.
        ("insures", "u1", KINDS),  # By the up card, as the next is.
        ("peeks", "u1", KINDS),  # Whether a dealer natural ends the round at once.
        ("tags", "i1", (MAX_SEATS, 2 * RED)),  # By counter and card.
        ("dealer", "u1", (KINDS, DEALER_STATES)),  # By the card drawn and the state.
        # The nodes of one card: by seat, any exposed card, the up card and their own.
        ("begun", "u4", (_PLACES, KINDS, KINDS, KINDS)),
        ("ordered", "u4", MAX_CARDS),
    ],
    align=True,
)

SWITCHER = np.dtype(
    [
        ("begun", "u4", (KINDS, KINDS)),  # As in `GAME`, for the hands that a switch makes.
        # By the up card, whether a switch made the hand, and its two cards.
        ("worths", "f8", (10, 2, 10, 10)),
    ],
    align=True,
)
"""Where seats are dealt two hands, there is one for each seat at each count. The stand-in's is the
table's solver's."""

_SEAT = np.dtype(
    [
        *(("hands", "u4", 8), ("held", "i4"), ("insurance", "u4"), ("lost", "f8")),
        ("counter", "i8"),  # Or -1, if it does not count.
        *(("count", "i8"), ("chips", "i8")),  # At the bet, and on each hand.
    ]
)

TABLE = np.dtype(
    [
        ("key", "u8"),
        *((name, "i8") for name in ("shoes", "rounds", "dealt", "shuffled", "size")),
        *((name, "i8") for name in ("first", "hole")),
        ("written", "i8"),  # The rows in use, with the usual ones.
        *((name, "i8") for name in ("playing", "spots")),  # This round's seats, and their hands.
        ("order", "u1", _PLACES),  # Which seats those are.
        ("dealer_cap", "u1"),
        ("seats", _SEAT, _PLACES),
        ("cards", "u4", _ROOM),
        ("running", "i4", (MAX_SEATS, _ROOM)),  # By counter, the tags of the cards before a place.
    ],
    align=True,
)
