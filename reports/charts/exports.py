"""A variant's charts as CSV and as JSON."""

import csv
import io
from typing import Any

from msgspec.structs import asdict

from ...engine import Model, Rules
from ...strategy.basic import basic_of
from ...strategy.charts.labels import BY_CARDS
from ...strategy.indices.lines import AtCount, solver_at
from .chart import charts, exceptions, table_chart
from .codes import with_fallbacks
from .parts import hand_label, hands_table, rows_of, tables_of


def chart_csv(rules: Rules, model: Model, at: AtCount | None = None) -> str:
    """The rows by totals, one for each two-card hand, and then any that those do not tell."""
    basic, totals = basic_of(solver_at(rules, model, at)), table_chart(rules, model, at)
    text, hands = io.StringIO(), hands_table(basic)
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("hand", *totals.ups))
    for row in (*totals.rows, *rows_of(hands, hands.rows, basic.columns)):
        writer.writerow((row.label, *row.cells))
    for table in tables_of(basic):
        for row in rows_of(table, table.rows, basic.columns):
            if table.key or row not in totals.rows:
                writer.writerow((f"{table.key or BY_CARDS} {row.label}", *row.cells))
    return text.getvalue()


def chart_document(rules: Rules, model: Model, at: AtCount | None = None) -> dict[str, Any]:
    basic, chart = basic_of(solver_at(rules, model, at)), charts(rules, model, at).totals
    hands = [
        {"cards": hand_label(hand), "up": column, "best": basic.first_move(hand, column)}
        for hand in basic.hands
        for column in basic.columns
    ]
    totals = [
        {"hand": row, "up": column, "best": plays[0], "else": plays[1:]}
        for row in basic.rows
        for column in basic.columns
        if (plays := with_fallbacks(basic.plays(row, column)))
    ]
    unusual = [
        {"cards": hand_label(hand), "up": column, "best": best, "by_totals": usual}
        for hand, column, best, usual in exceptions(basic)
    ]
    parts = [asdict(part) | {"rows": list(map(asdict, part.rows))} for part in chart.parts]
    lists = {"hands": hands, "totals": totals, "exceptions": unusual, "parts": parts}
    return {"variant": rules.name, "model": model, **lists, "legend": chart.legend}
