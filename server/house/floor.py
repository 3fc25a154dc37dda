"""Every open table, the lobby's and the tournaments', and what it takes to open one."""

from sqlite3 import Connection

from ...refusal import Refusal
from ...store import accounts, recovery
from ...store.recovery import OpenTable
from .. import metrics
from ..clock import Clock
from ..config import Config, TableConfig
from ..tables.bank import Bank
from ..tables.door import Door
from ..tables.hosted_table import HostedTable, Owner
from ..tables.live_game import Contest, LiveGame
from ..tables.outbox import Outbox
from ..tables.record import TableRecord
from ..tables.shoes import Shoes, Shuffler
from ..workers import Workers
from .news import News


class Floor:
    def __init__(
        self,
        config: Config,
        outbox: Outbox,
        clock: Clock,
        shuffler: Shuffler,
        workers: Workers,
        news: News,
    ) -> None:
        self.config, self.outbox, self.clock, self.shuffler = config, outbox, clock, shuffler
        self._news, self._workers = news, workers
        self._tables: set[HostedTable] = set()

    def open(self, db: Connection) -> None:
        self.ids = recovery.Ids(db)
        # One account each, though 1.0.0 admitted some names that differ only in case.
        self._hosts = {accounts.holder(db, name) or name for name in self.config.hosts}
        self.from_backup = recovery.is_backup(db)
        if self.from_backup:
            self.outbox.submit(lambda recorder: recovery.clear_backup_mark(recorder.db))

    def is_host(self, name: str) -> bool:
        return name in self._hosts

    def door(self, stored: str, code: str | None, maker: str | None = None) -> Door:
        return Door(stored, code, maker, self.is_host, self.clock)

    def check_room(self) -> None:
        if len(self._tables) >= self.config.limits.tables:
            raise Refusal("too_many_tables", "This server has all the tables that it allows.")

    def host(
        self,
        found: OpenTable,
        config: TableConfig,
        bank: Bank,
        door: Door,
        owner: Owner,
        contest: Contest | None = None,
    ) -> HostedTable:
        """A table as it was left, or a new one. Nothing happens at it until it is refreshed."""
        shoes = Shoes(found, config.rules, self.outbox, self.shuffler)
        dealt = config.new_table(found.last_round)
        record = TableRecord(found, dealt, shoes, bank, self.outbox, self.ids)
        game = LiveGame(config, self.config, record, self.clock, self._workers, contest)
        table = HostedTable(game, self.outbox, owner, door, self._news.tell)
        if found.stored.open:
            game.restore(list(found.journal.values()), from_backup=self.from_backup)
        self._tables.add(table)
        metrics.TABLES.set(len(self._tables))
        return table

    def closed(self, table: HostedTable) -> None:
        self._tables.remove(table)
        metrics.TABLES.set(len(self._tables))

    def stop(self) -> None:
        for table in self._tables:
            table.stop()
            table.door.stop()
