"""Changes that wait to be committed together. A batch holds no connection, so it pickles."""

from collections.abc import Iterable, Sequence
from typing import Literal, Self

from msgspec import Struct, json

from ..engine import Amount, RoundEvent
from ..engine.events import RoundStarted, Settled
from ..engine.play.round import ENGINE_VERSION
from ..engine.play.tournament import Tournament
from .packing import pack

GrantKind = Literal["welcome", "top_up", "refill"]

Nets = dict[str, dict[str, Amount]]
"""What each player won or lost, by kind of bet."""


class StoredTable(Struct, frozen=True):
    id: int
    name: str
    rules_json: str
    settings: str = "{}"
    seats: dict[int, str] = {}
    open: bool = False
    """Whether a server that starts on the file takes it up again."""
    door: str = "{}"
    """Its guests, and what its host has decided."""
    invited_until: int | None = None
    """For how long a closed table opens again for whoever enters it."""
    tournament: int | None = None


class TournamentState(Struct, omit_defaults=True):
    made: int
    entrants: list[str]
    """People only."""
    play: Tournament | None = None
    leaving: list[str] = []
    """Who withdraws once their table's round is settled."""
    ended: int | None = None
    cancelled: bool = False

    @classmethod
    def from_json(cls, text: str) -> Self:
        return json.decode(text, type=cls)

    def to_json(self) -> str:
        return json.encode(self).decode()


class StoredTournament(Struct, frozen=True):
    id: int
    name: str
    maker: str | None
    rules_json: str
    settings: str
    state: str
    door: str = "{}"
    listed: bool = True
    """Whether a server that starts on the file takes it up again."""


class StoredShoe(Struct, frozen=True):
    table: int
    number: int
    secret: bytes
    commitment: str
    seeds: tuple[str, ...] = ()
    dealt: int = 0
    state: Literal["committed", "started", "retired"] = "committed"


class Grant(Struct, frozen=True):
    """Free chips. A bot's first grant opens its account."""

    name: str
    amount: Amount
    kind: GrantKind
    at: int


class Settlement(Struct, frozen=True):
    round: int
    table: int
    shoe: int
    at: int
    engine: int
    events: bytes
    nets: Nets


class Batch:
    def __init__(self) -> None:
        self.tables: dict[int, StoredTable] = {}
        self.tournaments: dict[int, StoredTournament] = {}
        self.shoes: dict[tuple[int, int], StoredShoe] = {}
        self.ledger: list[Grant | Settlement] = []
        self.journal: dict[int, tuple[int, int, bytes]] = {}
        self.dropped: list[int] = []

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def save_table(self, table: StoredTable) -> None:
        self.tables[table.id] = table

    def save_tournament(self, tournament: StoredTournament) -> None:
        self.tournaments[tournament.id] = tournament

    def save_shoe(self, shoe: StoredShoe) -> None:
        self.shoes[shoe.table, shoe.number] = shoe

    def grant(self, grant: Grant) -> None:
        self.ledger.append(grant)

    def settle(
        self, table: int, shoe: int, events: Sequence[RoundEvent], *, in_ledger: bool = True
    ) -> None:
        start = events[0]
        assert isinstance(start, RoundStarted)
        packed, nets = pack(events), round_nets(events) if in_ledger else {}
        self.ledger.append(
            Settlement(start.round, table, shoe, start.at, ENGINE_VERSION, packed, nets)
        )

    def add_to_journal(self, entry: int, table: int, frame: bytes) -> None:
        self.journal[entry] = (entry, table, frame)

    def drop_from_journal(self, entries: Iterable[int]) -> None:
        self.dropped += [entry for entry in entries if not self.journal.pop(entry, None)]


def round_nets(events: Sequence[RoundEvent]) -> Nets:
    start = events[0]
    assert isinstance(start, RoundStarted)
    nets: Nets = {}
    for wager, settled in zip(start.wagers, events[-len(start.wagers) - 1 : -1], strict=True):
        assert isinstance(settled, Settled)
        by_bet = nets.setdefault(wager.name, {})
        for result in settled.results:
            by_bet[result.bet] = by_bet.get(result.bet, 0) + result.net
    return nets


def net_of(name: str, events: Sequence[RoundEvent]) -> Amount:
    """0 for someone who was not in the round."""
    return sum(round_nets(events).get(name, {}).values())
