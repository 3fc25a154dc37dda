"""The titled grids that make up a chart, and the rows of them that answer one turn."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...engine import Turn
from ...engine.rules.actions import STAND
from ...protocol import ChartPart, ChartRow
from ...strategy.basic import Basic
from ...strategy.charts.chart import FREE, table_name
from ...strategy.charts.labels import POINTS
from ...strategy.points import BLACKJACK, POINTS_IN_A_BET
from ...strategy.sheet import Hand, Sheet, column_of, row_of
from .codes import code_of

_KINDS = {"hard": "hard totals", "soft": "soft totals", "pair": "pairs"}

_BY_CARDS_NOTE = (
    "A number is how many cards call for a hit instead: S4 stands, but hits with 4 or more."
)
_FREE_NOTE = "For a hand that a free split added, with the house's bet on it."
_POINTS_NOTE = (
    "Add the points of your two hands as dealt, and then as switched. Switch if that gives more. "
    f"A point is 1/{POINTS_IN_A_BET} of a bet."
)
_FOUR_HANDS_NOTE = "Points for the two hands as dealt, and then as switched. The higher sum wins."


class Table(NamedTuple):
    """One kind of decision, before it is cut into grids."""

    key: str
    """What begins its rows' names in a file that holds them all."""
    title: str
    rows: Sequence[str]
    cell: Callable[[str, str], str]
    """By row and column."""
    note: str = ""
    by_kind: bool = True
    """Whether hard totals, soft totals and pairs each have a grid."""


def tables_of(basic: Basic) -> Iterator[Table]:
    if basic.rules.switch:
        yield _points(basic)
    for sheet in (basic.first, basic.free, *basic.raised.values()):
        if sheet:
            yield _table(basic, sheet)


def hands_table(basic: Basic) -> Table:
    hands = {hand_label(hand): hand for hand in basic.hands}

    def cell(row: str, column: str) -> str:
        return code_of([basic.first_move(hands[row], column)])

    return Table("", "Every two-card hand", list(hands), cell, by_kind=False)


def hand_label(hand: Hand) -> str:
    return ",".join(hand)


def rows_of(table: Table, rows: Iterable[str], columns: Collection[str]) -> tuple[ChartRow, ...]:
    return tuple(ChartRow(row, tuple(table.cell(row, each) for each in columns)) for row in rows)


def parts_of(basic: Basic, table: Table) -> Iterator[ChartPart]:
    """The table's own note goes with the first."""
    kinds = {"": table.rows}
    if table.by_kind:
        kinds = {name: [r for r in table.rows if _kind(r) == kind] for kind, name in _KINDS.items()}
    note = table.note
    for columns in _column_groups(basic):
        for kind, rows in kinds.items():
            if rows:
                yield _part(table, kind, rows, columns, note)
                note = ""


def lesson_for(basic: Basic, turn: Turn) -> ChartPart:
    """Of a turn that the chart speaks on."""
    if turn.switching:
        table = _points(basic)._replace(note=_FOUR_HANDS_NOTE)
        rows = [row for both in basic.points.rows_at(turn).values() for row in both]
    else:
        table, rows = _table(basic, basic.sheet_of(turn) or basic.first), [row_of(turn)]
    (columns,) = (each for each in _column_groups(basic) if column_of(turn) in each)
    return _part(table, "", rows, columns, table.note)


def cells_of(basic: Basic, turn: Turn) -> tuple[tuple[str, str, str], ...]:
    """Where the chart speaks of a turn: a table's key, a row and a column. It solves nothing."""
    if turn.insurance:
        return ()
    if turn.switching:
        rows = (row for both in basic.points.rows_at(turn).values() for row in both)
        return tuple((POINTS, row, column_of(turn)) for row in dict.fromkeys(rows))
    key = table_name(basic.rules, turn.bets, bool(turn.free))
    return ((key, row_of(turn), column_of(turn)),)


def _part(table: Table, kind: str, rows: Sequence[str], columns: list[str], note: str) -> ChartPart:
    dealer = columns[0].rpartition(" ")[0]
    title = ": ".join(filter(None, (table.title, kind))).capitalize()
    cells = rows_of(table, rows, columns)
    if any(cell[0].isalpha() and cell[-1].isdigit() for row in cells for cell in row.cells):
        note = f"{note} {_BY_CARDS_NOTE}".strip()
    return ChartPart(
        title=f"{title} v a {dealer} dealer" if dealer else title,
        across=f"Dealer's {dealer} total" if dealer else "Dealer's up card",
        ups=tuple(column.rpartition(" ")[2] for column in columns),
        rows=cells,
        note=note,
        key=table.key,
        dealer=dealer,
    )


def _column_groups(basic: Basic) -> list[list[str]]:
    """An exposed dealer's hard and soft totals are too many for one grid."""
    groups: dict[str, list[str]] = {}
    for column in basic.columns:
        groups.setdefault(column.rpartition(" ")[0], []).append(column)
    return list(groups.values())


def _kind(row: str) -> str:
    return "soft" if row == BLACKJACK else row.split()[0]


def _table(basic: Basic, sheet: Sheet) -> Table:
    def cell(row: str, column: str) -> str:
        count = basic.hits_from(row, column, sheet.stake)
        return f"{code_of(sheet.plays(row, column))}{count or ''}"

    if sheet.stake.bets > 1:
        return _raised(basic, sheet)
    if sheet.stake.free:
        return Table(FREE, "Free hands", list(sheet.rows), cell, _FREE_NOTE)
    return Table("", "Real hands" if basic.free else "", list(sheet.rows), cell)


def _raised(basic: Basic, sheet: Sheet) -> Table:
    def cell(row: str, column: str) -> str:
        return code_of(sheet.plays(row, column))

    key = table_name(basic.rules, sheet.stake.bets, free=False)
    stands = code_of([STAND])
    rows = [row for row in sheet.rows if any(cell(row, each) != stands for each in sheet.columns)]
    note = "By your total with that card. Stand on any other."
    return Table(key, key.replace("after", "After a"), rows, cell, note, by_kind=False)


def _points(basic: Basic) -> Table:
    def cell(row: str, column: str) -> str:
        return str(basic.points.against(column)[row])

    return Table(POINTS, "When to switch", basic.points.rows, cell, _POINTS_NOTE)
