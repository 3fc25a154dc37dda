"""An export's tables as CSV, a file each."""

import csv
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ...store.export import TABLES, Rows
from .cells import as_text

_NAMES = {"player", "table_name", "variant", "tournament"}
"""The columns whose text a user chose."""


def csv_files(path: Path) -> dict[str, Path]:
    """By table. The decisions go in the file that was named, and the others beside it."""
    beside = {name: path.with_stem(f"{path.stem}-{name}") for name in TABLES}
    return beside | {"decisions": path}


def write_tables(files: Mapping[str, Path], batches: Iterable[Rows]) -> None:
    with ExitStack() as stack:
        writers: dict[str, Any] = {}
        for name, path in files.items():
            file = stack.enter_context(path.open("w", encoding="utf-8", newline=""))
            writers[name] = csv.writer(file, lineterminator="\n")
            writers[name].writerow(TABLES[name]._fields)
        for batch in batches:
            for name, rows in batch.tables():
                places = [at for at, column in enumerate(TABLES[name]._fields) if column in _NAMES]
                writers[name].writerows(_as_cells(row, places) for row in rows)


def _as_cells(row: tuple[Any, ...], names: list[int]) -> list[Any]:
    cells = list(row)
    for place in names:
        cells[place] = as_text(cells[place] or "")
    return cells
