import asyncio
import contextlib
from typing import get_args

from fakes import FakeClock, InlineWorker, SeededShuffler
from live import RawClient
from visits import eventually

from upcard import protocol as p
from upcard.engine.play.table import Player
from upcard.engine.view import TableView
from upcard.server.config import Config, TableConfig
from upcard.server.house.house import House
from upcard.server.tables.door import Door
from upcard.server.tables.hosted_table import HostedTable
from upcard.server.tables.live_game import LiveGame
from upcard.server.tables.outbox import Outbox
from upcard.server.tables.record import TableRecord
from upcard.server.tables.shoes import Shoes
from upcard.server.workers import Workers
from upcard.store.batch import StoredTable
from upcard.store.database import claim_database
from upcard.store.recorder import Recorder
from upcard.store.recovery import Ids, OpenTable

WINS = "10 9 10 9 " * 3


async def test_someone_who_has_gone_is_forgotten_and_comes_back_to_the_same_chips(serve):
    server = await serve(cards=WINS)
    ann = await RawClient.signed_in(server.url, "ann", "t")
    await ann.must(p.CreateTable("den"))
    await ann.play_round()
    await ann.socket.close()
    await eventually(lambda: not server.house.sessions)
    assert list(server.house.bank.purses) == ["ann"], "her seat is kept for a while"
    server.clock.advance(600)
    await eventually(lambda: not server.house.bank.purses)
    lobby = server.house.lobby
    assert lobby._seated_at == {}
    assert (await RawClient.signed_in(server.url, "ann")).welcome.balance == 101_000


class Viewer:
    """Also its own wire."""

    def __init__(self, name):
        self.name, self.wire, self.table, self.view = name, self, None, TableView()

    def move_to(self, table):
        self.table = table

    def write(self, frame):
        self.send(*p.decode_frame(frame))

    def send(self, *messages):
        for message in messages:
            self.view.apply(message)


@contextlib.contextmanager
def an_outbox(path):
    with claim_database(path) as db, contextlib.closing(Outbox(Recorder(db))) as outbox:
        yield db, outbox


async def test_a_sign_in_that_reads_the_account_before_a_win_is_saved_still_gets_the_win(tmp_path):
    config, clock = Config(pace=0, tables=(TableConfig(name="t"),)), FakeClock()
    with an_outbox(tmp_path / "a.db") as (db, outbox):
        parts = outbox, clock, SeededShuffler(0, WINS), Workers(InlineWorker)
        house = House(config, tmp_path / "a.db", *parts)
        house.open(db)

        async def sign_in(meanwhile):
            hello = p.encode(p.Hello(p.VERSION, "ann", "x" * 30))
            task = asyncio.create_task(house.sign_in(Viewer("ann"), hello, "address", "url"))
            await asyncio.sleep(0)
            commit = asyncio.create_task(outbox.flush())
            await asyncio.sleep(0)
            meanwhile()
            await commit
            while not task.done():
                await asyncio.sleep(0)
                await outbox.flush()
            return task.result()

        session = await sign_in(lambda: None)
        for request in (p.Enter("t"), p.Sit(), p.Bet(999, 1, 1000)):
            house.handle(session, p.encode(request))
        house.disconnect(session)
        del session
        # Her hand is stood and her seat freed, all in the commit after the one that reads her.
        assert (await sign_in(lambda: clock.advance(100))).player.balance == 101_000


class PocketBank:
    """Chips that belong to no account."""

    def __init__(self):
        self.purses, self.settled = {}, []

    def purse(self, name):
        return self.purses.setdefault(name, Player(name, 5000))

    def settle(self, table, shoe, finished):
        self.settled.append(finished.start.round)

    def moved(self, name, told):
        pass


class Nobody:
    def played(self, table):
        pass

    def reseated(self, table, gone, come):
        pass


async def test_a_table_plays_for_any_bank_with_no_account_and_no_session(tmp_path):
    config, bank, ann = TableConfig(name="t"), PocketBank(), Viewer("ann")
    with an_outbox(tmp_path / "a.db") as (db, outbox):
        found = OpenTable(StoredTable(1, "t", config.rules.to_json()), [], {}, 0)
        shoes = Shoes(found, config.rules, outbox, SeededShuffler(0, WINS))
        record = TableRecord(found, config.new_table(), shoes, bank, outbox, Ids(db))
        game = LiveGame(config, Config(pace=0), record, FakeClock(), Workers(InlineWorker))
        door = Door("{}", None, None, bool, game.clock)
        table = HostedTable(game, outbox, Nobody(), door, lambda name, report: None)
        table.enter(ann, p.Done())
        table.request(game.seating.sit, bank.purse("ann"), None)
        table.request(game.table.bet, 1, 1000)
        table.leave(ann)
        await outbox.flush()
        assert (bank.purse("ann").balance, bank.settled) == (6000, [1])
        assert db.execute("SELECT count(*) FROM transfers").fetchone() == (0,)


async def test_each_request_has_one_route(serve):
    house = (await serve()).house
    routed = [p.Hello, *house._routes, *house._waiting_routes]
    assert sorted(routed, key=str) == sorted(get_args(p.AnyRequest), key=str)
