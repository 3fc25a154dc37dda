import asyncio
import shutil

import pytest
from live import RawClient

from upcard import protocol as p
from upcard.clients.connection.address import Address
from upcard.clients.connection.connection import Connection
from upcard.engine.events import RoundEnded, ShoeCommitted, ShoeStarted
from upcard.server.config import TableConfig
from upcard.server.server import CHORE_SECONDS

TABLE = TableConfig(name="t", bots=("basic",), model="infinite")


@pytest.fixture
def db(home):
    return home / "upcard.db"


async def stop_in_mid_hand(ann):
    await ann.bet()
    while not ann.turn:
        await ann.receive()
        if ann.view.betting and not ann.view.seats[ann.seats[0]].next_bet:
            await ann.bet()


async def test_a_restored_backup_keeps_its_rounds_and_deals_from_no_shoe_in_it(
    serve, upcard, db, tmp_path
):
    server = await serve(TABLE, db=db)
    ann = await RawClient.signed_in(server.url, "Ann", "t")
    await ann.play_round()
    await stop_in_mid_hand(ann)
    settled = upcard("history", "--json").json
    shown = upcard("account", "show", "ann", "--json").json
    assert (shown["staked"], shown["balance"]) == (10, ann.balance / 100 + 10)
    assert upcard("audit", "--json").json["rounds"] == len(settled)
    assert upcard("backup", tmp_path / "copy.db").status == 0
    known = {shoe.commitment for shoe in ann.seen(ShoeCommitted)}
    await ann.act(ann.turn.actions[0])
    await server.__aexit__()

    # The steps in docs/records.md.
    db.rename(tmp_path / "old.db")
    shutil.copy(tmp_path / "copy.db", db)
    server = await serve(TABLE, db=db)
    ann = await RawClient.signed_in(server.url, "Ann", "t")
    assert ann.balance / 100 == shown["balance"]
    voided, *earlier = upcard("history", "--json").json
    assert (earlier, {seat["net"] for seat in voided["seats"]}) == (settled, {0})
    await ann.play_round()
    assert ann.seen(ShoeStarted)[0].commitment not in known
    assert upcard("audit", "--json").json["shoes"] == len(known)


async def test_a_ban_and_a_reissue_reach_a_running_server(serve, upcard, db, monkeypatch):
    server = await serve(TABLE, db=db)
    monkeypatch.setattr("upcard.cli.commands.hosting.account.now", server.clock.now)
    for name, verb in {"Ann": "ban", "Bob": "reissue"}.items():
        client = await RawClient.signed_in(server.url, name)
        ran = upcard("account", verb, name)
        server.clock.advance(CHORE_SECONDS)
        assert not (await client.next(p.Goodbye)).retry
    [link] = (word for word in ran.out.split() if word.startswith(server.url))
    async with Connection(Address.parse(link)) as bob:
        assert bob.name == "Bob"


async def test_a_player_replays_their_own_round_from_a_server(serve, upcard, db):
    server = await serve(TABLE, db=db)
    ann = await RawClient.signed_in(server.url, "Ann", "t")
    await ann.play_round()
    code = (await ann.must(p.GetSignInCode())).code
    async with Connection(Address.parse(f"{server.url}/#name=Ann&signin={code}")):
        pass
    played = ann.seen(RoundEnded)[-1].round
    for which in ("last", played):
        remote = await asyncio.to_thread(upcard, "replay", which, "--server", server.url)
        assert remote == upcard("replay", played)
    priced = await asyncio.to_thread(upcard, "replay", played, "--evs", "--server", server.url)
    assert "EVs" in priced.out and priced == upcard("replay", played, "--evs")
    missing = await asyncio.to_thread(upcard, "replay", 99, "--server", server.url)
    assert missing.status == 2
