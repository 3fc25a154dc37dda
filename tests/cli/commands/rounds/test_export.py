import csv
import re
import shutil
import sqlite3
from pathlib import Path

import pytest
from exported import export_agrees, query
from record_release import RELEASES
from recorded_play import alter_event, an_evening, contents, open_casino, tamper
from scripted_rounds import record

from upcard import Rules
from upcard.coach import tabulating
from upcard.engine.rules import built_in_variants
from upcard.store import export, lead_up
from upcard.store.export import TABLES

MANUAL = (Path(__file__).parents[4] / "docs" / "exports.md").read_text(encoding="utf-8")
QUICK = "--model", "infinite"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def path(home):
    return home / "upcard.db"


@pytest.fixture
def evening(path):
    return an_evening(path)


def files():
    return sorted(each.name for each in Path().iterdir())


def columns(file, table, names):
    return [tuple(row.values()) for row in query(file, f"SELECT {names} FROM {table} ORDER BY id")]


def test_an_insured_split_and_a_bad_stand_read_plainly(upcard, path):
    record(path, ("8S AH 8D 7C 3S 9H KD", "insure split double stand"), ("KS 10H 2C 9C", "stand"))
    said = upcard("export", "a.db").out
    assert said == "Exported 2 rounds, 3 hands, 5 decisions, 1 side bet to a.db.\n"
    assert columns("a.db", "rounds", "time, depth, up, dealer_cards, staked, net") == [
        ("2026-03-14T12:00:00Z", 0, 1, "AH 7C", 17.5, 7.5),
        ("2026-03-14T13:00:00Z", 7, 10, "10H 9C", 5, -5),
    ]
    assert columns("a.db", "hands", "hand, start, cards, actions, outcome, stake, net") == [
        (1, "pair 8", "8S 3S 9H", "insure split double", "win", 10, 10),
        (2, "pair 8", "8D KD", "stand", "push", 5, 0),
        (1, "hard 12", "KS 2C", "stand", "lose", 5, -5),
    ]
    assert columns("a.db", "decisions", "hand_id, kind, total, soft, pair, up, action, best") == [
        (1, "insurance", 16, 0, 1, 1, "insure", "decline"),
        (1, "play", 16, 0, 1, 1, "split", "split"),
        (1, "play", 11, 0, 0, 1, "double", "hit"),
        (2, "play", 18, 0, 0, 1, "stand", "stand"),
        (3, "play", 12, 0, 0, 10, "stand", "hit"),
    ]
    assert columns("a.db", "side_bets", "hand_id, kind, stake, net") == [
        (1, "insurance", 2.5, -2.5)
    ]
    evs = upcard("hint", "KS 2C", "--up", "10H", "--json").json["evs"]
    worth = pytest.approx((evs["stand"], 5 * (evs["hit"] - evs["stand"])))
    assert columns("a.db", "decisions", "ev, cost")[-1] == worth


@pytest.mark.parametrize("variant", built_in_variants())
def test_every_variant_agrees_with_history_and_review(upcard, path, variant):
    with open_casino(path) as casino:
        casino.table("t", "Ann", "Bob", rules=Rules.load(variant, decks="infinite")).play(8)
    file = export_agrees(upcard, path)
    assert set(columns(file, "decisions", "up")) <= set(columns(file, "rounds", "up"))
    kinds = {kind for (kind,) in columns(file, "decisions", "kind")}
    assert ("switch" in kinds) == (variant == "switch")
    assert all(each for (each,) in columns(file, "decisions", "exposed")) == ("expos" in variant)


@pytest.mark.parametrize("tables_kept", [1, 9])
def test_the_cards_seen_excuse_a_choice_at_each_of_two_tables(
    upcard, path, monkeypatch, tables_kept
):
    monkeypatch.setattr(lead_up, "_TABLES_KEPT", tables_kept)
    with open_casino(path, 3) as casino:
        tables = [casino.table(name, "Ann", rules=Rules.load(decks=1)) for name in "ab"]
        for _ in range(60):
            casino.rng.choice(tables).play()
    assert ("count",) in columns(export_agrees(upcard, path, "exact"), "decisions", "grade")


def test_a_headless_run_is_exported_by_name(upcard):
    upcard("headless", "--rounds", 40, "--bots", "basic,mimic", "--seed", 1, *QUICK)
    assert upcard("export", "a.db", "--run", "last", *QUICK, "--json").json["rounds"] == 40
    costs = query("a.db", "SELECT sum(cost) AS cost FROM decisions GROUP BY player ORDER BY player")
    assert costs[0]["cost"] == 0 < costs[1]["cost"]


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_a_releases_database_is_exported(upcard, home, path, release):
    shutil.copytree(release / "home", home)
    assert query(export_agrees(upcard, path), "SELECT * FROM decisions")
    assert "mimic would bet" in upcard("replay", "last", "--bot", "mimic").out


@pytest.mark.parametrize(
    "filters",
    [
        ("--player", "bob", "--since", "2026-03-15T00:00Z"),
        ("--table", "short", "--limit", 4),
        ("--variant", "classic-custom", "--with", "timeout"),
    ],
)
def test_it_takes_the_rounds_and_seats_that_history_lists(upcard, evening, filters):
    listed = csv.DictReader(upcard("history", "--format", "csv", *filters).out.splitlines())
    seats = {(int(row["id"]), row["player"]) for row in listed}
    assert upcard("export", "a.db", *filters).status == 0
    assert set(columns("a.db", "hands", "round_id, player")) == seats
    assert set(columns("a.db", "rounds", "id")) == {seat[:1] for seat in seats}


