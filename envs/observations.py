"""What a seat can see, as arrays. docs/environments.md names every number."""

import struct
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine import CHIP, Holding
from ..engine.events import Acted
from ..engine.play.hands import Hand
from .asking import NOTHING, QUESTIONS
from .game import Game

Observation: TypeAlias = dict[str, NDArray[Any]]

_NO_HAND = Hand()
_MOST_OF_A_VALUE = 128
"""The tens of eight decks."""

# Making four small arrays would take longer than playing the hand.
_pack = struct.Struct("35q").pack


def seat_spaces(game: Game) -> dict[str, spaces.Space[Any]]:
    """Alike in every variant, so that an agent can move between them."""
    most = [max(game.bets, default=1), 8, 1, 10, 10, 10, 10]
    return {
        "hand": spaces.MultiDiscrete([32, 27, 2, 2, 2, 9, 2, len(QUESTIONS)]),
        "cards": spaces.Box(0, 21, (10,), np.int64),
        "seat": spaces.Box(0, np.array(most), dtype=np.int64),
        "seen": spaces.Box(0, _MOST_OF_A_VALUE, (10,), np.int64),
    }


def table_spaces(game: Game) -> dict[str, spaces.Space[Any]]:
    return {
        "table": spaces.Box(0, np.inf, (len(game.names), 4), np.float64),
        "rounds_left": spaces.Box(0, np.inf, (1,), np.float64),
    }


def totals(hand: Holding, dealer: Holding, question: int) -> tuple[int, ...]:
    """All that a chart goes by. It begins as an observation of Gymnasium's own blackjack does."""
    shown = 1 if dealer.soft and dealer.count == 1 else dealer.total
    return hand.total, shown, hand.soft, hand.pair, dealer.soft, hand.bets, hand.free > 0, question


def seat_view(game: Game, number: int) -> Observation:
    """Of the hand that the seat is asked about, or else of its last."""
    ask, seat = game.ask, game.seats.get(number)
    question, turn = (ask.question, ask.turn) if ask and ask.seat == number else (NOTHING, None)
    hand, cards, own = _NO_HAND, [0] * 10, [0] * 7
    if seat:
        hand = seat.hands[turn.hand if turn else -1]
        for card in hand.cards:
            cards[card.points - 1] += 1
        own = [seat.wager.bet // CHIP, len(seat.hands), seat.insurance > 0]
        for first, second in seat.first_cards:
            own += first.points, second.points
        own += [0] * (7 - len(own))
    packed = _pack(*totals(hand.holding, game.dealer.holding, question), *cards, *own, *game.seen)
    flat = np.frombuffer(bytearray(packed), np.int64)
    return {"hand": flat[:8], "cards": flat[8:18], "seat": flat[18:25], "seen": flat[25:]}


def table_view(game: Game, number: int) -> Observation:
    """A row for each seat, from this one's round to the one before it."""
    seats = [*range(1, len(game.names) + 1)]
    rows = [_row(game, each) for each in seats[number - 1 :] + seats[: number - 1]]
    return {
        "table": np.array(rows, np.float64),
        "rounds_left": np.array([game.rounds_left], np.float64),
    }


def _row(game: Game, number: int) -> tuple[float, ...]:
    seat = game.seats.get(number)
    staked = sum(wager.total for wager in game.wagers if wager.seat == number)
    staked += sum(
        each.staked for each in game.events if type(each) is Acted and each.seat == number
    )
    return (
        seat.hands[-1].holding.total if seat else 0,
        staked / CHIP,
        game.stack_of(number),
        game.order.index(number) + 1 if number in game.order else 0,
    )
