"""The look that every report has in a terminal."""

from collections.abc import Iterable

from rich.box import SIMPLE_HEAD, Box
from rich.table import Table
from rich.text import Text

# Hyphens, so that a table is the same in a terminal with no Unicode.
_RULED_HEAD = Box(str(SIMPLE_HEAD).replace("─", "-"), ascii=True)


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


def columns(*headers: str, left: int = 1) -> Table:
    """The first `left` columns hold words, and the rest figures. No cell is ever cut short."""
    table = Table(box=_RULED_HEAD, show_edge=False, pad_edge=False, border_style="dim")
    for place, header in enumerate(headers):
        table.add_column(header, justify="left" if place < left else "right", overflow="fold")
    return table