def test_csv_has_the_same_tables_and_names_stay_text(upcard, path):
    with open_casino(path) as casino:
        rules = Rules.load("spanish", name="=1+1")
        casino.table("@t", "007", "Zoë", rules=rules).play(10)
    upcard("export", "a.db", *QUICK)
    written = upcard("export", "a.CSV", *QUICK, "--json").json["files"]
    assert written == ["a-rounds.CSV", "a-hands.CSV", "a.CSV", "a-side_bets.CSV"]
    cells = {None: "", "007": "'007", "@t": "'@t", "=1+1": "'=1+1"}
    for table, file in zip(TABLES, written, strict=True):
        assert list(csv.DictReader(Path(file).read_text(encoding="utf-8").splitlines())) == [
            {column: cells.get(value, str(value)) for column, value in row.items()}
            for row in query("a.db", f"SELECT * FROM {table}")
        ]


def test_it_holds_no_secret_and_no_open_round_and_others_can_read_it(upcard, evening, path):
    hidden = tamper(path, "SELECT secret FROM shoes UNION SELECT hash FROM tokens")
    for name in ("a.db", "a.csv"):
        assert upcard("export", name, "--json").json["rounds"] == 30
    written = b"".join(file.read_bytes() for file in Path().glob("a[.-]*"))
    assert hidden and not any(s in written or s.hex().encode() in written for (s,) in hidden)
    Path("plain").touch()
    assert Path("a.db").stat().st_mode == Path("plain").stat().st_mode
    assert query("a.db", "PRAGMA journal_mode") == [{"journal_mode": "delete"}]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("taken.db",), "exists already"),
        (("link.db",), "exists already"),
        (("old.db",), "old.db-wal exists"),
        (("some.csv",), "some-hands.csv exists"),
        (("home/upcard.db",), "exists already"),
        (("nowhere/a.db",), "Nothing can be written in nowhere"),
        (("a.xlsx",), "in .db or .csv"),
        (("a.db", "--until", "2020-01-01"), "No stored round matches"),
        (("a.db", "--player", "anne"), "Did you mean Ann?"),
        (("a.db", "--db", "typo.db"), "no database"),
        (("a.db", "--db", "taken.db"), "not an upcard database"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(upcard, evening, tmp_path, args, words):
    for name in ("taken.db", "old.db-wal", "some-hands.csv"):
        Path(name).write_text("mine " * 50)
    Path("link.db").symlink_to("absent.db")
    before = contents(tmp_path), files()
    ran = upcard("export", *args)
    assert (ran.status, ran.out, words in ran.err) == (2, "", True), ran.err
    assert (contents(tmp_path), files()) == before


@pytest.fixture
def midway(monkeypatch):
    """Makes something happen once some of the rounds are written."""
    monkeypatch.setattr(tabulating, "_ROUNDS_AT_ONCE", 4)

    def arrange(happen, utc_text=tabulating.utc_text):
        calls = iter(range(99))
        monkeypatch.setattr(
            tabulating, "utc_text", lambda at: (next(calls) == 9 and happen()) or utc_text(at)
        )

    return arrange


@pytest.mark.parametrize("name", ["a.db", "a.csv"])
def test_an_interrupt_leaves_no_file(upcard, evening, midway, name):
    def interrupt():
        raise KeyboardInterrupt

    midway(interrupt)
    assert (upcard("export", name).status, files()) == (130, ["home"])


@pytest.mark.parametrize("name", ["a.db", "a.csv"])
def test_a_file_that_appears_meanwhile_is_kept_and_nothing_else(upcard, evening, midway, name):
    midway(lambda: Path(name).write_text("mine") and None)
    assert "exists already" in upcard("export", name).err
    assert (files(), Path(name).read_text()) == ([name, "home"], "mine")


def test_a_full_disk_is_not_blamed_on_the_records(upcard, evening, monkeypatch):
    def cramped(path, **options):
        db = sqlite3.connect(path)
        db.execute("PRAGMA max_page_count = 6")
        return database(db, **options)

    database = export.Database
    monkeypatch.setattr(export, "Database", cramped)
    assert (
        "The export could not be written: database or disk is full" in upcard("export", "a.db").err
    )
    assert files() == ["home"]


def test_a_damaged_round_is_named(upcard, evening, path):
    alter_event(path, 30, 1, seat=6)
    ran = upcard("export", "a.db")
    assert (ran.status, "Round 30 is damaged" in ran.err, files()) == (2, True, ["home"])


def test_a_terminal_is_shown_how_far_it_has_got(upcard, evening, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "30 of 30 rounds" in upcard("export", "a.db").err


def test_the_manual_names_every_column_and_its_queries_find_rows(upcard, path):
    record(
        path, ("KS 10H 6C 9C", "stand"), ("KS 10H 2C 9C", "stand"), ("8S AH 9D 7C", "insure stand")
    )
    upcard("export", "a.db")
    named = set(re.findall(r"`(\w+)`", MANUAL))
    assert {column for row in TABLES.values() for column in row._fields} - named == set()
    first, *others = (query("a.db", sql) for sql in re.findall(r"```sql\n(.*?)```", MANUAL, re.S))
    assert [(row["action"], row["times"]) for row in first] == [("stand", 1)]
    assert others and all(others)
