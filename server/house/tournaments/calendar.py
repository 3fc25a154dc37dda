"""The tournaments on offer, in play and lately finished, and who follows each."""

from collections.abc import Sequence
from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from .... import protocol as p
from ....engine import Rules
from ....engine.rules.features import TOURNAMENTS
from ....files.names import name_key
from ....refusal import Refusal, quote
from ....store import recovery
from ....store.batch import StoredTournament, TournamentState
from ....store.recovery import OpenTable
from ...config import TournamentConfig
from ...tables.hosted_table import HostedTable
from ..floor import Floor
from ..sessions import Session, Sessions
from .hosted import HostedTournament
from .standings import standings_of

LISTED_HOURS = 7 * 24
"""After a player's tournament ends, or after it was made if it never starts."""

AGAIN_HOURS = 12
"""After one of the configuration's ends, until the next of its name opens."""

MAX_LISTED = 500


class Calendar:
    def __init__(self, floor: Floor, sessions: Sessions) -> None:
        self._floor, self._sessions = floor, sessions
        self._configured = {name_key(each.name): each for each in floor.config.tournaments}
        self._listed: dict[str, HostedTournament] = {}
        self._followers: dict[int, set[Session]] = {}

    def open(self, db: Connection, tables: Sequence[OpenTable]) -> None:
        for stored in recovery.listed_tournaments(db):
            settings = msgspec.json.decode(stored.settings)
            config = TournamentConfig(**settings, rules=Rules.from_json(stored.rules_json))
            hosted = self._host(stored, config)
            if not (stored.maker or hosted.state.play or hosted.state.ended):
                hosted = self._as_now_configured(hosted)
            if hosted:
                hosted.restore(each for each in tables if each.stored.tournament == stored.id)
        self.listed()

    def stop(self) -> None:
        for hosted in self._listed.values():
            hosted.stop()

    def listed(self) -> list[HostedTournament]:
        """Oldest first. The clock of the record decides, since a server may be off for days."""
        for key, hosted in [*self._listed.items()]:
            state, maker = hosted.state, hosted.door.maker
            since = state.ended or (maker and not state.play and state.made)
            # A player's must not keep its name from one that the configuration has gained.
            hours = AGAIN_HOURS if not maker else 0 if key in self._configured else LISTED_HOURS
            if since and self._floor.clock.now() >= since + hours * 3_600_000:
                self._retire(hosted)
        for key, config in self._configured.items():
            if key not in self._listed:
                self._add(config, None)
        return [*self._listed.values()]

    def named(self, name: str) -> HostedTournament | None:
        self.listed()
        return self._listed.get(name_key(name))

    def find(self, session: Session, name: str, code: str | None = None) -> HostedTournament:
        """One that the player may see."""
        session.check_knows_tournaments()
        if not (hosted := self.named(name)):
            raise Refusal("no_such_tournament", f"There is no tournament {quote(name)}.")
        session.check_door(hosted.door, code, f"tournament {hosted.name}")
        session.check_knows(hosted.config.rules)
        hosted.door.admit(session.name)
        return hosted

    def table(self, session: Session, name: str, code: str | None) -> HostedTable:
        """A tournament's table is named after it, as in `cup/final`."""
        hosted = self.find(session, name.partition("/")[0], code)
        for table in hosted.tables.values():
            if table.name.partition("/")[2] == name.partition("/")[2].strip().lower():
                return table
        raise Refusal("no_such_table", f"{hosted.name} has no table {quote(name)} now.")

    def visible_to(self, session: Session) -> list[HostedTournament]:
        return [
            each
            for each in self.listed()
            if each.door.lets_in(session.name) and session.knows(each.config.rules)
        ]

    def create(self, config: TournamentConfig, maker: str) -> HostedTournament:
        listed, limit = self.listed(), self._floor.config.limits.tables_per_player
        if sum(each.door.maker == maker and not each.state.ended for each in listed) >= limit:
            message = f"You have made {limit} tournaments that are not over. Cancel one first."
            raise Refusal("too_many_tables", message)
        self._floor.check_room()
        if earlier := self._listed.get(name_key(config.name)):
            if not _is_done(earlier) or earlier.door.maker != maker:
                raise Refusal(
                    "table_exists", f"There is a tournament called {earlier.name} already."
                )
            self._retire(earlier)
        elif len(listed) >= MAX_LISTED:
            if not (spare := next((each for each in listed if _is_done(each)), None)):
                raise Refusal(
                    "too_many_tables", "This server has all the tournaments that it allows."
                )
            self._retire(spare)
        return self._add(config, maker)

    def follow(self, session: Session, hosted: HostedTournament) -> None:
        self.forget(session)
        self._followers.setdefault(hosted.id, set()).add(session)

    def forget(self, session: Session) -> None:
        for followers in self._followers.values():
            followers.discard(session)

    def greet(self, session: Session) -> None:
        """Someone who signs in is told at once where they are to play."""
        for hosted in self._listed.values():
            if not hosted.state.ended and session.name in hosted.entered():
                self._tell(hosted, [session])

    def _announce(self, hosted: HostedTournament) -> None:
        entered = (each for name in hosted.entered() for each in self._sessions.get(name, ()))
        followers = self._followers.get(hosted.id, set())
        self._tell(hosted, [*followers.union(entered)])
        # That was the last that anyone hears who is now shut out.
        followers -= {each for each in followers if not hosted.door.lets_in(each.name)}

    def _tell(self, hosted: HostedTournament, sessions: list[Session]) -> None:
        rules, door = hosted.config.rules, hosted.door
        able = [each for each in sessions if TOURNAMENTS in each.features and each.knows(rules)]
        if not able:
            return
        told = standings_of(hosted)
        hosts = [each for each in able if door.may_host(each.name)]
        shut_out = [each for each in able if each not in hosts and not door.lets_in(each.name)]
        others = [each for each in able if each not in hosts and each not in shut_out]
        versions = (
            (others, told),
            (hosts, replace(told, host=True)),
            (shut_out, replace(told, code=None)),
        )
        for group, message in versions:
            if group:
                self._floor.outbox.send([each.wire for each in group], p.encode([message]))

    def _as_now_configured(self, hosted: HostedTournament) -> HostedTournament | None:
        """One that has not started follows the configuration, and keeps its entrants."""
        wanted = self._configured.get(name_key(hosted.name))
        if wanted != hosted.config:
            self._retire(hosted)
            if wanted:
                same_code = wanted.code == hosted.config.code
                entrants = hosted.state.entrants[: wanted.players] if same_code else []
                self._add(wanted, None, entrants, hosted.door.handed_on(same_code=same_code))
            return None
        return hosted

    def _add(
        self,
        config: TournamentConfig,
        maker: str | None,
        entrants: Sequence[str] = (),
        door: str = "{}",
    ) -> HostedTournament:
        settings = msgspec.structs.asdict(config)
        rules = settings.pop("rules").to_json()
        state = TournamentState(self._floor.clock.now(), [*entrants])
        encoded = msgspec.json.encode(settings).decode(), state.to_json()
        stored = StoredTournament(
            self._floor.ids.new_tournament(), config.name, maker, rules, *encoded, door
        )
        hosted = self._host(stored, config)
        hosted.restore(())
        return hosted

    def _host(self, stored: StoredTournament, config: TournamentConfig) -> HostedTournament:
        hosted = HostedTournament(stored, config, self._floor, self._announce)
        self._listed[name_key(stored.name)] = hosted
        return hosted

    def _retire(self, hosted: HostedTournament) -> None:
        hosted.cancel()
        hosted.retire()
        del self._listed[name_key(hosted.name)]
        self._followers.pop(hosted.id, None)


def _is_done(hosted: HostedTournament) -> bool:
    """Whether it has ended, with no round left to finish."""
    playing = any(table.game.table.round for table in hosted.tables.values())
    return bool(hosted.state.ended) and not playing
