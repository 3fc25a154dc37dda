"""The ordinary tables: those that the host configured, and those that players made."""

from collections.abc import Iterable
from itertools import count, islice
from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec.structs import replace

from ....engine import CHIP, Rules
from ....files.names import clean_name, name_key
from ....protocol import CreateTable, Left
from ....refusal import Refusal, quote, suggest
from ....store import recovery
from ....store.batch import StoredTable
from ....store.recovery import OpenTable
from ...config import MAX_TABLE_NAME, TableConfig, default_tables
from ...tables.door import Door, join_code
from ...tables.hosted_table import UNUSED, HostedTable
from ..bank import AccountBank
from ..floor import Floor
from ..menu import Menu
from ..sessions import Session
from .invitations import Invitation, Invitations

PAGE = 50

_CLOSED = Left("table_closed", "The host has closed this table.")
_CHANGED = Left("table_closed", "The host has changed or closed this table.")


class Lobby:
    def __init__(self, floor: Floor, bank: AccountBank, menu: Menu) -> None:
        self._floor, self._bank, self._menu = floor, bank, menu
        self._invitations = Invitations(floor.outbox, floor.clock)
        configs = floor.config.tables or default_tables()
        self._configured = {name_key(table.name): table for table in configs}
        self.tables: dict[str, HostedTable] = {}
        """In the order of their ids."""
        self._seated_at: dict[str, list[HostedTable]] = {}

    def open(self, db: Connection, found: Iterable[OpenTable]) -> None:
        """Takes up every table where the last server left it."""
        _held_until_seated = [*map(self._bank.admit, recovery.seated_players(db))]
        for stored in recovery.invited_tables(db):
            config, maker = _as_stored(stored)
            door = self._floor.door(stored.door, config.code, maker)
            self._invitations.take_up(Invitation(stored, config, door))
        restored = [*map(self._restore, found)]
        # Only now that every open stake is held again may anything else happen.
        for table in restored:
            table.refresh()
        for key, config in self._configured.items():
            if key not in self.tables:
                self._add(config)

    def find(self, name: str) -> HostedTable:
        if table := self.tables.get(name_key(name)):
            return table
        listed = [*islice((each.name for each in self.tables.values() if not each.door.code), PAGE)]
        hint = f" {suggest(name.lower(), listed)}" if listed else ""
        raise Refusal("no_such_table", f"There is no table {quote(name)}.{hint}")

    def admit(self, session: Session, name: str, code: str | None) -> HostedTable:
        """The table, if the player may enter it. One that has closed opens on its invitation."""
        found = self._invitations.find(name) or self.find(name)
        # Someone who is removed may come back to a hand that they have in play.
        if not (isinstance(found, HostedTable) and found.in_round(session.name)):
            session.check_door(found.door, code, f"table {found.config.name}")
        session.check_knows(found.config.rules)
        if isinstance(found, Invitation):
            self._floor.check_room()
            found = self._add(found.config, found.door)
        found.door.admit(session.name)
        return found

    def resting(self, session: Session) -> list[Invitation]:
        own = self._invitations.known_to(session.name)
        return [each for each in own if session.knows(each.config.rules)][:PAGE]

    def seats_of(self, name: str) -> list[HostedTable]:
        """The tables at which a person holds a seat, or is promised one."""
        return sorted(self._seated_at.get(name, ()), key=lambda table: table.name)

    def page(self, session: Session, cursor: int | None) -> tuple[list[HostedTable], int | None]:
        """The first page also has the private tables that the player made or has been to."""
        every = self.tables.values()
        public = (table for table in every if table.id > (cursor or 0) and not table.door.code)
        known = (table for table in public if session.knows(table.rules))
        tables = list(islice(known, PAGE))
        following = tables[-1].id if next(known, None) else None
        if not cursor:
            own = (table for table in every if table.door.code and table.door.knows(session.name))
            tables = [table for table in own if session.knows(table.rules)][:PAGE] + tables
        return tables, following

    def create(self, session: Session, asked: CreateTable) -> HostedTable:
        player, config = session.name, self._config_for(session, asked)
        if name_key(config.name) in self.tables or name_key(config.name) in self._configured:
            raise Refusal("table_exists", f"There is a table called {config.name} already.")
        door = self._floor.door("{}", config.code, player)
        if (earlier := self._invitations.find(config.name)) and earlier.door.code:
            if earlier.door.maker != player:
                message = f"A private table called {config.name} is expecting guests."
                raise Refusal("table_exists", f"{message} Choose another name.")
            if config.code:
                # So that the link which is out there leads to the new table.
                config, door = replace(config, code=earlier.door.code), earlier.door
        self._floor.check_room()
        made = [table for table in self.tables.values() if table.door.maker == player]
        if len(made) >= self._floor.config.limits.tables_per_player:
            if not (spare := next((t for t in made if t.empty and not t.closing), None)):
                raise Refusal("too_many_tables", f"You have made {len(made)} tables, all in use.")
            spare.close(UNUSED)
        return self._add(config, door)

    def reseated(self, table: HostedTable, gone: set[str], come: set[str]) -> None:
        for name in gone:
            self._seated_at[name].remove(table)
            if not self._seated_at[name]:
                del self._seated_at[name]
        for name in come:
            self._seated_at.setdefault(name, []).append(table)

    def played(self, table: HostedTable) -> None:
        pass

    def closed(self, table: HostedTable) -> None:
        del self.tables[key := name_key(table.name)]
        self._floor.closed(table)
        table.door.changed = lambda: None
        table.door.pause(False)
        if table.closing is _CHANGED and (config := self._configured.get(key)):
            kept = table.door.handed_on(same_code=config.code == table.config.code)
            self._add(config, self._floor.door("{}" if table.door.maker else kept, config.code))
        elif table.closing is UNUSED:
            stored = replace(table.game.record.stored, door=table.door.to_json())
            self._invitations.issue(Invitation(stored, table.config, table.door))

    def _is_free(self, name: str) -> bool:
        return name_key(name) not in self.tables and not self._invitations.find(name)

    def _config_for(self, session: Session, asked: CreateTable) -> TableConfig:
        rules = self._menu.choose(session, asked.variant, asked.bots)
        if asked.min_bet % CHIP or asked.max_bet % CHIP:
            raise Refusal("bad_limits", "A table's limits are whole chips.")
        numbered = (f"{session.name}-{number}" for number in count(1))
        return TableConfig(
            name=clean_name(asked.name or next(filter(self._is_free, numbered)), MAX_TABLE_NAME),
            rules=rules,
            seats=asked.seats,
            min_bet=asked.min_bet // CHIP,
            max_bet=asked.max_bet // CHIP,
            bots=asked.bots,
            model=asked.model or "exact",
            code=join_code() if asked.private else None,
        )

    def _add(self, config: TableConfig, door: Door | None = None) -> HostedTable:
        if invitation := self._invitations.find(config.name):
            self._invitations.withdraw(invitation)
        door = door or self._floor.door("{}", config.code)
        fixed = config.name, config.rules.to_json(), _settings(config, door.maker)
        stored = StoredTable(self._floor.ids.new_table(), *fixed, door=door.to_json())
        table = self._host(OpenTable(stored, [], {}, 0), config, door)
        table.refresh()
        return table

    def _restore(self, found: OpenTable) -> HostedTable:
        stored = found.stored
        config, maker = self._configured.get(name_key(stored.name)), None
        wanted = config and (config.rules.to_json(), _settings(config, None))
        unchanged = wanted == (stored.rules_json, stored.settings)
        if not (config and unchanged):
            config, maker = _as_stored(stored)
        door = self._floor.door(stored.door, config.code, maker)
        for name in stored.seats.values():
            # 1.0.0 kept no guests.
            door.admit(name)
        table = self._host(found, config, door)
        if not unchanged and (not maker or name_key(stored.name) in self._configured):
            table.closing = _CHANGED
        elif maker and door.state.closed:
            table.closing = _CLOSED
        # One of the configuration's opens again with the server.
        door.state.closed = table.closing is _CLOSED
        return table

    def _host(self, found: OpenTable, config: TableConfig, door: Door) -> HostedTable:
        table = self._floor.host(found, config, self._bank, door, self)
        self.tables[name_key(config.name)] = table

        def door_changed() -> None:
            table.game.record.save_door(door.to_json())
            if door.state.closed:
                table.closing = _CLOSED
            table.refresh()

        door.changed = door_changed
        return table


def _settings(config: TableConfig, maker: str | None) -> str:
    settings = msgspec.structs.asdict(config) | {"creator": maker}
    del settings["rules"]
    return msgspec.json.encode(settings).decode()


def _as_stored(stored: StoredTable) -> tuple[TableConfig, Any]:
    """A table's configuration, and who made it."""
    settings = msgspec.json.decode(stored.settings)
    maker = settings.pop("creator")
    return TableConfig(**settings, rules=Rules.from_json(stored.rules_json)), maker
