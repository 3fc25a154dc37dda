"""The wire messages. docs/protocol.md explains them.

A client sends one request in a frame. The server sends a list in a frame: replies, notices and the
table's events (`engine.events`). Amounts are hundredths of a chip, and times milliseconds, UTC.
"""

from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta

from .engine.actions import Action
from .engine.cards import Card
from .engine.chips import CHIP, Amount
from .engine.events import Event, Fact, RoundEvent, ShoeRetired, Tagged
from .engine.refusal import Refusal

VERSION = 1
DEFAULT_PORT = 8021
MAX_FRAME_BYTES = 4096
MAX_NAME = 16
MAX_CHAT = 200

Number: TypeAlias = Annotated[int, Meta(ge=0, le=2**53 - 1)]
Word: TypeAlias = Annotated[str, Meta(max_length=100)]
Model: TypeAlias = Literal["exact", "infinite"]


# Requests.


class Request(Tagged, frozen=True, kw_only=True):
    id: Number | None = None
    """With an id, exactly one reply names it in `re`. Without one, `done` is not sent."""


class Hello(Request, frozen=True):
    """The first request. A new name makes an account that this token opens from then on."""

    version: Number
    name: Word
    token: Annotated[str, Meta(min_length=22, max_length=100)]
    bot: bool = False
    code: Word | None = None
    """A one-time sign-in code, which adds the token to the name's account."""


class GetTables(Request, frozen=True):
    cursor: Number | None = None


class GetVariants(Request, frozen=True):
    cursor: Number | None = None


class CreateTable(Request, frozen=True):
    name: Word | None = None
    variant: Word = "classic"
    seats: Number | None = None
    min_bet: Number = CHIP
    max_bet: Number = 500 * CHIP
    bots: Annotated[tuple[Word, ...], Meta(max_length=7)] = ()
    private: bool = False
    model: Model | None = None


class Enter(Request, frozen=True):
    """Watches a table, and takes up any seats that the account still has there."""

    table: Word
    code: Word | None = None


class Sit(Request, frozen=True):
    """Takes one more seat. If a bot must make room, `sat` follows when its round is over."""

    seat: Number | None = None


class Vacate(Request, frozen=True):
    """Gives a seat up, after its round if it is in one, and goes on watching."""

    seat: Number


class Leave(Request, frozen=True):
    """Returns to the lobby. The timer stands any hands still in play."""


class Bet(Request, frozen=True):
    decision: Number
    seat: Number
    bet: Number
    side_bets: Annotated[dict[Word, Number], Meta(max_length=5)] = {}


class Act(Request, frozen=True):
    decision: Number
    action: Action
    coach: bool = False
    """Asks for a `coached` notice afterwards."""


class Seed(Request, frozen=True):
    shoe: Number
    seed: Annotated[str, Meta(pattern=r"^[0-9a-f]{16,64}$(?!\n)", max_length=64)]


class TopUp(Request, frozen=True):
    pass


class Say(Request, frozen=True):
    text: Annotated[str, Meta(max_length=MAX_FRAME_BYTES)]


class GetHint(Request, frozen=True):
    decision: Number


class GetChart(Request, frozen=True):
    """For the table that the client is at."""


class GetShoe(Request, frozen=True):
    """A retired shoe of the table that the client is at, for one who missed its retirement."""

    shoe: Number


class GetLeaderboard(Request, frozen=True):
    cursor: Number | None = None


class GetHistory(Request, frozen=True):
    """The account's own rounds, newest first."""

    cursor: Number | None = None


class GetRound(Request, frozen=True):
    """One of the account's own rounds."""

    round: Number


class GetReview(Request, frozen=True):
    """The account's own rounds with each decision priced, newest first."""

    cursor: Number | None = None


class GetSignInCode(Request, frozen=True):
    pass


AnyRequest: TypeAlias = (
    (Hello | GetTables | GetVariants | CreateTable | Enter | Sit | Vacate | Leave)
    | (Bet | Act | Seed | TopUp | Say | GetHint | GetChart | GetShoe)
    | (GetLeaderboard | GetHistory | GetRound | GetReview | GetSignInCode)
)


