import random
import tracemalloc

import pytest
from random_rules import random_rules
from recorded_play import alter_event, contents, copy_as_a_crash_would_leave, tamper

from upcard.engine.cards import Card
from upcard.engine.chips import CHIP
from upcard.engine.events import Dealt, Reshuffled
from upcard.engine.rules import Rules
from upcard.store.audit.audit import MAX_FAULTS, audit
from upcard.store.database import open_database, snapshot


def audited(path, progress=None):
    with open_database(path) as db, snapshot(db):
        return audit(db, progress)


def test_an_honest_database_passes(path, evening):
    result = audited(path)
    assert (result.faults, result.rounds, result.shoes) == ([], 30, 3)


def test_random_rules_at_tables_whose_rounds_overlap_pass(path, casino):
    rng = random.Random(1)
    tables = [casino.table(f"t{n}", "Ann", "Bob", "Ann", rules=random_rules(rng)) for n in range(8)]
    for _ in range(10):
        for table in rng.sample(tables, 8):
            table.deal()
        for table in rng.sample(tables, 8):
            table.finish()
            if rng.random() < 0.5:
                casino.grant("Ann", 50 * CHIP)
                casino.grant("Bob", 50 * CHIP)
    assert audited(path).faults == []


def test_shoes_that_ran_dry_and_void_rounds_pass(path, casino):
    rules = Rules.load(decks=1, penetration=0.9)
    table = casino.table("t", *(f"basic#{seat}" for seat in range(1, 8)), rules=rules).play(12)
    played = table.deal()
    table.engine.void(played.start.at)
    table.engine.round = played
    table.finish()
    assert any(isinstance(e, Reshuffled) for events in casino.rounds.values() for e in events)
    assert audited(path).faults == []


A_ROUNDS_TRANSFER = "(SELECT first_transfer FROM rounds WHERE id = 9)"

DAMAGE = {
    f"UPDATE transfers SET amount = amount + 1 WHERE id = {A_ROUNDS_TRANSFER}": "Round 9 has trans",
    f"UPDATE transfers SET source = target, target = source WHERE id = {A_ROUNDS_TRANSFER}": "nd 9",
    f"UPDATE transfers SET kind = 'insurance' WHERE id = {A_ROUNDS_TRANSFER}": "Round 9 has trans",
    f"UPDATE transfers SET round = 3 WHERE id = {A_ROUNDS_TRANSFER}": "is for round 3",
    f"UPDATE transfers SET amount = 'x' WHERE id = {A_ROUNDS_TRANSFER}": "is not an amount",
    f"DELETE FROM transfers WHERE id = {A_ROUNDS_TRANSFER}": "Round 9 has transfers",
    "UPDATE transfers SET amount = amount + 1 WHERE kind = 'top_up'": "Account Bob has a balance",
    "UPDATE transfers SET source = 1 WHERE kind = 'top_up'": "not a grant from the mint",
    "UPDATE transfers SET kind = 'main' WHERE kind = 'top_up'": "not a grant from the mint",
    "UPDATE transfers SET target = 1 WHERE kind = 'top_up'": "not a grant from the mint",
    "UPDATE transfers SET target = 99 WHERE kind = 'top_up'": "between two accounts",
    "DELETE FROM transfers WHERE id = 2": "Transfer 2 is missing",
    "INSERT INTO transfers VALUES (NULL, 1, 3, 100, 'main', 30, NULL)": "Round 30 has transfers",
    "UPDATE accounts SET balance = balance + 1 WHERE name = 'Ann'": "sum to 0.01, not to zero",
    "UPDATE accounts SET balance = 'x' WHERE name = 'Ann'": "Account Ann has a balance of 'x'",
    "UPDATE accounts SET winnings = 999999 WHERE name = 'Ann'": "Account Ann has winnings",
    "UPDATE accounts SET rounds = 1 WHERE name = 'Ann'": "Account Ann has 1 rounds",
    "UPDATE accounts SET balance = 100 WHERE name = 'Bob'": "at stake and a balance of 1.",
    "DELETE FROM accounts WHERE name = 'Bob'": "Bob, who has no account",
    "UPDATE plays SET net = net + 1 WHERE round = 9": "Round 9 is wrong or missing in the history",
    "UPDATE plays SET balance = balance + 1 WHERE round = 9": "Round 9 leaves Ann",
    "INSERT INTO plays VALUES (4, 2, 0, 0)": "Account basic#2 has 16 rounds",
    "DELETE FROM rounds WHERE id = 10": "Round 12 does not go on from place",
    "DELETE FROM rounds WHERE id = 30": "but its stored rounds hold",
    "DELETE FROM rounds WHERE shoe = 2": "Shoe 2 of table short dealt",
    "UPDATE shoes SET dealt = dealt - 1 WHERE number = 2": "but its stored rounds hold",
    "DELETE FROM rounds": "Shoe 1 of table short dealt",
    "UPDATE rounds SET events = substr(events, 1, 60) WHERE id = 9": "Round 9 is damaged",
    "UPDATE rounds SET events = substr(events, 1, length(events) - 1) WHERE id = 9": "Round 9 is d",
    "UPDATE rounds SET events = 7 WHERE id = 9": "Round 9 is damaged",
    "UPDATE rounds SET at = at + 1 WHERE id = 9": "Round 9 is filed under another",
    "UPDATE rounds SET shoe = 77 WHERE id = 1": "Shoe 77 of table short is missing",
    "UPDATE rounds SET table_id = 77 WHERE id = 9": "Round 9 was played at table 77",
    "UPDATE rounds SET first_transfer = 'x' WHERE id = 9": "round 9",
    "UPDATE shoes SET secret = zeroblob(32) WHERE number = 2": "does not match its commitment",
    "UPDATE shoes SET seeds = '[]' WHERE number = 2": "Shoe 2 of table short does not verify",
    "UPDATE shoes SET seeds = '[1' WHERE number = 2": "its seeds cannot be read",
    "DELETE FROM shoes WHERE number = 2": "Shoe 2 of table short is missing",
    "UPDATE rules SET json = replace(json, '3:2', '6:5')": "does not match its commitment",
    "UPDATE rules SET json = '{' WHERE id = 1": "The rules of table short cannot be read",
    "UPDATE tables SET name = char(27) || '[2J' WHERE id = 1": "Shoe 1 of table  [2J does not",
    "UPDATE journal SET frame = 'x'": "The open stakes could not be checked",
    "DROP TABLE plays": "The ledger could not be checked",
}


