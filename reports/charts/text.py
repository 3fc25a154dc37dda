"""Charts for a terminal. The letters carry the meaning, and colour only helps."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from textwrap import fill

from rich.columns import Columns
from rich.console import RenderableType, group
from rich.text import Text

from ...engine import Model, Rules
from ...protocol import ChartPart, ChartRow
from ...strategy.indices.lines import AtCount
from ..layout import bullets, heading, note
from ..rules_text import summary
from ..strategies import shoe_words
from .chart import charts

_BACKGROUNDS = {
    "H": "grey85",
    "S": "light_goldenrod2",
    "P": "pale_green3",
    "D": "sky_blue1",
    "T": "steel_blue1",
    "Q": "cornflower_blue",
    "R": "light_coral",
    "W": "plum2",
    "X": "light_coral",
}


@group()
def chart_text(rules: Rules, model: Model, at: AtCount | None = None) -> Iterator[RenderableType]:
    both = charts(rules, model, at)
    totals = both.totals
    by_totals = Text("\n\n").join(map(part_text, totals.parts))
    legend = [Text.assemble(_cell(code, 3), f" {words}") for code, words in totals.legend.items()]
    left = Text("\n").join([by_totals, Text(), *legend])
    right = Text("\n\n").join(map(part_text, both.hands))

    yield heading(
        f"{rules.name}: best play by the {model} model" + f", {shoe_words(at)}" * bool(at)
    )
    yield bullets(summary(rules))
    yield ""
    yield Columns([left, right], padding=(1, 3))
    yield ""
    yield heading("Two-card exceptions to the chart by totals")
    yield Columns([Text(line) for line in totals.exceptions or ["None."]], padding=(0, 3))
    yield ""
    yield note("\n".join(totals.notes))


def part_text(part: ChartPart) -> Text:
    """With its note no wider than its grid."""
    cells = grid(part.ups, part.rows)
    notes = [note(fill(part.note, len(cells.split()[0])))] if part.note else []
    return Text("\n").join([heading(part.title), cells, *notes])


def _cell(code: str, width: int) -> Text:
    background = _BACKGROUNDS.get(code[0])
    return Text(f" {code}".ljust(width), f"grey0 on {background}" if background else "")


def _plays(row: ChartRow, width: int) -> Iterator[Text]:
    return (_cell(code, width) for code in row.cells)


def grid(
    ups: Sequence[str],
    rows: Sequence[ChartRow],
    cells: Callable[[ChartRow, int], Iterable[Text]] = _plays,
) -> Text:
    """The dealer's up cards go across. `cells` draws a row's, each of the width given."""
    label = 1 + max(len(row.label) for row in rows)
    width = 1 + max(2, *(len(code) for row in rows for code in row.cells))
    lines = [Text(" " * label + "".join(f" {up}".ljust(width) for up in ups), "bold")]
    lines += (Text.assemble(row.label.ljust(label), *cells(row, width)) for row in rows)
    return Text("\n").join(lines)
