import asyncio
import contextlib
import shutil
import sqlite3
import sys
import threading

import pytest
from live import RawClient
from websockets.exceptions import ConnectionClosed

from upcard import protocol as p
from upcard.engine import events as ev
from upcard.engine.play.table import Table
from upcard.refusal import Refusal
from upcard.server.config import TableConfig
from upcard.server.house.house import House
from upcard.store.database import running_url
from upcard.store.recorder import Recorder


async def in_mid_hand(server, name="ann", table="t"):
    client = await RawClient.signed_in(server.url, name, table)
    while not client.turn:
        await client.bet()
        await client.until(lambda: client.turn or client.view.betting)
    return client


async def test_a_reconnect_takes_over_the_seat_hands_and_deadline(serve):
    server = await serve(cards="8 6 8 10 3")
    await RawClient.signed_in(server.url, "wes", "t", seats=0)
    old = await in_mid_hand(server)
    await old.act("split")
    server.clock.advance(12)
    new = await RawClient.signed_in(server.url, "ann", "t")
    assert (new.turn, new.view.seats) == (old.turn, old.view.seats)
    assert new.seen(p.Clock) == [p.Clock(18)]
    assert (await old.next(p.Left)).code == "replaced"
    await old.socket.close()
    await new.act("stand")
    assert new.seats == [1]


async def test_a_dropped_player_is_timed_out_and_later_unseated(serve):
    server = await serve(cards="10 10 6 9")
    ann = await in_mid_hand(server)
    await ann.socket.close()
    bob = await RawClient.signed_in(server.url, "bob")
    server.clock.advance(59)
    assert (await bob.must(p.GetTables())).tables[0].people == 1
    server.clock.advance(1)
    assert (await bob.must(p.GetTables())).tables[0].people == 0
    assert (await RawClient.signed_in(server.url, "ann")).welcome.balance == 99_000


async def test_two_clients_and_bots_play_over_a_restart_and_their_rounds_replay(serve, upcard):
    table = TableConfig(name="t", bots=("basic", "hilo"))
    server = await serve(table)
    ann, bob = [await RawClient.signed_in(server.url, name, "t") for name in ("ann", "bob")]
    for _ in range(5):
        await asyncio.gather(ann.play_round(), bob.play_round(20))
    await asyncio.gather(ann.bet(), bob.bet())
    await ann.until(lambda: ann.turn)
    await server.__aexit__()
    assert (await ann.next(p.Goodbye)).retry

    server = await serve(table)
    again, bob = [await RawClient.signed_in(server.url, name, "t") for name in ("ann", "bob")]
    assert (again.turn, again.balance, again.view.dealer) == (
        ann.turn,
        ann.balance,
        ann.view.dealer,
    )
    await again.must(p.Vacate(1))
    await bob.must(p.Vacate(2))
    await again.next(ev.RoundEnded)
    dealt = [event.card for event in ann.seen(ev.Dealt)[: -len(again.seen(ev.Dealt))]]
    replayed = [upcard("replay", n, "--db", server.database, "--json").json for n in range(1, 7)]
    cards = [e["card"] for r in replayed for e in r["events"] if e["type"] == "dealt"]
    assert cards[: len(dealt)] == dealt
    assert cards[-len(again.seen(ev.Dealt)) :] == [event.card for event in again.seen(ev.Dealt)]
    audit = upcard("audit", "--db", server.database, "--json").json
    assert (audit["ok"], audit["rounds"]) == (True, 6)


async def test_nothing_is_sent_before_it_is_committed(serve, monkeypatch):
    server = await serve()
    ann = await RawClient.signed_in(server.url, "ann", "t")
    (wire,) = server.sockets.wires
    sent, release, write = [], threading.Event(), Recorder.write
    monkeypatch.setattr(wire, "write", sent.append)
    monkeypatch.setattr(Recorder, "write", lambda *args: (release.wait(30), write(*args)))
    (session,) = server.house.sessions["ann"]
    for request in (p.Bet(ann.view.betting, 1, 100), p.Enter("t"), p.Act(1, "hit")):
        server.house.handle(session, p.encode(request))
        await asyncio.to_thread(lambda: None)
    assert sent == []
    release.set()
    await server.house.outbox.submit(lambda _: None)
    assert len(sent) == 3


async def test_a_full_disk_stops_play_and_acknowledges_nothing_unsaved(serve, upcard):
    server = await serve()
    ann = await RawClient.signed_in(server.url, "ann", "t")
    await server.house.outbox.submit(
        lambda recorder: recorder.db.execute("PRAGMA max_page_count = 1").fetchall()
    )
    with pytest.raises(ConnectionClosed):
        for _ in range(500):
            await ann.play_round(1)
    assert ann.seen(p.Goodbye)[0].code == "database_failed"
    with pytest.raises(Refusal, match="disk is full"):
        await server.stopped()
    await server.__aexit__()
    again = await RawClient.signed_in((await serve()).url, "ann", "t")
    assert (again.balance, again.turn) == (ann.balance, ann.turn)
    audit = upcard("audit", "--db", server.database, "--json").json
    assert (audit["ok"], audit["rounds"]) == (True, len(ann.seen(ev.RoundEnded)))


