"""Opens a database file, and refuses one that is not ours to open."""

import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlite_utils import Database

from .. import migrations as schema
from ..engine.refusal import Refusal


@contextmanager
def open_database(path: Path, *, write: bool = False) -> Generator[Database]:
    """An existing database, beside a running server or not. `write` is for small host commands."""
    if not path.is_file():
        raise Refusal("no_database", f"There is no database at {path}.")
    with explaining(path):
        version = _version(path)
        if not version:
            raise Refusal("empty_database", f"{path} is empty: nothing has been played on it.")
        if version < schema.SCHEMA_VERSION:
            with claim_database(path):
                pass
        with closing(_connect(path, "rw" if write else "ro")) as db:
            yield db


@contextmanager
def claim_database(path: Path) -> Generator[Database]:
    """The database for the one process that plays on it, made or migrated if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with explaining(path):
        if path.exists():
            _version(path)
        with _locked(path):
            if not path.exists():
                # It will hold the secrets of shoes in play.
                path.touch(mode=0o600)
            with closing(_connect(path, "rw")) as db:
                _migrate(db, path)
                yield db


def is_claimed(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with _locked(path):
            return False
    except Refusal:
        return True


@contextmanager
def transaction(db: Database) -> Generator[None]:
    """Takes the write lock at once: a deferred transaction could fail halfway on a busy file."""
    db.conn.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.conn.execute("COMMIT")
    except BaseException:
        db.conn.rollback()
        raise


@contextmanager
def snapshot(db: Database) -> Generator[None]:
    """Every query inside sees the same commit, whatever a server writes meanwhile."""
    db.conn.execute("BEGIN")
    try:
        yield
    finally:
        db.conn.rollback()


@contextmanager
def explaining(path: Path) -> Generator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise Refusal("database_failed", f"The database {path} failed: {error}.") from error


def _connect(path: Path, mode: str) -> Database:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
    if mode == "rw":
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
    return Database(connection, execute_plugins=False)


def _version(path: Path) -> int:
    """The schema's version, or 0 for a file with nothing in it."""
    foreign = Refusal("not_our_database", f"{path} is not an upcard database.")
    try:
        with closing(_connect(path, "ro")) as db:
            ours, version, objects = db.conn.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            raise foreign from None
        raise
    if ours != schema.APPLICATION_ID and (ours or version or objects):
        raise foreign
    if version > schema.SCHEMA_VERSION:
        raise Refusal("newer_database", f"{path} is from a newer upcard. Upgrade to open it.")
    return version


@contextmanager
def _locked(path: Path) -> Generator[None]:
    lock = FileLock(f"{path.resolve()}.lock", timeout=0.2, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        message = f"Another upcard is playing on {path}. Stop it, or choose a file with --db."
        raise Refusal("database_in_use", message) from None
    try:
        yield
    finally:
        lock.release()


def _migrate(db: Database, path: Path) -> None:
    version = db.conn.execute("PRAGMA user_version").fetchone()[0]
    if not version:
        db.conn.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    elif version < schema.SCHEMA_VERSION:
        with closing(sqlite3.connect(f"{path}.v{version}.bak")) as copy:
            db.conn.backup(copy)
    db.conn.execute("PRAGMA journal_mode = WAL")
    if version < schema.SCHEMA_VERSION:
        schema.migrations.apply(db)
