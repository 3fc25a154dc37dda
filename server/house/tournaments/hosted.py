"""One tournament, from its first entrant to its podium."""

from collections.abc import Callable, Iterable
from random import Random

from msgspec.structs import replace

from ....engine.play.heat import Heat
from ....engine.play.tournament import MAX_ENTRANTS, Tournament
from ....protocol import Left
from ....refusal import Refusal
from ....store.batch import StoredTable, StoredTournament, TournamentState
from ....store.recovery import OpenTable
from ...config import TournamentConfig
from ...tables.countdown import Countdown, Wait
from ...tables.hosted_table import HostedTable
from ...tables.house_bots import bot_names
from ...tables.live_game import Contest
from ..floor import Floor
from .stacks import StackBank

_STAGE_OVER = Left("stage_over", "This table's stage is over.")
_OVER = Left("stage_over", "The tournament is over.")
_CANCELLED = Left("table_closed", "The host has cancelled the tournament.")


class HostedTournament:
    """All that it does follows from its stored state, so it goes on after any crash."""

    def __init__(
        self,
        stored: StoredTournament,
        config: TournamentConfig,
        floor: Floor,
        announce: Callable[["HostedTournament"], None],
    ) -> None:
        self.id, self.name, self.config, self._stored = stored.id, stored.name, config, stored
        self._floor, self._announce = floor, announce
        self.state = TournamentState.from_json(stored.state)
        self.door = floor.door(stored.door, config.code, stored.maker)
        self.door.changed = self._door_changed
        self.tables: dict[str, HostedTable] = {}
        self.countdown = Countdown(floor.clock, self._time_out)

    def restore(self, found: Iterable[OpenTable]) -> None:
        heats = self.heats()
        for each in found:
            self._host(each, heats[each.stored.name])
        for table in [*self.tables.values()]:
            table.closing = _CANCELLED if self.state.cancelled else None
            table.refresh()
        self._changed()

    def heats(self) -> dict[str, Heat]:
        """Those of the latest stage, by their tables' names."""
        if not (play := self.state.play):
            return {}
        stage, heats = len(play.stages), play.stages[-1]
        if not heats[0].advance:
            return {f"{self.name}/final": heats[0]}
        return {f"{self.name}/{stage}.{number}": heat for number, heat in enumerate(heats, 1)}

    def people(self) -> set[str]:
        return {*self.state.entrants}.union(*(table.viewers for table in self.tables.values()))

    def entered(self) -> list[str]:
        """Those who are told of each change without asking."""
        return [name for name in self.state.entrants if name not in self.door.state.removed]

    def join(self, name: str) -> None:
        entrants = self.state.entrants
        if name in entrants:
            return
        self._check_waiting()
        if len(entrants) >= MAX_ENTRANTS:
            raise Refusal("bad_entrants", f"{self.name} is full, with {MAX_ENTRANTS} players.")
        entrants.append(name)
        self._changed()

    def withdraw(self, name: str) -> None:
        if self._withdraw(name):
            self._changed()

    def start(self) -> None:
        self._check_waiting()
        people, config = self.state.entrants, self.config
        if not people or len(people) + len(config.bots) < 2:
            raise Refusal("bad_entrants", f"{self.name} needs another player before it can start.")
        empty = min(-len(people) % config.format.seats, MAX_ENTRANTS - len(people))
        entrants = (*people, *[*bot_names(config.bots)][:empty])
        self.state.play = Tournament.of(config.rules, config.format, entrants)
        self._next_stage()

    def cancel(self) -> None:
        """A round in play is finished first."""
        if not self.state.ended:
            self.state.cancelled, self.state.ended = True, self._floor.clock.now()
        self._close_tables(_CANCELLED if self.state.cancelled else _OVER)
        self._changed()

    def retire(self) -> None:
        """It stays in the database, but is no longer listed. The caller sees that it has ended."""
        self._close_tables(_OVER)
        self._stored = replace(self._stored, listed=False)
        self._save()
        self.stop()

    def stop(self) -> None:
        self.countdown.follow(None)
        self.door.stop()

    # As the owner of its tables.

    def reseated(self, table: HostedTable, gone: set[str], come: set[str]) -> None:
        pass

    def played(self, table: HostedTable) -> None:
        self._changed()

    def closed(self, table: HostedTable) -> None:
        del self.tables[table.name]
        self._floor.closed(table)
        if self.state.ended:
            self._changed()

    def _check_waiting(self) -> None:
        if self.state.play or self.state.ended:
            when = "is over" if self.state.ended else "has started. You can watch it"
            raise Refusal("too_late", f"{self.name} {when}.")

    def _withdraw(self, name: str) -> bool:
        """Also one who is out, since another's withdrawal could yet put them through."""
        state = self.state
        if name not in state.entrants or name in state.leaving or state.ended:
            return False
        if not state.play:
            state.entrants.remove(name)
            return True
        for table_name, heat in self.heats().items():
            if name in heat.names and name not in heat.withdrawn:
                state.leaving.append(name)
                # Bets may be down in the order that was called, so its round comes first.
                if heat.over:
                    self._let_go(heat)
                table = self.tables[table_name]
                table.run(table.game.betting.release, name)
                return True
        return False

    def _let_go(self, heat: Heat) -> None:
        for name in [name for name in self.state.leaving if name in heat.names]:
            self.state.leaving.remove(name)
            heat.withdraw(name)
        self._save()

    def _door_changed(self) -> None:
        for name in self.door.state.removed:
            self._withdraw(name)
        for table in [*self.tables.values()]:
            table.refresh()
        self._changed()

    def _changed(self) -> None:
        state, paused, timers = self.state, self.door.state.paused, self._floor.config.timers
        if not (state.play or state.ended) and len(state.entrants) == self.config.players:
            self.start()
            return
        wait = None
        if state.play and state.play.over and not state.ended:
            state.ended = self._floor.clock.now()
        if state.ended:
            # The final table stays a while, for the last cards and the chat.
            wait = Wait("ended", timers.empty_table) if self.tables else None
        elif state.play and state.play.between_stages and not paused:
            wait = Wait(len(state.play.stages), timers.stage, True)
        self.countdown.follow(wait)
        self._save()
        self._announce(self)

    def _time_out(self) -> None:
        if self.state.ended:
            self.cancel()
        else:
            self._next_stage()

    def _next_stage(self) -> None:
        assert self.state.play
        self._close_tables(_STAGE_OVER)
        self.state.play.draw(Random(self._floor.shuffler.secret()))
        for name, heat in self.heats().items():
            ids, rules = self._floor.ids, self.config.rules.to_json()
            stored = StoredTable(ids.new_table(), name, rules, tournament=self.id)
            self._host(OpenTable(stored, [], {}, 0), heat)
        for table in [*self.tables.values()]:
            table.refresh()
        self._changed()

    def _host(self, found: OpenTable, heat: Heat) -> None:
        bank = StackBank(heat, self._floor.outbox, self._let_go)
        contest = Contest(self.name, heat, self.config.hints)
        table = self._floor.host(found, self.config.table(), bank, self.door, self, contest)
        self.tables[table.name] = table

    def _close_tables(self, words: Left) -> None:
        for table in [*self.tables.values()]:
            table.close(words)

    def _save(self) -> None:
        self._stored = replace(self._stored, state=self.state.to_json(), door=self.door.to_json())
        self._floor.outbox.batch.save_tournament(self._stored)
