"""Each tournament, played again from its rounds and held against its stored standings."""

from collections.abc import Iterator
from itertools import chain, zip_longest
from sqlite3 import Connection

from ...engine import RoundEvent
from ...engine.events import Acted, RoundStarted
from ...engine.play.heat import Heat
from ...engine.play.tournament import Format, Tournament
from ...engine.view import is_void
from ..batch import TournamentState
from ..packing import unpack


def tournament_faults(db: Connection) -> Iterator[str]:
    for number, name, state in db.execute("SELECT id, name, state FROM tournaments").fetchall():
        tables = db.execute("SELECT id FROM tables WHERE tournament = ? ORDER BY id", [number])
        play = TournamentState.from_json(state).play
        if fault := _fault(db, play, [table for (table,) in tables]):
            yield f"Tournament {name} {fault}."
    stray = "SELECT name FROM tables WHERE tournament NOT IN (SELECT id FROM tournaments)"
    for (name,) in db.execute(f"{stray} AND tournament NOT NULL"):
        yield f"Table {name} belongs to a tournament that is missing."


def _fault(db: Connection, stored: Tournament | None, tables: list[int]) -> str | None:
    if len(tables) != sum(map(len, stored.stages if stored else ())):
        return "has other tables than its stages call for"
    if not stored:
        return None
    again, ids = Tournament(stored.format, stored.least, stored.entrants), iter(tables)
    for stage, heats in enumerate(stored.stages, 1):
        drawn = [name for name in chain(*zip_longest(*(heat.names for heat in heats))) if name]
        if not again.between_stages or sorted(drawn) != sorted(again.still_in()):
            return f"has other players in stage {stage} than those who went through"
        for heat, kept in zip(again.seat(drawn), heats, strict=True):
            query = "SELECT id, CAST(events AS BLOB) FROM rounds WHERE table_id = ? ORDER BY id"
            for round_id, packed in db.execute(query, [next(ids)]):
                events = unpack(packed)
                # It moved no chip, and whoever was leaving went after it without its counting.
                if is_void(events):
                    continue
                _let_go(heat, kept)
                if fault := _bet_fault(heat, stored.format, events):
                    return f"has round {round_id}, in which {fault}"
                heat.settle(events)
            _let_go(heat, kept)
            if heat != kept:
                return f"has stacks or places in stage {stage} that its rounds do not give"
    return None


def _let_go(heat: Heat, kept: Heat) -> None:
    for name, after in kept.withdrawn.items():
        if after == heat.played:
            heat.withdraw(name)


def _bet_fault(heat: Heat, format: Format, events: list[RoundEvent]) -> str | None:
    start, call, stacks = events[0], heat.call(), heat.stacks()
    assert isinstance(start, RoundStarted)
    due = [(seat, heat.names[seat - 1]) for seat in call.order] if call else []
    if [(wager.seat, wager.name) for wager in start.wagers] != due:
        return "the wrong players bet, or in the wrong order"
    for wager in start.wagers:
        added = sum(e.staked for e in events if isinstance(e, Acted) and e.seat == wager.seat)
        if not format.min_bet <= wager.bet <= format.max_bet or wager.side_bets:
            return f"{wager.name} bet outside the limits"
        if wager.total + added > stacks[wager.name]:
            return f"{wager.name} staked more than their stack"
    return None
