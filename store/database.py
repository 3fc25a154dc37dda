"""Opens a database file, and refuses one that is not ours to open."""

import os
import re
import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from .. import migrations as schema
from ..refusal import Refusal
from .backup import back_up, is_whole_copy

_DAMAGED = " The file is damaged: restore a backup."


@contextmanager
def open_database(path: Path, *, write: bool = False) -> Generator[sqlite3.Connection]:
    """An existing database, beside a running server or not. `write` is for small host commands."""
    if not path.is_file():
        raise Refusal("no_database", f"There is no database at {path}.")
    with explaining(path):
        version = _version(path)
        if not version:
            raise Refusal("empty_database", f"{path} is empty: nothing has been played on it.")
        if version < schema.SCHEMA_VERSION:
            if is_claimed(path):
                advice = "Stop it, and this release will bring the file up to date."
                raise Refusal("database_in_use", f"An older upcard is playing on {path}. {advice}")
            with claim_database(path):
                pass
        with closing(_writer(path) if write else _reader(path)) as db:
            yield db


@contextmanager
def claim_database(path: Path) -> Generator[sqlite3.Connection]:
    """The database for the one process that plays on it, made or migrated if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with explaining(path):
        if path.exists() and not beside(path, ".lock").exists():
            # Someone else's file is refused before a lock file appears beside it.
            _version(path)
        with _locked(path):
            if not path.exists():
                # It will hold the secrets of shoes in play.
                path.touch(mode=0o600)
            _refuse_stale_log(path)
            version = _version(path)
            with closing(_writer(path)) as db:
                _migrate(db, path, version)
                yield db


def is_claimed(path: Path) -> bool:
    if not (path.exists() and beside(path, ".lock").exists()):
        return False
    try:
        with _locked(path):
            return False
    except Refusal:
        return True


def running_url(database: Path) -> str | None:
    """The address of the server that is playing on this database, if one is."""
    with suppress(FileNotFoundError):
        url = beside(database, ".url").read_text(encoding="utf-8").strip()
        return url if url and is_claimed(database) else None


@contextmanager
def transaction(db: sqlite3.Connection) -> Generator[None]:
    """Takes the write lock at once: a deferred transaction could fail halfway on a busy file."""
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    except BaseException:
        db.rollback()
        raise


@contextmanager
def snapshot(db: sqlite3.Connection) -> Generator[None]:
    """Every query inside sees the same commit, whatever a server writes meanwhile."""
    db.execute("BEGIN")
    try:
        yield
    finally:
        db.rollback()


@contextmanager
def explaining(path: Path) -> Generator[None]:
    try:
        yield
    except sqlite3.Error as error:
        corrupt = getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")
        cause = ascii(str(error))[1:-1]
        message = f"The database {path} failed: {cause}.{_DAMAGED if corrupt else ''}"
        raise Refusal("database_failed", message) from error


def beside(path: Path, suffix: str) -> Path:
    return Path(f"{path.resolve()}{suffix}")


def _connect(path: Path, parameters: str) -> sqlite3.Connection:
    # SQLite wants a Windows share as a path, not as the URI's host.
    uri = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())
    return sqlite3.connect(f"{uri}?{parameters}", uri=True, check_same_thread=False)


def _writer(path: Path) -> sqlite3.Connection:
    db = _connect(path, "mode=rw")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA foreign_keys = ON")
    # Or a REPLACE would get past the triggers that keep transfers as they are.
    db.execute("PRAGMA recursive_triggers = ON")
    return db


def _reader(path: Path) -> sqlite3.Connection:
    """Leaves the file, and the log of a server or a crash, just as they were."""
    if beside(path, "-wal").exists() or beside(path, "-journal").exists():
        return _connect(path, "mode=ro")
    if not os.access(path.resolve().parent, os.W_OK):
        # On a read-only disk, SQLite could not make the empty log that it reads through.
        return _connect(path, "immutable=1")
    # Only a connection that may write removes that log again.
    db = _connect(path, "mode=rw")
    db.execute("PRAGMA query_only = ON")
    return db


def _refuse_stale_log(path: Path) -> None:
    """SQLite would apply a crashed file's log to the backup that has taken the file's place."""
    log = beside(path, "-wal")
    if log.exists() and log.stat().st_size and is_whole_copy(path):
        cause = f"{path} is a backup, but {log.name} beside it is from the file that it replaced."
        raise Refusal("stale_log", f"{cause} Move {log.name} away, and start again.")


def _version(path: Path) -> int:
    """The schema's version, or 0 for a file with nothing in it."""
    foreign = Refusal("not_our_database", f"{path} is not an upcard database.")
    try:
        with closing(_reader(path)) as db:
            ours, version, objects = db.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            raise foreign from None
        raise
    except UnicodeDecodeError:
        # SQLite's own message quotes the damaged schema.
        message = f"The database {path} cannot be read.{_DAMAGED}"
        raise Refusal("database_failed", message) from None
    if ours != schema.APPLICATION_ID and (ours or version or objects):
        raise foreign
    if version > schema.SCHEMA_VERSION:
        raise Refusal("newer_database", f"{path} is from a newer upcard. Upgrade to open it.")
    return version


@contextmanager
def _locked(path: Path) -> Generator[None]:
    lock = FileLock(beside(path, ".lock"), timeout=0.2, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        message = f"Another upcard is playing on {path}. Stop it, or choose a file with --db."
        raise Refusal("database_in_use", message) from None
    try:
        yield
    finally:
        lock.release()


def _migrate(db: sqlite3.Connection, path: Path, version: int) -> None:
    if not version:
        db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    elif version < schema.SCHEMA_VERSION:
        names = (beside(path, f".v{version}{f'-{n}' if n > 1 else ''}.bak") for n in count(1))
        back_up(db, next(name for name in names if not name.exists()))
    db.execute("PRAGMA journal_mode = WAL")
    if version < schema.SCHEMA_VERSION:
        schema.migrate(db)
