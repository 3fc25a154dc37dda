"""The look that every report has in a terminal."""

from collections.abc import Iterable

from rich.box import SIMPLE_HEAD, Box
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Column, Table
from rich.text import Text

# Hyphens, so that a table is the same in a terminal with no Unicode.
_RULED_HEAD = Box(str(SIMPLE_HEAD).replace("─", "-"), ascii=True)

_LEAST_WORD = 3


def heading(title: str) -> Text:
    return Text(title, "bold cyan")


def note(text: str) -> Text:
    return Text(text, "dim")


def bullets(lines: Iterable[str]) -> Table:
    """Short lines, down two columns."""
    items = list(lines)
    lists = [Table.grid(padding=(0, 1)) for _ in range(2)]
    for place, item in enumerate(items):
        lists[2 * place // len(items)].add_row(note("-"), Text(item))
    side_by_side = Table.grid(padding=(0, 2))
    side_by_side.add_row(*lists)
    return side_by_side


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


class _Columns(Table):
    """Where room is short, the padding and the words give way before a figure is broken."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        def widest(column: Column) -> int:
            cells = (column.header, *column.cells)
            return max(console.measure(cell, options=options).maximum for cell in cells)

        def leave_room(whole: list[Column]) -> bool:
            room = options.max_width - sum(map(widest, whole)) - 2 * (len(self.columns) - 1)
            return room >= _LEAST_WORD * (len(self.columns) - len(whole))

        if sum(widest(each) + 3 for each in self.columns) - 3 > options.max_width:
            self.collapse_padding = True
            figures = [each for each in self.columns if each.justify == "right"]
            asked = [each for each in self.columns if each.no_wrap or each in figures]
            # A column that may not wrap is cut short where it does not fit.
            whole = next(filter(leave_room, (asked, figures)), ())
            for column in self.columns:
                column.no_wrap = column in whole
        return super().__rich_console__(console, options)


def columns(*headers: str, left: int = 1) -> Table:
    """The first `left` columns hold words, and the rest figures. No cell is ever cut short."""
    table = _Columns(box=_RULED_HEAD, show_edge=False, pad_edge=False, border_style="dim")
    for place, header in enumerate(headers):
        table.add_column(header, justify="left" if place < left else "right", overflow="fold")
    return table
