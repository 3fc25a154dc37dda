"""A pager may stop reading at any moment, and a server must still be able to empty its log."""

import io
import sqlite3
import sys
from contextlib import closing

import pytest
from recorded_play import an_evening

from upcard.coach import decisions, tabulating
from upcard.store import history


@pytest.fixture
def log_is_free(home, monkeypatch):
    """Commits as a server would, and says whether all of the log could then be emptied."""
    monkeypatch.setattr(history, "_IDS_AT_ONCE", 7, raising=False)
    an_evening(home / "upcard.db")
    with closing(sqlite3.connect(home / "upcard.db", timeout=0, isolation_level=None)) as db:

        def try_it():
            db.execute("UPDATE accounts SET signed_out = coalesce(signed_out, 0) + 1")
            busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            return not busy

        assert try_it()
        yield try_it


@pytest.mark.parametrize(
    "command",
    [
        *("history", "history --json", "history --format jsonl --table long"),
        *("history --format csv --player ann", "history --player ann --since 2099-01-01"),
        *("review --each", "replay last", "account show ann --limit 3", "audit"),
        *("history --with double --format csv", "replay last --bot mimic"),
    ],
)
def test_no_command_holds_the_log_while_it_prints(upcard, log_is_free, monkeypatch, command):
    found = []

    class Pager(io.StringIO):
        def write(self, text):
            found.append(log_is_free())
            return super().write(text)

    with monkeypatch.context() as patch:
        for stream in ("stdout", "stderr"):
            patch.setattr(sys, stream, Pager())
        assert upcard(*command.split()).status == 0
    assert set(found) == {True}


def test_a_review_does_not_hold_the_log_while_it_prices(upcard, log_is_free, monkeypatch):
    found, judge = [], decisions.judge
    monkeypatch.setattr(decisions, "judge", lambda *a: found.append(log_is_free()) or judge(*a))
    assert upcard("review", "--player", "ann", "--json").json["rounds"] == 30
    assert set(found) == {True}


def test_an_export_does_not_hold_the_log_while_it_prices(upcard, log_is_free, monkeypatch, home):
    found, judge = [], decisions.judge
    monkeypatch.setattr(tabulating, "_ROUNDS_AT_ONCE", 4)
    monkeypatch.setattr(decisions, "judge", lambda *a: found.append(log_is_free()) or judge(*a))
    assert upcard("export", home / "a.db", "--json").json["rounds"] == 30
    assert set(found) == {True}
