"""The records that replies and notices carry. None is a message by itself."""

from typing import Literal

from ..engine import Action, Amount, Card
from ..engine.events import Fact


class TableInfo(Fact, frozen=True):
    name: str
    url: str
    """Where the table is served. Today that is always the server that was asked."""
    variant: str
    description: str
    seats: int
    people: int
    """Seats held by anyone but house bots, which give theirs up."""
    bots: int
    min_bet: Amount
    max_bet: Amount
    private: bool = False
    mine: bool = False
    """Whether the account has a seat there."""
    id: int = 0
    """Another each time that a table of this name opens."""
    resting: bool = False
    """It has closed, and opens again for whoever enters while its invitation lasts."""
    hands: int = 1
    """How many a seat is dealt. A bet goes on each."""
    group: str = ""
    """As in a `VariantInfo`."""


class TournamentInfo(Fact, frozen=True):
    id: int
    name: str
    variant: str
    status: Literal["waiting", "playing", "finished", "cancelled"]
    stack: Amount
    min_bet: Amount
    max_bet: Amount
    rounds: int
    advance: int
    seats: int
    entrants: int
    players: int | None = None
    """It starts by itself once this many have joined."""
    bots: int = 0
    hints: bool = False
    private: bool = False
    maker: str | None = None


class Entrant(Fact, frozen=True):
    name: str
    stack: Amount
    status: Literal["waiting", "playing", "through", "out"]
    place: int = 0
    stage: int = 0
    table: str | None = None
    """Their table, while it is open."""
    bot: bool = False


class StageTable(Fact, frozen=True):
    name: str
    played: int
    advance: int
    """How many go through, or 0 at the final."""
    over: bool = False
    playoff: bool = False


class VariantInfo(Fact, frozen=True):
    name: str
    description: str
    max_seats: int
    group: str = ""
    """The title of its family of games, which a lobby lists it under."""


class SideBetInfo(Fact, frozen=True):
    name: str
    title: str
    summary: str
    pays: dict[str, str]
    """Each line's ratio, best first."""


class Play(Fact, frozen=True):
    """The coach's reckoning of a player's latest rounds: net = edge - ev_lost + luck."""

    rounds: int
    decisions: int
    mistakes: int
    net: Amount
    edge: float
    ev_lost: float
    luck: float


class Leader(Fact, frozen=True):
    rank: int
    name: str
    winnings: Amount
    rounds: int
    play: Play | None = None


class PlayedRound(Fact, frozen=True):
    id: int
    at: int
    table: str
    variant: str
    net: Amount
    balance: Amount
    """After the round, with any stakes then open at other tables."""


class Prices(Fact, frozen=True):
    best: Action
    evs: dict[Action, float]
    """In units of the bet, best first."""


class ChartRow(Fact, frozen=True):
    label: str
    cells: tuple[str, ...]
    marks: tuple[Literal["", "known", "learning", "missed"], ...] = ()
    """In a learner's progress, one for each cell."""


class ChartPart(Fact, frozen=True):
    """One grid of a chart."""

    title: str
    across: str
    """What `ups` are: the dealer's up cards, or hard or soft totals."""
    ups: tuple[str, ...]
    rows: tuple[ChartRow, ...]
    note: str = ""
    """How to read it, where the legend does not say."""
    key: str = ""
    """The kind of decision, such as `free` or `after double`, if it is not the usual."""
    dealer: str = ""
    """`hard` or `soft`, if `ups` are totals."""


class Verdict(Fact, frozen=True):
    """One decision against the best one."""

    cards: tuple[Card, ...]
    up: Card
    action: Action
    best: Action
    evs: dict[Action, float]
    cost: float
    """The EV given up, in hundredths of a chip."""
    grade: Literal["best", "close", "chart", "count", "timeout", "mistake"]
    hand: str
    """The kind of hand, as in `hard 16 v 10`."""
    comment: str
    left: bool = False
    """Whether a `timeout` came at once, because the player had given up the seat."""
    bets: int = 1
    """This and the next three are as in the `Turn`."""
    free: int = 0
    exposed: Card | None = None
    other: tuple[Card, ...] = ()
    step: int = 0
    """How many of its round's `acted` events came before it."""
    count: str = ""
    """The player's count, if the grade goes by one of its indices."""


class ReviewedRound(Fact, frozen=True):
    id: int
    at: int
    variant: str
    bet: Amount
    net: Amount
    edge: float
    """What the bets were worth under best play, in hundredths of a chip."""
    verdicts: tuple[Verdict, ...]
    table: str = ""


def is_house_bot(name: str) -> bool:
    """As `basic#3` is. No one who signs in can have a `#` in their name."""
    return "#" in name
