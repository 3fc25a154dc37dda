"""The server's answers to requests."""

from typing import TypeAlias

from ..codes import WireCode
from ..engine import Action, Amount, Model, RoundEvent
from ..engine.events import ShoeRetired, Tagged
from .notices import Reason
from .parts import (
    ChartPart,
    ChartRow,
    Entrant,
    Leader,
    PlayedRound,
    Prices,
    ReviewedRound,
    SideBetInfo,
    StageTable,
    TableInfo,
    TournamentInfo,
    VariantInfo,
)


class Reply(Tagged, frozen=True, kw_only=True):
    re: int | None = None


class Done(Reply, frozen=True):
    pass


class Refused(Reply, frozen=True):
    code: WireCode
    message: str


class Welcome(Reply, frozen=True):
    version: int
    name: str
    balance: Amount
    new: bool = False
    tables: tuple[str, ...] = ()
    """Where the account still has seats."""
    top_up: Amount = 0
    """What a top-up brings a player's chips to."""
    guest_only: bool = False
    """Whether the host lets this player make no table and no tournament."""
    registration: str = ""
    """The code that a new name needs, if any, for the player's invitations."""


class Tables(Reply, frozen=True):
    tables: tuple[TableInfo, ...]
    cursor: int | None = None


class Variants(Reply, frozen=True):
    variants: tuple[VariantInfo, ...]
    bots: tuple[str, ...]
    """The strategies that a new table may ask for."""
    cursor: int | None = None


class Created(Reply, frozen=True):
    table: TableInfo
    code: str | None = None


class Entered(Reply, frozen=True):
    """Forget the table as it was: the rest of this frame builds it up again."""

    table: TableInfo
    rules: str
    """The rules as JSON: the very text that shoes' commitments hash."""
    summary: tuple[str, ...]
    how_to_play: tuple[str, ...]
    side_bets: tuple[SideBetInfo, ...]
    shoe_size: int | None
    """None for an infinite deck."""
    model: Model
    pace: float
    code: str | None = None
    """A private table's join code."""
    invitation: int = 0
    """Seconds for which a player's table can be entered again, once it has closed as empty."""
    host: bool = False
    """Whether this player may `moderate` here."""
    tournament: str | None = None
    """The one that the table belongs to. Every balance here is then a stack of its chips."""
    no_hints: bool = False


class Hint(Reply, frozen=True):
    decision: int
    best: Action
    evs: dict[Action, float]
    cells: tuple[tuple[str, str, str], ...] = ()
    """Each as a part's `key`, a row's label and a column, with the part's `dealer` before it."""


class Chart(Reply, frozen=True):
    ups: tuple[str, ...]
    rows: tuple[ChartRow, ...]
    legend: dict[str, str]
    exceptions: tuple[str, ...]
    parts: tuple[ChartPart, ...] = ()
    """The whole chart, to be shown in place of `ups` and `rows`, which hold its first moves."""
    notes: tuple[str, ...] = ()


class RevealedShoe(Reply, frozen=True):
    shoe: ShoeRetired


class Leaderboard(Reply, frozen=True):
    leaders: tuple[Leader, ...]
    cursor: int | None = None
    since: int | None = None
    table: str | None = None


class History(Reply, frozen=True):
    rounds: tuple[PlayedRound, ...]
    cursor: int | None = None


class RoundRecord(Reply, frozen=True):
    id: int
    table: str
    variant: str
    events: tuple[RoundEvent, ...]
    prices: tuple[Prices, ...]
    """One for each `acted` event, in order."""
    reasons: tuple[Reason, ...] = ()
    rules: str = ""
    """As in `entered`."""
    next: int | None = None
    """The account's own next round."""


class Review(Reply, frozen=True):
    rounds: tuple[ReviewedRound, ...]
    cursor: int | None = None


class SignInCode(Reply, frozen=True):
    code: str
    seconds: int
    """How long it is good for, or 0 for a lasting one."""


class Account(Reply, frozen=True):
    devices: int
    """How many tokens open it."""
    lasting: bool = False
    """Whether it has a lasting sign-in code."""


class Qr(Reply, frozen=True):
    rows: tuple[str, ...]
    """With 1 for a dark square, and no margin."""


class Tournaments(Reply, frozen=True):
    tournaments: tuple[TournamentInfo, ...]
    mine: tuple[str, ...] = ()
    """The names of those that the player is entered in."""
    cursor: int | None = None


class Tournament(Reply, frozen=True):
    """A reply, and also sent unasked to its entrants and followers whenever it changes."""

    info: TournamentInfo
    entrants: tuple[Entrant, ...]
    """Best first. Once it has finished, places 1 to 3 are the podium."""
    stage: int = 0
    tables: tuple[StageTable, ...] = ()
    next_stage: float | None = None
    """Seconds until then, between stages."""
    paused: bool = False
    muted: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    code: str | None = None
    host: bool = False
    """Whether this player may start and `moderate` it."""


AnyReply: TypeAlias = (
    (Done | Refused | Welcome | Tables | Variants | Created | Entered | Hint | Chart)
    | (RevealedShoe | Leaderboard | History | RoundRecord | Review | SignInCode | Account)
    | (Qr | Tournaments | Tournament)
)