# Parts of replies.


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


class VariantInfo(Fact, frozen=True):
    name: str
    description: str
    max_seats: int


class SideBetInfo(Fact, frozen=True):
    name: str
    title: str
    summary: str
    pays: dict[str, str]
    """Each line's ratio, best first."""


class Leader(Fact, frozen=True):
    rank: int
    name: str
    winnings: Amount
    rounds: int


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


class ReviewedRound(Fact, frozen=True):
    id: int
    at: int
    variant: str
    bet: Amount
    net: Amount
    edge: float
    """What the bets were worth under best play, in hundredths of a chip."""
    verdicts: tuple[Verdict, ...]


# Replies.


class Reply(Tagged, frozen=True, kw_only=True):
    re: int | None = None


class Done(Reply, frozen=True):
    pass


class Refused(Reply, frozen=True):
    code: str
    message: str


class Welcome(Reply, frozen=True):
    version: int
    name: str
    balance: Amount
    new: bool = False
    tables: tuple[str, ...] = ()
    """Where the account still has seats."""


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


class Hint(Reply, frozen=True):
    decision: int
    best: Action
    evs: dict[Action, float]


class Chart(Reply, frozen=True):
    ups: tuple[str, ...]
    rows: tuple[ChartRow, ...]
    legend: dict[str, str]
    exceptions: tuple[str, ...]


class RevealedShoe(Reply, frozen=True):
    shoe: ShoeRetired


class Leaderboard(Reply, frozen=True):
    leaders: tuple[Leader, ...]
    cursor: int | None = None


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


class Review(Reply, frozen=True):
    rounds: tuple[ReviewedRound, ...]
    cursor: int | None = None


class SignInCode(Reply, frozen=True):
    code: str
    seconds: int
    """How long it is good for."""


# Notices, which answer no request.


class Clock(Tagged, frozen=True):
    """The time left for whatever the table waits on, or no clock."""

    seconds: float | None = None


class Said(Tagged, frozen=True):
    name: str
    text: str


class Notice(Tagged, frozen=True):
    code: str
    message: str


class Coached(Tagged, frozen=True):
    decision: int
    verdict: Verdict


class Left(Tagged, frozen=True):
    """The server has put the client back in the lobby."""

    code: str
    message: str


class Goodbye(Tagged, frozen=True):
    """The server is about to close the connection."""

    code: str
    message: str
    retry: bool = False
    """Whether connecting again can help."""


Message: TypeAlias = (
    (Event | Clock | Said | Notice | Coached | Left | Goodbye)
    | (Done | Refused | Welcome | Tables | Variants | Created | Entered | Hint | Chart)
    | (RevealedShoe | Leaderboard | History | RoundRecord | Review | SignInCode)
)

encode = msgspec.json.Encoder().encode

_request = msgspec.json.Decoder[AnyRequest](AnyRequest)
_frame = msgspec.json.Decoder(list[Message])
_parts = msgspec.json.Decoder(list[msgspec.Raw])
_message = msgspec.json.Decoder[Message](Message)


def decode_request(frame: str | bytes) -> AnyRequest:
    try:
        return _request.decode(frame)
    except RecursionError:
        raise Refusal("bad_frame", "The frame is nested too deeply.") from None
    except ValueError as error:
        cause = ascii(str(error)[:200])[1:-1]
        raise Refusal("bad_frame", f"The frame is not a request: {cause}.") from None


def decode_frame(frame: str | bytes) -> list[Message]:
    """Skips messages that this version does not know. Raises ValueError on what is no frame."""
    try:
        return _frame.decode(frame)
    except msgspec.ValidationError:
        known: list[Message] = []
        for part in _parts.decode(frame):
            try:
                known.append(_message.decode(part))
            except msgspec.ValidationError:
                continue
        return known


def json_schema() -> dict[str, Any]:
    (request, frame), parts = msgspec.json.schema_components([AnyRequest, list[Message]])
    return {"request": request, "frame": frame, "$defs": parts}
