"""A learner's progress for a terminal, and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict
from rich.columns import Columns
from rich.console import RenderableType, group
from rich.table import Table
from rich.text import Text

from ...coach.drills.returning import some_of
from ...engine import CHIP
from ...protocol import ChartRow, Progress, Skill, Stretch
from ...reports.charts.text import grid
from ...reports.layout import columns, heading, note
from ...reports.terminal import printable
from ...reports.times import local_time, time_text

_MARKS = {
    "known": ("+", "grey0 on pale_green3", "known"),
    "learning": ("~", "grey0 on light_goldenrod2", "getting there"),
    "missed": ("!", "bold grey0 on light_coral", "missed"),
    "": (" ", "dim", "not met yet"),
}
"""Each has a sign, for a terminal with no colour."""

_LONGEST_BAR = 18
_NAMED = 8


@group()
def progress_text(
    found: Progress, practise: str, where: str, ascii_only: bool
) -> Iterator[RenderableType]:
    marks = _marks(found)
    yield printable(heading(f"Your chart of {found.variant}"))
    yield Text("  ").join(
        Text.assemble((f" {sign} ", style), f" {marks[mark]} {words}")
        for mark, (sign, style, words) in _MARKS.items()
    )
    grids = (
        Text.assemble(heading(part.title), "\n", grid(part.ups, part.rows, _marked))
        for part in found.parts
    )
    yield from ("", Columns(grids, padding=(1, 3)), "")
    if found.missed:
        yield printable(Text(f"To practise: {some_of(found.missed, _NAMED)}."))
        yield printable(Text(f"Practise them: {practise}", overflow="ignore", no_wrap=True))
        yield ""
    for count, hands in found.departures.items():
        named = some_of(hands, _NAMED)
        yield from (printable(Text(f"Departures by {count} to practise: {named}.")), "")
    yield heading("What your mistakes cost at the table")
    yield _costs(found.stretches, ascii_only) if found.stretches else note("No round yet.")
    if found.skills:
        yield from ("", heading("Drills"), _skills(found.skills))
    yield from ("", printable(note(where)))


def progress_document(found: Progress) -> dict[str, Any]:
    marks = _marks(found)
    stretches = (
        asdict(each) | {"at": _iso(each.at), "cost": each.cost / CHIP, "bet": each.bet / CHIP}
        for each in found.stretches
    )
    return {
        "variant": found.variant,
        "cells": {mark or "unmet": marks[mark] for mark in _MARKS},
        "missed": found.missed,
        "departures": found.departures,
        "stretches": list(stretches),
        "skills": [asdict(each) | {"at": _iso(each.at)} for each in found.skills],
    }


def _iso(at: int) -> str | None:
    return local_time(at).isoformat() if at else None


def _marks(found: Progress) -> Counter[str]:
    return Counter(mark for part in found.parts for row in part.rows for mark in row.marks)


def _marked(row: ChartRow, width: int) -> Iterator[Text]:
    for code, mark in zip(row.cells, row.marks, strict=True):
        sign, style, _ = _MARKS[mark]
        yield Text(f"{sign}{code}".ljust(width), style)


def _costs(stretches: Sequence[Stretch], ascii_only: bool) -> Table:
    table = columns("Up to", "Rounds", "Mistakes", "Chips", "Of bets", "")
    table.columns[-1].justify = "left"
    shares = [each.cost / max(1, each.bet) for each in stretches]
    for each, share in zip(stretches, shares, strict=True):
        bar = ("#" if ascii_only else "█") * round(_LONGEST_BAR * share / (max(shares) or 1))
        figures = f"{each.rounds:,}", f"{each.mistakes:,}", f"{each.cost / CHIP:,.2f}"
        table.add_row(time_text(each.at)[:-3], *figures, f"{share:.2%}", Text(bar, "red"))
    return table


def _skills(skills: Sequence[Skill]) -> Table:
    table = columns("Skill", "Right", "Lately", "Fastest", "Last tried")
    for each in skills:
        table.add_row(
            printable(Text(each.name)),
            f"{each.right:,} of {each.asked:,}",
            f"{sum(each.lately)} of {len(each.lately)}" * bool(each.lately),
            f"{each.fastest:.2f} s a card" * bool(each.fastest),
            time_text(each.at)[:10] * bool(each.at),
        )
    return table
