"""Headless runs: a database file each, in one folder."""

import json
import re
from datetime import datetime
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

import msgspec

from ..files.home import data_folder
from ..refusal import Refusal, quote, suggest


class StoredRun(NamedTuple):
    at: int
    seed: str
    summary: Any


def new_run_file() -> Path:
    """Makes an empty file that no other run has. Its stem is the run's name."""
    _folder().mkdir(parents=True, exist_ok=True)
    name, numbers = f"{datetime.now():%Y%m%d-%H%M%S}", count(2)
    path = _folder() / f"{name}.db"
    while True:
        try:
            path.touch(mode=0o600, exist_ok=False)
        except FileExistsError:
            path = _folder() / f"{name}-{next(numbers)}.db"
        else:
            return path


def run_files() -> dict[str, Path]:
    """By name, newest first."""
    paths = sorted(_folder().glob("*.db"), key=_age, reverse=True)
    return {path.stem: path for path in paths}


def run_file(name: str) -> Path:
    """`name` may be `last`."""
    runs = run_files()
    if not runs:
        advice = "Make one with: upcard headless --rounds 1000"
        raise Refusal("no_such_run", f"There is no run in {_folder()}. {advice}")
    found = (
        next(iter(runs.values())) if name.lower() == "last" else runs.get(name.removesuffix(".db"))
    )
    if not found:
        hint = suggest(name, ["last", *list(runs)[:10]])
        raise Refusal("no_such_run", f"There is no run {quote(name)}. {hint}")
    return found


def save_run(db: Connection, run: StoredRun) -> None:
    """The caller holds a transaction."""
    values = [run.at, run.seed, json.dumps(run.summary)]
    db.execute("INSERT INTO runs (at, seed, summary) VALUES (?, ?, ?)", values)


def stored_runs(db: Connection, summary: type) -> list[StoredRun]:
    """Newest first, each with a summary of that type. A file may hold several runs."""
    rows = db.execute("SELECT at, seed, summary FROM runs ORDER BY rowid DESC")
    try:
        return [
            StoredRun(at, seed, msgspec.json.decode(text, type=summary)) for at, seed, text in rows
        ]
    except msgspec.DecodeError as error:
        raise Refusal("database_failed", f"A run's summary is damaged: {error}.") from None


def _folder() -> Path:
    return data_folder() / "runs"


def _age(path: Path) -> tuple[int, int, str]:
    # A copy or an audit must not make an old run the last, so the name decides where it can.
    dated = re.fullmatch(r"(\d{8})-(\d{6})(?:-(\d+))?", path.stem)
    return (int(dated[1] + dated[2]), int(dated[3] or 1), "") if dated else (0, 0, path.stem)