@pytest.mark.parametrize("sql", DAMAGE)
def test_one_altered_row_is_a_fault_that_is_named(path, evening, sql):
    tamper(path, sql)
    result = audited(path)
    assert not result.ok
    assert any(DAMAGE[sql] in fault for fault in result.faults), result.faults


@pytest.mark.parametrize("round_id", [1, 30], ids=["retired shoe", "shoe in play"])
def test_any_one_card_in_another_suit_is_a_fault(path, evening, round_id):
    for index, event in enumerate(evening.rounds[round_id]):
        if isinstance(event, Dealt):
            other = Card(event.card.rank + ("H" if event.card.suit == "S" else "S"))
            alter_event(path, round_id, index, card=other)
            assert any(f"but {other} was dealt" in fault for fault in audited(path).faults)
            alter_event(path, round_id, index, card=event.card)


@pytest.mark.parametrize(
    ("index", "fields"),
    [(0, {"wagers": ()}), (1, {"seat": 9}), (1, {"place": 10**15}), (-2, {"results": ()})],
)
def test_events_that_the_engine_would_not_make_are_a_fault(path, evening, index, fields):
    alter_event(path, 9, index, **fields)
    assert "Round 9 does not replay to its stored result." in audited(path).faults


def test_a_round_of_another_engine_version_is_counted_and_not_replayed(path, evening):
    alter_event(path, 9, 1, total=99)
    tamper(path, "UPDATE rounds SET engine = 0 WHERE id = 9")
    result = audited(path)
    assert (result.faults, result.not_replayed) == ([], 1)


def test_the_list_of_faults_has_a_limit(path, evening):
    tamper(path, "UPDATE transfers SET amount = -1")
    result = audited(path)
    assert len(result.faults) == MAX_FAULTS
    assert result.more_faults > 0


def test_a_damaged_page_is_a_fault(path, evening):
    [(page,)] = tamper(path, "SELECT rootpage FROM sqlite_master WHERE name = 'rounds_at'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    assert "The file" in audited(path).faults[0]


def test_rounds_that_settle_during_an_audit_are_left_for_the_next(path, casino):
    table = casino.table("t", "Ann").play(5)
    result = audited(path, lambda *_: table.play())
    assert (result.faults, result.rounds, audited(path).rounds) == ([], 5, 15)


def test_the_file_as_a_crash_left_it_passes_and_is_left_as_it_was(path, casino, tmp_path):
    casino.table("t", "Ann").play(5).deal()
    crashed = tmp_path / "crashed" / "upcard.db"
    crashed.parent.mkdir()
    copy_as_a_crash_would_leave(path, crashed)
    before = contents(crashed.parent)
    result = audited(crashed)
    assert (result.faults, result.rounds) == ([], 5)
    assert contents(crashed.parent) == before


def test_memory_does_not_grow_with_the_rounds(path, casino):
    table, peaks = casino.table("t", "basic#1", rules=Rules.load(decks=1)), []
    for rounds in (30, 0, 400):
        table.play(rounds)
        tracemalloc.start()
        audited(path)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    # The first audit fills caches. Holding on to 400 rounds' events would take over 300 kB.
    assert peaks[2] < peaks[1] + 100_000


def test_a_round_that_calls_itself_by_another_id_is_a_fault(path, evening):
    alter_event(path, 9, 0, round=8)
    assert any("Round 9 is filed under another" in fault for fault in audited(path).faults)


def test_a_balance_below_zero_is_a_fault_though_the_history_agrees(path, evening):
    tamper(path, "UPDATE transfers SET amount = 1 WHERE kind = 'welcome'")
    tamper(path, "UPDATE plays SET balance = balance - ?", 1000 * CHIP - 1)
    assert any("leaves Ann with -" in fault for fault in audited(path).faults)
