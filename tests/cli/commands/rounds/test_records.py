"""history, replay, audit, backup and account."""

import csv
import io
import json
import time

import pytest
from recorded_play import alter_event, an_evening, applicant, contents, open_casino, tamper

from upcard.clients.connection.address import Address
from upcard.engine.events import Acted, Dealt
from upcard.engine.rules import Rules
from upcard.store import accounts
from upcard.store.database import open_database
from upcard.store.recovery import is_backup
from upcard.store.runs import new_run_file

READERS = [("history",), ("replay", "last"), ("audit",), ("account", "show", "Ann")]
WRITERS = [("account", verb, "Ann") for verb in ("ban", "unban", "reissue")]


@pytest.fixture(autouse=True)
def in_a_scratch_folder_five_hours_behind_utc(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        patch.setenv("TZ", "EST5")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture
def path(home):
    return home / "upcard.db"


@pytest.fixture
def evening(path):
    return an_evening(path)


def ids(ran):
    return [played["id"] for played in ran.json]


def test_history_lists_the_last_twenty_and_says_that_there_are_more(upcard, evening):
    ran = upcard("history", "--json")
    assert ids(ran) == list(range(30, 10, -1))
    assert "--limit" in ran.err
    assert len(upcard("history", "--json", "--limit", 10**30).json) == 30
    lines = upcard("history", "--table", "SHORT", "--limit", 2).out.splitlines()
    assert [line.split()[:4] for line in lines[2:]] == [
        ["29", "2026-03-15", "11:00:00", "short"],
        ["27", "2026-03-15", "09:00:00", "short"],
    ]


def test_a_players_history_has_the_running_balance_in_chips(upcard, evening):
    balance = 1000
    for played in reversed(upcard("history", "--player", "bob", "--json").json):
        balance += played["net"] + 500 * (played["id"] == 22)
        assert played["net"] == evening.rounds[played["id"]][-2].net / 100
        assert played["balance"] == balance
    assert f"{balance:,}" in upcard("history", "--player", "bob").out.splitlines()[2]


@pytest.mark.parametrize(
    ("options", "first", "last"),
    [
        (("--until", "2026-03-14"), 1, 17),
        (("--since", "2026-03-15"), 18, 30),
        (("--since", "2026-03-14 08:00", "--until", "2026-03-14 10:00:00"), 2, 4),
        (("--until", "2026-03-14T13:00Z"), 1, 2),
        (("--since", "2026-03-15", "--until", "9999-12-31"), 18, 30),
        (("--since", "0001-01-01", "--until", "2026-03-14"), 1, 17),
    ],
)
def test_dates_are_local_and_take_in_both_ends(upcard, evening, options, first, last):
    assert ids(upcard("history", "--json", *options)) == list(range(last, first - 1, -1))


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("history", "--since", "14/03/26"), "is not a date"),
        (("history", "--until", "2026-02-30"), "is not a date"),
        (("history", "--since", "today", "--until", "yesterday"), "later than"),
        (("history", "--limit", "-1"), "--limit"),
        (("history", "--player", "anne"), "Did you mean Ann?"),
        (("history", "--table", "nowhere"), "short, long"),
        (("history", "--json", "--format", "csv"), "only one"),
        (("history", "--db", "a.db", "--run", "last"), "only one"),
        (("replay", "first"), "is not a round"),
        (("replay", "31"), "The last is 30"),
        (("replay", "9" * 30), "is not a round"),
        (("replay", "1", "--player", "bob"), "Bob was not in round 1"),
        (("replay", "1", "--server", "localhost", "--db", "a.db"), "Leave out --db"),
        (("backup", "nowhere/copy.db"), "no folder"),
        (("runs", "--db", "typo.db"), "no database"),
        (("account", "ban", "nobody"), "no player"),
        (("account", "reissue", "basic#2"), "house's bots"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(upcard, evening, tmp_path, args, words):
    before = contents(tmp_path)
    ran = upcard(*args)
    assert (ran.status, ran.out, contents(tmp_path)) == (2, "", before)
    assert words in ran.err


@pytest.mark.parametrize("args", [*READERS, *WRITERS, ("backup", "copy.db")])
def test_a_missing_or_foreign_file_is_refused_and_no_file_is_made(upcard, tmp_path, args):
    (tmp_path / "notes.db").write_text("not a database\n" * 50, encoding="utf-8")
    for name, words in {"typo.db": "no database", "notes.db": "not an upcard database"}.items():
        ran = upcard(*args, "--db", name)
        assert (ran.status, words in ran.err) == (2, True)
    assert [file.name for file in tmp_path.iterdir()] == ["notes.db"]


def test_an_empty_history_is_an_empty_list_and_no_error(upcard, home, tmp_path):
    (tmp_path / "empty.db").touch()
    for options in ((), ("--db", "empty.db")):
        ran = upcard("history", "--json", *options)
        assert (ran.json, "no round" in ran.err) == ([], True)
    assert not home.exists()


@pytest.mark.parametrize("args", READERS)
def test_a_command_with_no_rounds_names_the_runs_and_reads_one_by_name(upcard, args):
    run = new_run_file()
    an_evening(run)
    assert run.stem in upcard(*args).err
    assert (
        upcard(*args, "--run", run.stem, "--json").json
        == upcard(*args, "--run", "last", "--json").json
    )
    assert list(run.parent.iterdir()) == [run]


def test_exports_hold_every_round(upcard, evening):
    rows = list(csv.DictReader(io.StringIO(upcard("history", "--format", "csv").out)))
    lines = [json.loads(line) for line in upcard("history", "--format", "jsonl").out.splitlines()]
    nets = [
        event.net / 100 for events in reversed(evening.rounds.values()) for event in events[-3:-1]
    ]
    assert [float(row["net"]) for row in rows] == nets
    assert [seat["net"] for line in lines for seat in line["seats"]] == nets
    assert lines[0]["events"] == upcard("replay", "last", "--json").json["events"]
    assert rows[-1]["time"] == lines[-1]["time"] == "2026-03-14T07:00:00-05:00"


def test_names_stay_text_in_a_spreadsheet_and_a_terminal(upcard, path):
    risky, safe = ["007", "1e5", "TRUE", "Mar 3", "@sum"], ["Marc", "Zoë"]
    with open_casino(path) as casino:
        rules = Rules.load(name='=HYPERLINK("x"),')
        casino.table("[red]\x1b[2J", *risky, *safe, rules=rules).play()
    rows = list(csv.DictReader(io.StringIO(upcard("history", "--format", "csv").out)))
    assert [row["player"] for row in rows] == [f"'{name}" for name in risky] + safe
    assert rows[0]["variant"] == "'" + rules.name
    for args in (("history",), ("replay", "1")):
        assert "[red]?[2J" in upcard(*args).out
        assert upcard(*args, "--ascii").out.isascii()


def test_replay_says_when_which_cards_and_whether_the_timer_acted(upcard, evening):
    text, events = upcard("replay", "5", "--plain", "--ascii").out, evening.rounds[5]
    assert text.startswith("Round 5 at table short (classic), 2026-03-14 11:00:00 -0500\n")
    assert all(event.card in text for event in events if isinstance(event, Dealt))
    assert text.count("by the timer") == sum(isinstance(event, Acted) for event in events) > 0
    assert "by the player" in upcard("replay", "#6").out


def test_replay_as_json_has_amounts_in_chips_and_the_rules_of_the_day(upcard, evening):
    played = upcard("replay", "5", "--json").json
    assert (played["id"], played["rules"]["decks"]) == (5, 1)
    assert played["events"][0]["wagers"][0]["bet"] == 5
    assert len(played["events"]) == len(evening.rounds[5])
    assert upcard("replay", "last", "--player", "basic#2", "--json").json["id"] == 29


def test_replay_hands_over_to_the_stepper_in_a_terminal(upcard, evening, monkeypatch):
    shown = []
    monkeypatch.setattr("upcard.cli.commands.rounds.replay.has_screen", lambda: True)
    monkeypatch.setattr("upcard.clients.tui.stepper.step_through", lambda *a, **_: shown.append(a))
    assert upcard("replay", "5", "--model", "infinite") == (0, "", "")
    assert "Round 5" in upcard("replay", "5", "--plain").out
    [(_, events, prices)] = shown
    actions = [event.action for event in events if isinstance(event, Acted)]
    assert all(action in priced.evs for action, priced in zip(actions, prices, strict=True))


def test_an_altered_round_fails_the_audit_and_is_not_shown(upcard, evening, path):
    assert upcard("audit", "--json").json.items() >= {"ok": True, "rounds": 30}.items()
    assert "passed" in upcard("audit").out
    alter_event(path, 30, 1, seat=6)
    ran = upcard("audit")
    assert (ran.status, "Fault: Round 30 does not replay" in ran.out) == (1, True)
    ran = upcard("audit", "--json")
    assert (ran.status, json.loads(ran.out)["ok"]) == (1, False)
    for args in (("history",), ("replay", "last")):
        ran = upcard(*args)
        assert (ran.status, "Round 30 is damaged" in ran.err) == (2, True)


def test_no_output_shows_the_secret_of_a_shoe_in_play_or_an_open_round(upcard, evening, path):
    forms = [(*args, *more) for args in READERS for more in ((), ("--json",))]
    forms += [("history", "--format", form) for form in ("csv", "jsonl")]
    before = [upcard(*args) for args in forms]
    assert not any(evening.tables[1].shoe.secret.hex() in ran.out.lower() for ran in before)
    tamper(path, "DELETE FROM journal WHERE id = (SELECT max(id) FROM journal)")
    assert [upcard(*args) for args in forms] == before


def test_a_backup_beside_a_server_is_one_marked_private_file_that_passes(upcard, path, tmp_path):
    with open_casino(path) as casino:
        casino.table("t", "Ann").play(4).deal()
        made = upcard("backup", "copy.db", "--json").json
        assert (made["file"], made["bytes"]) == ("copy.db", (tmp_path / "copy.db").stat().st_size)
        assert not is_backup(casino.db)
    assert upcard("audit", "--db", "copy.db", "--json").json["rounds"] == 4
    with open_database(tmp_path / "copy.db") as copy:
        assert is_backup(copy)
    assert [(file.name, file.stat().st_mode & 0o077) for file in tmp_path.glob("copy*")] == [
        ("copy.db", 0)
    ]


def test_a_backup_replaces_nothing_and_copies_no_damage(upcard, evening, path, tmp_path):
    (tmp_path / "taken.db").write_bytes(b"mine")
    with path.open("r+b") as file:
        file.seek(-4096, io.SEEK_END)
        file.write(bytes(4096))
    before = contents(tmp_path)
    for target, words in {"taken.db": "exists", path: "exists", "new.db": "damaged"}.items():
        ran = upcard("backup", target)
        assert (ran.status, words in ran.err) == (2, True)
    assert contents(tmp_path) == before


def test_a_folder_that_takes_no_backup_is_named(upcard, evening, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied", "copy.db.x1y2.partial")

    monkeypatch.setattr("tempfile.mkstemp", refuse)
    ran = upcard("backup", tmp_path / "copy.db")
    assert (ran.status, f"in {tmp_path}: Permission denied" in ran.err) == (2, True)


def test_an_accounts_ledger_runs_from_its_welcome_to_its_balance(upcard, evening):
    shown, bob = upcard("account", "show", "bob", "--json").json, evening.players["Bob"]
    assert (shown["balance"], shown["staked"]) == (
        (bob.balance + bob.staked) / 100,
        bob.staked / 100,
    )
    kinds = ["welcome", *["round"] * 10, "top_up", *["round"] * 5]
    assert [entry["kind"] for entry in reversed(shown["ledger"])] == kinds
    assert shown["ledger"][-1]["amount"] == shown["ledger"][-1]["balance"] == 1000
    assert "top-up" in upcard("account", "show", "bob").out


def test_a_host_bans_unbans_and_reissues(upcard, evening, path):
    assert upcard("account", "ban", "ann", "--json").json == {"name": "Ann", "banned": True}
    assert "banned" in upcard("account", "show", "ann").out
    assert "unban" in upcard("account", "reissue", "ann").err
    assert upcard("account", "unban", "ann", "--json").json == {"name": "Ann", "banned": False}
    link = Address.parse(upcard("account", "reissue", "ann", "--json").json["link"])
    with open_database(path, write=True) as db:
        assert accounts.sign_in(db, applicant(link.name, "new", link.signin), 0).name == "Ann"
