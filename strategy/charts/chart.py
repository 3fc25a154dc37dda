"""A chart as a value: a list of plays in each cell, and the first that is legal is made."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from operator import attrgetter
from typing import NamedTuple

from ...engine import Action, Card, Rules, Turn
from ...engine.rules.actions import HIT, STAND
from ...engine.rules.holding import holding_of
from ...refusal import Refusal
from ..points import BLACKJACK, MADE_21
from ..sheet import ACE_LAST, column_of, total_name, value_of
from ..switching import lone_hand

FREE = "free"
AFTER = {2: "after double", 3: "after triple", 4: "after quadruple", 8: "after second redouble"}
"""What begins the rows for a raised hand, by its stake in bets."""
AFTER_REDOUBLE = "after redouble"
"""How a game with redoubles writes `AFTER[4]`."""


class Cell(NamedTuple):
    plays: tuple[Action, ...]
    without_das: tuple[Action, ...]
    """In their place, where the game has no double after a split."""
    hits_from: int = 0
    """The number of cards, if any, from which a hand hits instead."""

    def plays_for(self, rules: Rules, turn: Turn) -> tuple[Action, ...]:
        if 0 < self.hits_from <= len(turn.cards):
            return (HIT,)
        return self.plays if rules.double_after_split else self.without_das


@dataclass(frozen=True)
class Chart:
    """Two that say the same are equal, whatever files they came from."""

    columns: frozenset[str]
    rows: Mapping[str, Mapping[str, Cell]] = field(hash=False)
    """Named as in `hard 16`, `pair A`, `6,10` or `free soft 18`, and then by column."""
    switch_points: Mapping[str, Mapping[str, float]] = field(hash=False)
    source: str = field(default="the chart", compare=False)

    def check(self, rules: Rules) -> None:
        """Refuses a game that the chart's columns do not fit."""
        if cause := next(self._misfits(rules), None):
            raise Refusal("bad_chart", f"{self.source}: {cause}")

    def play(self, rules: Rules, turn: Turn) -> Action:
        """Of any turn but insurance or a switch."""
        column = column_of(turn)
        for row in self._rows_for(turn):
            if cell := self.rows.get(row, {}).get(column):
                for action in cell.plays_for(rules, turn):
                    if action in turn.actions:
                        return action
        return last_resort(turn)

    def points(self, lone: Turn) -> float:
        """What a `lone_hand` counts for in weighing a switch."""
        rows = (self.switch_points.get(row) for row in _points_rows(lone))
        return next((row[column_of(lone)] for row in rows if row), 0.0)

    def _rows_for(self, turn: Turn) -> list[str]:
        """The most particular first."""
        rows = _plain_rows(turn)
        if turn.bets > 1 and any(row.startswith("after") for row in self.rows):
            return [f"{AFTER[turn.bets]} {row}" for row in rows]
        if turn.free:
            return [*(f"{FREE} {row}" for row in rows), *rows]
        if len(turn.cards) == 2 and turn.hands == 1:
            return [two_card_row(*turn.cards), *rows]
        return rows

    def _misfits(self, rules: Rules) -> Iterator[str]:
        values = [card for card in ACE_LAST if card in map(value_of, rules.deck)]
        hands = list(combinations_with_replacement(values, 2))
        if self.columns.isdisjoint(ACE_LAST) != rules.dealer_exposed:
            if rules.dealer_exposed:
                cause = f"its columns are up cards, but the dealer shows two cards in {rules.name}"
                yield f"{cause}. Head them with the dealer's totals, such as hard 12."
            cause = f"its columns are the dealer's totals, but {rules.name} has one up card"
            yield f"{cause}. Head them 2 to 10 and A."
        totals = (total_name(hand) for hand in map(holding_of, hands) if not hand.natural)
        for column in totals if rules.dealer_exposed else values:
            if column not in self.columns:
                yield f"it has no column for a dealer's {column}, which {rules.name} can deal."
        for hand in hands if rules.switch and self.switch_points else ():
            for switched in (False, True):
                rows = _points_rows(lone_hand(rules, hand, values[0], switched=switched))
                if self.switch_points.keys().isdisjoint(rows):
                    yield f"it has points for a switch, but no row 'points {rows[0]}'."


def table_name(rules: Rules, bets: int, free: bool) -> str:
    """What begins the rows for such a hand, as this game's chart writes them."""
    if bets == 1:
        return FREE * free
    return AFTER_REDOUBLE if rules.redoubles and bets == 4 else AFTER[bets]


def last_resort(turn: Turn) -> Action:
    """Where a chart is silent."""
    return HIT if HIT in turn.actions and turn.total < 17 + turn.soft else STAND


def two_card_row(*cards: Card) -> str:
    return ",".join(map(value_of, sorted(cards, key=attrgetter("points"))))


def _plain_rows(turn: Turn) -> list[str]:
    hand = turn.holding
    return [f"pair {value_of(turn.cards[0])}"] * hand.pair + [total_name(hand)]


def _points_rows(lone: Turn) -> list[str]:
    if lone.total == 21:
        return [BLACKJACK if lone.holding.natural else MADE_21]
    return _plain_rows(lone)
