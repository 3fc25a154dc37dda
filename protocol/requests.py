"""What a client sends."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from ..engine import CHIP, Action, Model
from ..engine.events import Fact, Tagged

VERSION = 1
DEFAULT_PORT = 8021
MAX_FRAME_BYTES = 4096
MAX_NAME = 16
MAX_CHAT = 200

Number: TypeAlias = Annotated[int, Meta(ge=0, le=2**53 - 1)]
Word: TypeAlias = Annotated[str, Meta(max_length=100)]


Whole: TypeAlias = Annotated[int, Meta(ge=-200, le=200)]
Tags: TypeAlias = Annotated[
    tuple[Annotated[float, Meta(ge=-20, le=20, multiple_of=0.5)], ...],
    Meta(min_length=10, max_length=10),
]

USUAL_DEPARTURES = 18
MAX_INDICES = 60


class Method(Fact, frozen=True):
    """How a learner counts. What is left out is as the built-in `count` has it."""

    count: Annotated[str, Meta(max_length=40)] = "hilo"
    """Only a title, if there are `tags`."""
    tags: tuple[Tags, Tags] | None = None
    """Of the black cards and of the red, each from the ace to the ten."""
    rounding: Literal["down", "nearest", "toward-zero"] | None = None
    deck_estimate: Literal["exact", "quarter", "half", "whole"] | None = None
    pivot: Whole | None = None
    ramp: tuple[tuple[Whole, Annotated[int, Meta(ge=1, le=1000)]], ...] | None = None
    """Each count, with the units bet from there up."""
    sit_out_at: Whole | None = None
    indices: (
        Annotated[int, Meta(ge=0, le=10_000)]
        | Annotated[
            tuple[tuple[Word, Word, Action, Action, Whole], ...], Meta(max_length=MAX_INDICES)
        ]
    ) = USUAL_DEPARTURES
    """So many of the most valuable, or each one's hand, up card, play, other play and index."""
    unit: Annotated[int, Meta(ge=1, le=2**53 - 1)] | None = None
    """What the ramp is in. Left out, a bet is taken to be on the ramp, and sets it."""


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
    features: tuple[Word, ...] = ()
    """What the client knows beyond 1.0.0. It is shown no game that needs more."""
    registration: Word | None = None
    """The server's code for a new name, if it asks for one."""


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
    queue: bool = False
    """At a full table, waits for the next free seat and is not refused."""


class Unqueue(Request, frozen=True):
    """Stops waiting for a seat."""


class StepAway(Request, frozen=True):
    """Sits every round out and keeps the seats for a while, even with no connection."""

    away: bool = True
    """False comes back, as a bet does too."""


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
    method: Method | None = None
    """Asks for a `checked` afterwards."""


class SitOut(Request, frozen=True):
    """Answers `betting_opened` with no bet. The seat may still bet until the deal."""

    decision: Number
    seat: Number


class Act(Request, frozen=True):
    decision: Number
    action: Action
    coach: bool = False
    """Asks for a `coached` notice afterwards."""
    method: Method | None = None
    """The coach then goes by its departures too, and so does every review of this decision."""


class Seed(Request, frozen=True):
    shoe: Number
    seed: Annotated[str, Meta(pattern=r"^[0-9a-f]{16,64}$(?!\n)", max_length=64)]


class TopUp(Request, frozen=True):
    pass


class Say(Request, frozen=True):
    text: Annotated[str, Meta(max_length=MAX_FRAME_BYTES)]


class GetHint(Request, frozen=True):
    decision: Number
    cells: bool = False
    """Also asks where the turn is on the table's chart."""


class GetChart(Request, frozen=True):
    """For the table that the client is at."""


class GetShoe(Request, frozen=True):
    """A retired shoe, for one who missed its retirement."""

    shoe: Number
    table: Number | None = None
    """The id of a table, open or closed. By default, the one that the client is at."""


class GetLeaderboard(Request, frozen=True):
    cursor: Number | None = None
    since: Number | None = None
    """Counts only the rounds that started then or later."""
    here: bool = False
    """Counts only the rounds of the table that the client is at."""
    ends: Annotated[int, Meta(ge=1, le=25)] | None = None
    """In place of a page: so many from the top and from the bottom, and the asker."""
    graded: bool = False
    """Adds each row's `play`, which can take seconds."""


class GetHistory(Request, frozen=True):
    """The account's own rounds, newest first."""

    cursor: Number | None = None
    tournament: Word | None = None
    """Asks for all of that tournament's rounds instead."""


class GetRound(Request, frozen=True):
    """One of the account's own rounds, or of a tournament that it may see."""

    round: Number


class GetReview(Request, frozen=True):
    """The account's own rounds with each decision priced, newest first."""

    cursor: Number | None = None


class GetSignInCode(Request, frozen=True):
    lasting: bool = False
    """For a code that works any number of times, until the next such code is made."""


class GetAccount(Request, frozen=True):
    pass


class SignOut(Request, frozen=True):
    """Revokes this connection's token, and ends every connection that it opened."""


class GetQr(Request, frozen=True):
    """A link as a QR code, for a client that has no library to make one."""

    text: Annotated[str, Meta(min_length=1, max_length=500)]


class Moderate(Request, frozen=True):
    """For the maker of the table that the client is at, or one of the server's hosts."""

    action: Literal["pause", "resume", "mute", "unmute", "remove", "readmit", "new_code", "close"]
    name: Word | None = None
    """The player to mute, unmute, remove or readmit."""
    tournament: Word | None = None
    """Acts on that tournament instead, as it does at any of its tables."""


class GetTournaments(Request, frozen=True):
    cursor: Number | None = None


class CreateTournament(Request, frozen=True):
    """Its maker is entered, and may start it."""

    name: Word | None = None
    variant: Word = "classic"
    stack: Number = 1000 * CHIP
    min_bet: Number = 10 * CHIP
    max_bet: Number = 500 * CHIP
    rounds: Number = 10
    advance: Number | None = None
    """By default 2, or 1 from a table of two."""
    seats: Number | None = None
    bots: Annotated[tuple[Word, ...], Meta(max_length=7)] = ()
    """Each takes a seat that would be empty at the start."""
    hints: bool = False
    players: Number | None = None
    """It starts by itself once this many have joined."""
    private: bool = False


class GetTournament(Request, frozen=True):
    """Also follows it, in place of any other: each change is then sent unasked."""

    tournament: Word
    code: Word | None = None


class JoinTournament(Request, frozen=True):
    tournament: Word
    code: Word | None = None


class LeaveTournament(Request, frozen=True):
    """Once it has started, this gives up the player's place for good."""

    tournament: Word


class StartTournament(Request, frozen=True):
    tournament: Word


PlayRequest: TypeAlias = (
    (Hello | GetTables | GetVariants | CreateTable | Enter | Sit | Vacate | Leave)
    | (Bet | SitOut | Act | Seed | TopUp | Say | GetHint | GetChart | GetShoe)
    | (GetLeaderboard | GetHistory | GetRound | GetReview | GetSignInCode | GetAccount | SignOut)
    | (Unqueue | StepAway | GetQr | Moderate | GetTournaments | CreateTournament | GetTournament)
    | (JoinTournament | LeaveTournament | StartTournament)
)
