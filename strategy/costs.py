"""The exact return of playing a chart, and what each of its cells costs."""

from collections import defaultdict
from typing import NamedTuple

from msgspec import Struct

from ..engine import Action, Card, Holding, Rules, Turn
from ..refusal import Refusal, quote
from ..solver.progress import Progress, reporting
from ..solver.rounds import NextRound
from .charts.chart import table_name
from .files import built_in_strategy
from .playbook import Playbook
from .sheet import column_of, row_of
from .strategy import Strategy
from .switching import lone_hand

_LEAST = 1e-9


class Cost(Struct, frozen=True):
    hand: str
    up: str
    play: Action
    better: Action
    cost: float
    """What the return would gain if this cell alone were that of the chart by totals."""


class _Cell(NamedTuple):
    hand: str
    up: str


class Pricing:
    def __init__(self, strategy: Strategy, round_: NextRound) -> None:
        if strategy.count:
            cause = f"{quote(strategy.name)} has a count, so its return is that of whole shoes"
            fix = "Use upcard simulate --bots, or name a chart alone."
            raise Refusal("bad_options", f"{cause} and not of one round. {fix}")
        self.strategy, self._round = strategy, round_
        self._book = Playbook(strategy, round_.rules, round_.model)
        self._totals = Playbook(built_in_strategy("totals"), round_.rules, round_.model)

    def expected_return(self, progress: Progress | None = None) -> float:
        policy = None if self.strategy.chart == "solver" else _Played(self._book)
        return self._round.solved(policy).expected_return(progress)

    def costs(self, progress: Progress | None = None) -> list[Cost]:
        """The costliest first."""
        if isinstance(self.strategy.chart, str):
            return []
        compared = _Compared(self._book, self._totals)
        whole = self._round.solved(compared)
        parts = {shown: whole.return_against(shown) for shown in whole.dealers}
        found: list[Cost] = []
        for cell in reporting(list(compared.plays), progress):
            mended = self._round.solved(_Mended(self._book, self._totals, cell))
            gain = sum(mended.return_against(s) - parts[s] for s in compared.dealers[cell.up])
            if gain > _LEAST:
                found.append(Cost(*cell, *compared.plays[cell][1:], gain))
        return sorted(found, key=lambda each: -each.cost)


class _Played:
    def __init__(self, book: Playbook) -> None:
        self._book = book

    def play(self, turn: Turn) -> Action:
        return self._book.play(turn)

    def points(self, cards: tuple[Card, ...], up: Card, switched: bool) -> float:
        lone = lone_hand(self._book.rules, cards, up, switched=switched)
        return self._book.worths_at(lone, [0])[0]


class _Compared(_Played):
    """Notes each cell in which it differs from the chart by totals."""

    def __init__(self, book: Playbook, totals: Playbook) -> None:
        super().__init__(book)
        self._totals = totals
        self.dealers = defaultdict[str, set[Holding]](set)
        self.plays: dict[_Cell, tuple[int, Action, Action]] = {}
        """The number of cards in the shortest hand that differs, and its two plays."""

    def play(self, turn: Turn) -> Action:
        play, better = super().play(turn), self._totals.play(turn)
        cell = _cell_of(self._book.rules, turn)
        self.dealers[cell.up].add(turn.dealer)
        if play is not better and (cell not in self.plays or len(turn.cards) < self.plays[cell][0]):
            self.plays[cell] = len(turn.cards), play, better
        return play


class _Mended(_Played):
    def __init__(self, book: Playbook, totals: Playbook, cell: _Cell) -> None:
        super().__init__(book)
        self._totals, self._cell = totals, cell

    def play(self, turn: Turn) -> Action:
        mended = _cell_of(self._book.rules, turn) == self._cell
        return (self._totals if mended else self._book).play(turn)


def _cell_of(rules: Rules, turn: Turn) -> _Cell:
    table = table_name(rules, turn.bets, bool(turn.free))
    return _Cell(f"{table} {row_of(turn)}".strip(), column_of(turn))
