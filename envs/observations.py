"""What a seat can see, as arrays. docs/environments.md names every number."""

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine import CHIP, Holding
from ..engine.play.hands import Hand
from .asking import NOTHING, QUESTIONS
from .game import Game

Observation: TypeAlias = dict[str, NDArray[Any]]

_NO_HAND = Hand()
_MOST_OF_A_VALUE = 128
"""The tens of eight decks."""


def seat_spaces(game: Game) -> dict[str, spaces.Space[Any]]:
    """Alike in every variant, so that an agent can move between them."""
    most = [game.table.max_bet // CHIP, 8, 1, 10, 10, 10, 10]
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


def totals(hand: Holding, dealer: Holding, question: int) -> NDArray[np.int64]:
    """All that a chart goes by. It begins as an observation of Gymnasium's own blackjack does."""
    shown = 1 if dealer.soft and dealer.count == 1 else dealer.total
    numbers = hand.total, shown, hand.soft, hand.pair, dealer.soft, hand.bets, hand.free > 0
    return np.array((*numbers, question), np.int64)


def seat_view(game: Game, number: int) -> Observation:
    """Of the hand that the seat is asked about, or else of its last."""
    ask = game.ask if game.ask and game.ask.seat == number else None
    hand, cards, own = _NO_HAND, [0] * 10, [0] * 7
    if seat := game.seats.get(number):
        hand = seat.hands[ask.turn.hand if ask and ask.turn else -1]
        for card in hand.cards:
            cards[card.points - 1] += 1
        first = [card.points for dealt in seat.first_cards for card in dealt]
        own[: 3 + len(first)] = seat.wager.bet // CHIP, len(seat.hands), seat.insurance > 0, *first
    return {
        "hand": totals(hand.holding, game.dealer.holding, ask.question if ask else NOTHING),
        "cards": np.array(cards, np.int64),
        "seat": np.array(own, np.int64),
        "seen": np.array(game.seen, np.int64),
    }


def table_view(game: Game, number: int) -> Observation:
    """A row for each seat, from this one's round to the one before it."""
    seats = [*game.table.players]
    rows = [_row(game, each) for each in seats[number - 1 :] + seats[: number - 1]]
    return {
        "table": np.array(rows, np.float64),
        "rounds_left": np.array([game.rounds_left], np.float64),
    }


def _row(game: Game, number: int) -> tuple[float, ...]:
    seat = game.seats.get(number)
    return (
        seat.hands[-1].holding.total if seat else 0,
        game.table.players[number].staked / CHIP,
        game.stack_of(number),
        game.order.index(number) + 1 if number in game.order else 0,
    )
