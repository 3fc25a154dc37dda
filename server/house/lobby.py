"""The open tables: those that the host configured, and those that players made."""

import secrets
from bisect import bisect_right
from collections import defaultdict
from itertools import count

import msgspec
from sqlite_utils import Database

from ...bots.built_in import BUILT_IN
from ...engine.chips import CHIP
from ...engine.rules import Rules, built_in_variants
from ...protocol import CreateTable
from ...refusal import Refusal, quote, suggest
from ...store import recovery
from ...store.batch import StoredTable
from ...store.recovery import OpenTable
from .. import metrics
from ..config import MAX_TABLE_NAME, TableConfig, default_tables
from ..names import clean_name, name_key
from ..services import Services
from ..tables.hosted_table import HostedTable

PAGE = 50

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Lobby:
    def __init__(self, services: Services) -> None:
        self._services = services
        configs = services.config.tables or default_tables()
        self._configured = {name_key(config.name): config for config in configs}
        self.variants: dict[str, Rules] = {name: Rules.load(name) for name in built_in_variants()}
        """What a player may make a table of. A file's name is never taken from a client."""
        for config in configs:
            if config.code is None:
                self.variants.setdefault(config.variant, config.rules)
        self.tables: dict[str, HostedTable] = {}
        self._listed: list[HostedTable] = []
        self._made_by: defaultdict[str, list[HostedTable]] = defaultdict(list)
        self._last_id = 0

    def open(self, db: Database) -> None:
        """Takes up every table where the last server left it."""
        services = self._services
        self._last_id, services.last_round, services.last_entry = recovery.last_ids(db)
        services.players |= {player.name: player for player in recovery.seated_players(db)}
        if from_backup := recovery.is_backup(db):
            services.outbox.submit(lambda recorder: recovery.clear_backup_mark(recorder.db))
        restored = [self._restore(found, from_backup) for found in recovery.open_tables(db)]
        # Only now that every open stake is held again may anything else happen.
        for table in restored:
            table.refresh()
        for key, config in self._configured.items():
            if key not in self.tables:
                self._add(config)

    def find(self, name: str) -> HostedTable:
        if table := self.tables.get(name_key(name)):
            return table
        listed = [table.name for table in self._listed[:PAGE]]
        hint = f" {suggest(name.lower(), listed)}" if listed else ""
        raise Refusal("no_such_table", f"There is no table {quote(name)}.{hint}")

    def page(self, player: str, cursor: int | None) -> tuple[list[HostedTable], int | None]:
        """The first page also has the private tables that the player made or sits at."""
        start = bisect_right(self._listed, cursor or 0, key=lambda table: table.id)
        tables = self._listed[start : start + PAGE]
        following = tables[-1].id if start + PAGE < len(self._listed) else None
        if not cursor:
            seated = map(self.find, sorted(self._services.seated_at.get(player, ())))
            own = dict.fromkeys([*seated, *self._made_by.get(player, ())])
            tables = [table for table in own if table.config.code] + tables
        return tables, following

    def create(self, player: str, asked: CreateTable) -> HostedTable:
        config, limits = self._config_for(player, asked), self._services.config.limits
        if name_key(config.name) in self.tables:
            raise Refusal("table_exists", f"There is a table called {config.name} already.")
        if len(self.tables) >= limits.tables:
            raise Refusal("too_many_tables", "This server has all the tables that it allows.")
        if len(made := self._made_by[player]) >= limits.tables_per_player:
            spare = next((table for table in made if table.empty and not table.closing), None)
            if not spare:
                raise Refusal("too_many_tables", f"You have made {len(made)} tables, all in use.")
            spare.closing = True
            spare.refresh()
        return self._add(config, player)

    def _config_for(self, player: str, asked: CreateTable) -> TableConfig:
        rules = self.variants.get(asked.variant) or self.variants.get(asked.variant.lower())
        if not rules:
            hint = suggest(asked.variant.lower(), self.variants)
            raise Refusal("unknown_variant", f"There is no variant {quote(asked.variant)}. {hint}")
        for bot in asked.bots:
            if bot not in BUILT_IN:
                hint = suggest(bot, BUILT_IN)
                raise Refusal("unknown_bot", f"There is no bot {quote(bot)}. {hint}")
        if asked.min_bet % CHIP or asked.max_bet % CHIP:
            raise Refusal("bad_limits", "A table's limits are whole chips.")
        numbered = (f"{player}-{number}" for number in count(1))
        name = asked.name or next(name for name in numbered if name_key(name) not in self.tables)
        return TableConfig(
            name=clean_name(name, MAX_TABLE_NAME),
            rules=rules,
            seats=asked.seats,
            min_bet=asked.min_bet // CHIP,
            max_bet=asked.max_bet // CHIP,
            bots=asked.bots,
            model=asked.model or "exact",
            code=_join_code() if asked.private else None,
        )

    def _add(self, config: TableConfig, creator: str | None = None) -> HostedTable:
        self._last_id += 1
        settings = _settings(config, creator)
        stored = StoredTable(self._last_id, config.name, config.rules.to_json(), settings)
        table = self._host(config, OpenTable(stored, [], {}, 0), creator)
        table.refresh()
        return table

    def _restore(self, found: OpenTable, from_backup: bool) -> HostedTable:
        stored = found.stored
        config, creator = self._configured.get(name_key(stored.name)), None
        unchanged = config and (stored.rules_json, stored.settings) == (
            config.rules.to_json(),
            _settings(config, None),
        )
        if not (config and unchanged):
            settings = msgspec.json.decode(stored.settings)
            creator = settings.pop("creator")
            config = TableConfig(**settings, rules=Rules.from_json(stored.rules_json))
        table = self._host(config, found, creator)
        table.closing = not unchanged and (not creator or name_key(stored.name) in self._configured)
        table.game.restore(list(found.journal.values()), from_backup=from_backup)
        return table

    def _host(self, config: TableConfig, found: OpenTable, creator: str | None) -> HostedTable:
        table = HostedTable(config, found, self._services, self._remove, creator)
        self.tables[name_key(config.name)] = table
        if config.code is None:
            self._listed.append(table)
        if creator:
            self._made_by[creator].append(table)
        metrics.TABLES.set(len(self.tables))
        return table

    def _remove(self, table: HostedTable) -> None:
        key = name_key(table.name)
        del self.tables[key]
        if table.config.code is None:
            self._listed.remove(table)
        if table.creator:
            self._made_by[table.creator].remove(table)
        metrics.TABLES.set(len(self.tables))
        if successor := self._configured.get(key):
            self._add(successor)


def _settings(config: TableConfig, creator: str | None) -> str:
    settings = msgspec.structs.asdict(config) | {"creator": creator}
    del settings["rules"]
    return msgspec.json.encode(settings).decode()


def _join_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