async def test_a_fault_at_one_table_touches_no_other_and_loses_no_round(serve, monkeypatch):
    tables = TableConfig(name="t"), TableConfig(name="u")
    server = await serve(*tables, cards="10 10 9 8")
    ann, bob = await in_mid_hand(server), await in_mid_hand(server, "bob", "u")
    with monkeypatch.context() as patch:
        patch.setattr(Table, "step", lambda *_: 1 / 0)
        assert await ann.refusal(p.Act(ann.turn.decision, "stand")) == "table_stopped"
    assert (await ann.next(p.Left)).code == "table_stopped"
    assert await ann.refusal(p.Enter("t")) == "table_stopped"
    await bob.act("stand")
    assert bob.balance == 101_000
    await server.__aexit__()
    ann = await RawClient.signed_in((await serve(*tables, cards="10 10 9 8")).url, "ann", "t")
    await ann.act("stand")
    assert ann.balance == 101_000


async def test_a_second_server_on_the_database_or_the_port_is_refused(serve, tmp_path):
    server = await serve()
    with pytest.raises(Refusal, match="Another upcard"):
        await serve()
    with pytest.raises(Refusal, match=f"Port {server.port} is in use"):
        await serve(db=tmp_path / "other.db", port=server.port)
    assert running_url(server.database) == server.url
    await server.__aexit__()
    assert running_url(server.database) is None


async def test_a_restored_backup_voids_its_open_round_and_retires_its_shoes(
    serve, upcard, tmp_path
):
    server = await serve()
    ann = await in_mid_hand(server)
    assert upcard("backup", tmp_path / "copy.db", "--db", server.database).status == 0
    await server.__aexit__()
    shutil.copy(tmp_path / "copy.db", server.database)
    server = await serve()
    again = await RawClient.signed_in(server.url, "ann", "t")
    assert (again.balance, again.turn) == (ann.balance + 1000, None)
    assert [shoe.shoe for shoe in again.seen(ev.ShoeCommitted | ev.ShoeStarted)] == [3]
    assert "was void, and your stake came back" in again.seen(p.Notice)[0].message
    assert " void " in upcard("history", "--db", server.database).out
    assert upcard("audit", "--db", server.database).status == 0
    assert not sqlite3.connect(server.database).execute("SELECT * FROM marks").fetchall()


async def test_being_refused_by_a_stopped_table_costs_no_seat(serve, monkeypatch):
    server = await serve(TableConfig(name="t"), TableConfig(name="u"))
    ann = await RawClient.signed_in(server.url, "ann", "t")
    bob = await RawClient.signed_in(server.url, "bob", "u")
    with monkeypatch.context() as patch:
        patch.setattr(Table, "deal", lambda *_: 1 / 0)
        assert await ann.refusal(p.Bet(ann.view.betting, 1, 100)) == "table_stopped"
    assert await bob.refusal(p.Enter("t")) == "table_stopped"
    assert bob.seats == [1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets no one move an open file")
async def test_play_stops_once_the_database_is_gone(serve):
    server = await serve()
    ann = await RawClient.signed_in(server.url, "ann", "t")
    server.database.unlink()
    for request in (p.GetHistory(), p.GetReview()):
        refused = await ann.ask(request)
        assert (refused.code, "live.db" in refused.message) == ("server_fault", False)
    server.clock.advance(2)
    assert (await ann.next(p.Goodbye)).code == "database_failed"
    with pytest.raises(Refusal, match="moved or deleted"):
        await server.__aexit__()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE journal SET frame = x'00'",
        "UPDATE tables SET seats = '{}'",
        "UPDATE tables SET settings = '[]'",
        "DELETE FROM shoes",
    ],
)
async def test_a_damaged_open_table_is_refused_and_left_as_it_is(serve, damage):
    server = await serve()
    await in_mid_hand(server)
    await server.__aexit__()
    with contextlib.closing(sqlite3.connect(server.database, isolation_level=None)) as db:
        db.execute(damage)
        db.execute("INSERT INTO marks VALUES ('backup')")
        before = list(db.iterdump())
        with pytest.raises(Refusal, match=r"live\.db.*damaged"):
            await serve()
        assert list(db.iterdump()) == before


async def test_a_sign_in_does_not_outlast_a_failed_database(serve, monkeypatch):
    server = await serve()
    ann = await RawClient.open(server.url)
    monkeypatch.setattr(Recorder, "write", lambda self, _: self.db.execute("nonsense"))
    await ann.socket.send(p.encode(p.Hello(p.VERSION, "ann", "x" * 30)))
    assert (await ann.next(p.Goodbye)).code == "database_failed"
    await server.__aexit__()
    assert not server.sockets.wires


async def test_a_sign_in_that_a_shutdown_overtakes_is_told_to_come_back(serve, monkeypatch):
    server = await serve()
    ann = await RawClient.open(server.url)
    writing, release, write = threading.Event(), threading.Event(), Recorder.write
    monkeypatch.setattr(Recorder, "write", lambda *a: (writing.set(), release.wait(30), write(*a)))
    await ann.socket.send(p.encode(p.Hello(p.VERSION, "ann", "x" * 30)))
    await asyncio.to_thread(writing.wait, 30)
    asyncio.get_running_loop().call_soon(release.set)
    await server.__aexit__()
    assert (await ann.next(p.Goodbye)).retry


async def test_a_fault_in_one_connection_is_logged(serve, monkeypatch, caplog):
    server = await serve()
    monkeypatch.setattr(House, "sign_in", lambda *_: 1 / 0)
    with pytest.raises(ConnectionClosed):
        await RawClient.signed_in(server.url, "ann")
    assert "ZeroDivisionError" in caplog.text
