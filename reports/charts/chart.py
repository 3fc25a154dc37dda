"""A variant's strategy as charts: letters in grids, a legend, and the exceptions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ...engine import Action, Model, Rules
from ...protocol import Chart, ChartPart, ChartRow
from ...solver.questions import insurance_turn
from ...solver.side_bets import insurance_odds
from ...solver.solver import Solver
from ...solver.unseen import VALUES
from ...strategy.basic import Basic, basic_of
from ...strategy.charts.letters import NEVER
from ...strategy.indices.lines import AtCount, solver_at
from ...strategy.sheet import Hand
from ..rules_text import either
from .codes import code_of, legend_of
from .parts import hand_label, hands_table, parts_of, tables_of


class Charts(Struct, frozen=True):
    totals: Chart
    """Its legend covers the letters in `hands` too."""
    hands: tuple[ChartPart, ...]
    """The first move of every two-card hand."""


def table_chart(rules: Rules, model: Model, at: AtCount | None = None) -> Chart:
    """The chart by totals."""
    basic = basic_of(solver_at(rules, model, at))
    parts = tuple(part for table in tables_of(basic) for part in parts_of(basic, table))
    rows = (
        ChartRow(row, tuple(code_of(basic.plays(row, each)) for each in basic.columns))
        for row in basic.rows
    )
    return Chart(
        ups=tuple(map(str, basic.columns)),
        rows=tuple(rows),
        legend=legend_of(_cells(parts)),
        exceptions=tuple(_exception_lines(basic)),
        parts=parts,
        notes=tuple(_notes(basic.solver, set(_cells(parts)))),
    )


def charts(rules: Rules, model: Model, at: AtCount | None = None) -> Charts:
    basic, totals = basic_of(solver_at(rules, model, at)), table_chart(rules, model, at)
    hands = tuple(parts_of(basic, hands_table(basic)))
    return Charts(replace(totals, legend=legend_of(_cells((*totals.parts, *hands)))), hands)


def exceptions(basic: Basic) -> Iterator[tuple[Hand, str, Action, Action]]:
    """Each with its column, its best move and its total's."""
    for row, hands in basic.rows.items():
        if len(hands) > 1 and len(hands[0]) == 2:
            for hand in hands:
                for column in basic.columns:
                    best, usual = basic.first_move(hand, column), basic.plays(row, column)[0]
                    if best is not usual:
                        yield hand, column, best, usual


def _cells(parts: Iterable[ChartPart]) -> Iterator[str]:
    return (cell for part in parts for row in part.rows for cell in row.cells)


def _exception_lines(basic: Basic) -> Iterator[str]:
    columns: dict[tuple[Hand, Action, Action], list[str]] = defaultdict(list)
    for hand, column, best, usual in exceptions(basic):
        columns[hand, best, usual].append(column)
    for (hand, best, usual), against in columns.items():
        yield f"{hand_label(hand)} v {either(against)}: {best}, not {usual}"


def _notes(solver: Solver, cells: set[str]) -> Iterator[str]:
    rules, model = solver.rules, solver.model
    yield "A small letter is what to do when the play before it is not allowed."
    yield "A pair that may not be split again goes by its total."
    yield "10 stands for any ten-value."
    if NEVER in cells:
        yield f"{NEVER} marks cards that this shoe cannot deal."
    if rules.free_double_on or rules.free_splits:
        yield "Where a double or a split is free, the chart means the free one."
    if insurance_odds(rules):
        gains = solver.best(insurance_turn((), VALUES[0])) is Action.INSURE
        yield (
            "This shoe is so rich in tens that insurance gains." if gains else "Decline insurance."
        )
    if model == "exact" and any(bonus.suits != "any" for bonus in rules.bonus):
        yield "The charts know no suits. Suited cards that could make a bonus may play otherwise."
