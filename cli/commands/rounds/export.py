from array import array
from itertools import islice
from pathlib import Path

import click

from ....coach.tabulating import Tabulator
from ....engine import Model
from ....files.drafts import drafting, refuse_existing
from ....refusal import Refusal
from ....reports.exports.tables import csv_files, write_tables
from ....reports.layout import counted
from ....store.export import write_database
from ....store.history import last_id
from ...shared.options import json_option, limit_option, model_option
from ...shared.output import print_result, progress_bar
from ...shared.records import nothing_stored, open_records, records_options
from ...shared.selection import Selection, selection_options

_SQLITE = (".db", ".sqlite", ".sqlite3")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@selection_options("One player's seats.")
@limit_option("Only the latest N rounds.")
@model_option
@json_option
@records_options
def export(
    file: Path, selection: Selection, limit: int | None, model: Model, as_json: bool, db: Path
) -> None:
    """Write rounds, hands and decisions to a new FILE, to analyse.

    FILE.db is plain SQLite, for Datasette or pandas. FILE.csv gets the decisions, and each other
    table a file beside it. Neither holds a token or a shoe's secret, so they can be shared.

    \b
    Examples:
      upcard export hands.db
      upcard export hands.db --run last
      upcard export ann.csv --player ann --since yesterday
    """
    file = file.expanduser()
    as_csv = file.suffix.lower() == ".csv"
    files = list(csv_files(file).values()) if as_csv else [_new_database(file)]
    with open_records(db) as source, drafting(files) as folder:
        if not last_id(source):
            raise nothing_stored(db)
        player, found, _ = selection.find(source)
        with progress_bar("Searching"):
            ids = array("q", islice(found, limit))
        if not ids:
            raise selection.no_match()
        tabulator, draft = Tabulator(source, model, player), folder / file.name
        with progress_bar("Exporting") as show:
            batches = tabulator.batches(reversed(ids), lambda done: show(done, len(ids)))
            if as_csv:
                write_tables(csv_files(draft), batches)
            else:
                write_database(draft, batches)
    counts = tabulator.counts
    what = ", ".join(counted(n, name[:-1].replace("_", " ")) for name, n in counts.items())
    said = f"Exported {what} to {', '.join(map(str, files))}."
    print_result(said, {"files": [*map(str, files)], **counts}, as_json)


def _new_database(file: Path) -> Path:
    if file.suffix.lower() not in _SQLITE:
        raise Refusal("bad_path", "An export is SQLite or CSV, so end its name in .db or .csv.")
    # SQLite would apply another database's log to the new file.
    for log in ("wal", "journal"):
        refuse_existing(Path(f"{file}-{log}"))
    return file
