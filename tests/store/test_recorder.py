import sqlite3

import pytest
from recorded_play import NOON

from upcard import Action
from upcard.engine.cards import parse_cards
from upcard.engine.chips import CHIP
from upcard.engine.play.shoe import Shoe
from upcard.protocol import encode
from upcard.store import recovery
from upcard.store.audit.audit import audit
from upcard.store.batch import Batch, Grant
from upcard.store.journal import open_stakes, read_journal
from upcard.store.packing import pack, unpack


def test_events_come_back_as_they_were_packed(evening):
    assert all(unpack(pack(events)) == events for events in evening.rounds.values())


def test_events_cut_short_anywhere_or_added_to_are_refused(evening):
    packed = pack(evening.rounds[1])
    for spoilt in (*(packed[:end] for end in range(len(packed))), packed + b"x", pack([])):
        with pytest.raises(ValueError, match="its events"):
            unpack(spoilt)


def test_balances_are_the_tables_with_open_stakes_and_sum_to_zero(db, evening):
    balances = dict(db.execute("SELECT name, balance FROM accounts"))
    assert sum(balances.values()) == 0
    for name, player in evening.players.items():
        assert balances[name] == player.balance + player.staked
        assert open_stakes(db)[name] == player.staked


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE transfers SET amount = 1",
        "DELETE FROM transfers",
        "REPLACE INTO transfers SELECT * FROM transfers",
        "UPDATE accounts SET balance = -1 WHERE name = 'Ann'",
    ],
)
def test_the_database_itself_guards_the_ledger(casino, sql):
    casino.player("Ann")
    with pytest.raises(sqlite3.IntegrityError):
        casino.db.execute(sql)


def test_a_batch_that_fails_halfway_stores_nothing(casino):
    casino.table("t", "Ann").play()
    batch = Batch()
    batch.grant(Grant("Ann", CHIP, "top_up", NOON))
    batch.add_to_journal(99, 404, b"[]")
    before = list(casino.db.iterdump())
    with pytest.raises(sqlite3.IntegrityError):
        casino.recorder.commit(batch)
    assert list(casino.db.iterdump()) == before


def test_a_batch_may_hold_more_rows_than_one_statement_takes(casino):
    batch = Batch()
    for _ in range(5000):
        batch.grant(Grant("basic#1", CHIP, "refill", NOON))
    casino.recorder.commit(batch)
    result = audit(casino.db)
    assert (result.faults, result.transfers) == ([], 5000)


def test_a_starting_server_finds_each_table_as_it_stood(db, evening):
    short, long = recovery.open_tables(db)
    assert (short.stored, short.journal, short.last_round) == (evening.tables[0].stored, {}, 29)
    assert long.shoes[-1] == evening.tables[1].shoe
    assert read_journal(long.journal.values())[1] == evening.tables[1].engine.round.events
    assert {player.name for player in recovery.seated_players(db)} == set(evening.players)


def test_the_id_of_an_interrupted_round_is_not_given_out_again(db):
    assert recovery.Ids(db).round == 31


def test_open_stakes_take_in_a_split_and_leave_out_a_bet_taken_back(casino):
    table = casino.table("t", "Ann", "Bob")
    engine = table.engine
    told = [*engine.bet(1, 5 * CHIP), *engine.bet(2, 7 * CHIP), *engine.vacate(2)]
    told += engine.deal(Shoe(parse_cards("8S 6S 8H KS 3S")), 1, NOON)
    told += engine.act(1, Action.SPLIT, "player", NOON)
    casino.commit(add_to_journal=[1, table.stored.id, encode(told)])
    assert open_stakes(casino.db) == {"Ann": 10 * CHIP}


def test_the_books_hold_when_the_recorder_forgets_its_accounts(casino, monkeypatch):
    monkeypatch.setattr("upcard.store.recorder._ACCOUNTS_KEPT", 2)
    casino.table("t", "Ann", "Bob").play(5)
    assert not casino.recorder._accounts
    assert audit(casino.db).faults == []
