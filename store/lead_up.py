"""What led up to a round at its table, as anyone who sat there knew it."""

import json
from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from ..engine import CHIP, Amount, Card
from ..engine.events import InTurn, ShoeStarted
from ..engine.play.heat import Heat
from ..engine.play.tournament import Format
from .batch import TournamentState
from .history import StoredRound, damaged, outcome_for, read_rounds, shoe_up_to

_TABLES_KEPT = 2000


class Opening(NamedTuple):
    """A round, and how its table stood when bets were called for."""

    played: StoredRound
    names: dict[int, str]
    """By seat. Outside a tournament, nothing is stored of one who did not bet."""
    balances: dict[str, Amount]
    in_turn: InTurn | None = None


class LeadUp(NamedTuple):
    limits: tuple[Amount, Amount] | None
    """A headless run keeps none."""
    shoe: ShoeStarted
    openings: list[Opening]
    """From the shuffle up to the round itself."""


class EarlierCards:
    """Ask about a table's rounds oldest first: it goes on from the last that it was asked about."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._tables: dict[int, tuple[int, int, list[Card]]] = {}
        """A shoe, a round, and the cards shown up to its end. The least recently used is first."""

    def before(self, played: StoredRound) -> list[Card]:
        """The cards shown in the earlier rounds of its shoe."""
        kept = self._tables.pop(played.table_id, None)
        _, after, cards = kept if kept and kept[0] == played.shoe else (0, 0, list[Card]())
        for between in shoe_up_to(self._db, played.id, after)[:-1]:
            cards += between.shown
        if len(self._tables) >= _TABLES_KEPT:
            del self._tables[next(iter(self._tables))]
        self._tables[played.table_id] = played.shoe, played.id, cards + played.shown
        return cards


def lead_up(db: Connection, played: StoredRound) -> LeadUp:
    query = "SELECT commitment, seeds FROM shoes WHERE table_id = ? AND number = ?"
    if not (row := db.execute(query, [played.table_id, played.shoe]).fetchone()):
        raise damaged(played.id, "its shoe is missing")
    shoe = ShoeStarted(played.shoe, row[0], tuple(json.loads(row[1])))
    if played.tournament is not None:
        format, kept = _heat(db, played)
        openings = [each for each in _stacks(db, played, kept) if each.played.shoe == played.shoe]
        return LeadUp((format.min_bet, format.max_bet), shoe, openings)
    (text,) = db.execute("SELECT settings FROM tables WHERE id = ?", [played.table_id]).fetchone()
    settings = json.loads(text)
    limits = (settings["min_bet"] * CHIP, settings["max_bet"] * CHIP) if settings else None
    return LeadUp(limits, shoe, [_opening(db, each) for each in shoe_up_to(db, played.id)])


def _opening(db: Connection, played: StoredRound) -> Opening:
    names, balances = {wager.seat: wager.name for wager in played.start.wagers}, dict[str, Amount]()
    for name in names.values():
        if not (outcome := outcome_for(db, name, played.id)):
            raise damaged(played.id, "it does not match the list of its players")
        net, after = outcome
        balances[name] = after - net
    return Opening(played, names, balances)


def _heat(db: Connection, played: StoredRound) -> tuple[Format, Heat]:
    """As it stands now. A tournament's tables were made in the order of its heats."""
    state, place = db.execute(
        "SELECT state, (SELECT count(*) FROM tables WHERE tournament = own.tournament"
        " AND id < own.id) FROM tables AS own JOIN tournaments ON tournaments.id = tournament"
        " WHERE own.id = ?",
        [played.table_id],
    ).fetchone()
    play = TournamentState.from_json(state).play
    assert play
    return play.format, [heat for stage in play.stages for heat in stage][int(place)]


def _stacks(db: Connection, played: StoredRound, kept: Heat) -> Iterator[Opening]:
    """Plays the heat again, up to the round."""
    heat = Heat(kept.names, kept.stack, kept.least, kept.rounds, kept.advance)
    query = "SELECT id FROM rounds WHERE table_id = ? AND id <= ? ORDER BY id"
    ids = [round_id for (round_id,) in db.execute(query, [played.table_id, played.id])]
    for each in read_rounds(db, ids):
        # A void round is not counted, so one who left after it has the same count as before it.
        present = {wager.name for wager in each.start.wagers}
        for name, after in kept.withdrawn.items():
            if after == heat.played and name not in present:
                heat.withdraw(name)
        yield Opening(each, dict(enumerate(heat.names, 1)), heat.stacks(), heat.call())
        heat.settle(each.events)
