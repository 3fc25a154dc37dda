"""The messages of reviews, drills and progress."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from ..engine import Action, Amount, Card, Turn
from ..engine.events import Fact, ShownHand
from .parts import ChartPart, Play, Verdict
from .replies import Reply
from .requests import Method, Number, Request, Word

DrillName: TypeAlias = Literal["strategy", "count", "indices", "flash", "deck", "tray"]
Aim: TypeAlias = Literal["hard", "soft", "pairs", "mistakes"]

PACES = (0.1, 5.0)
"""The shortest and the longest that a card is flashed for, in seconds."""

Seconds: TypeAlias = Annotated[float, Meta(ge=0, le=86_400)]
Guess: TypeAlias = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Spot(Fact, frozen=True):
    """A decision to ask about. Its cards have no suits."""

    cards: Annotated[tuple[Card, ...], Meta(max_length=21)]
    up: Card
    raised: bool = False
    insurance: bool = False
    raised_to: Annotated[int, Meta(ge=2, le=16)] = 2
    """The stake in bets, if it was `raised`."""
    free: bool = False
    exposed: Card | None = None
    other: Annotated[tuple[Card, ...], Meta(max_length=2)] = ()
    """With these, the question is whether to switch."""


class Attempt(Fact, frozen=True):
    """One answer, as it is remembered. No two of an account's have the same time."""

    at: Number
    skill: Word
    right: Number = 0
    asked: Number = 1
    """Other than 1 only for what was kept without times."""
    variant: Word = ""
    count: Word = ""
    hand: Word = ""
    """As in a verdict."""
    spot: Spot | None = None
    """Given if the hand was missed, now or before."""
    seconds: Seconds = 0
    """For each card."""


class Question(Fact, frozen=True):
    """It is answered with one of its turn's actions, or else with a number."""

    text: str = ""
    prompt: str = ""
    """What the number is."""
    turn: Turn | None = None
    hands: tuple[ShownHand, ...] = ()
    """The turn's, and last the dealer's."""
    cards: tuple[Card, ...] = ()
    """To be counted."""
    at_once: int = 0
    """If given, the cards are shown so many at a time, and then hidden."""
    pace: float = 0
    """Seconds for each such showing. Without it the learner turns them, against the clock."""
    tray: float | None = None
    """How full the discard tray is, from 0 to 1."""
    again: bool = False
    """Whether it was missed before."""


class Mark(Fact, frozen=True):
    right: bool
    text: str = ""
    verdict: Verdict | None = None
    lesson: ChartPart | None = None
    """The chart's rows that would have given a missed play."""


class Mistake(Fact, frozen=True):
    round: int
    at: int
    variant: str
    verdict: Verdict


class Habit(Fact, frozen=True):
    """One mistake, as often as it was made."""

    latest: Mistake
    cost: float
    times: int


class Stretch(Fact, frozen=True):
    """Rounds in a row."""

    at: int
    """When the last of them started."""
    rounds: int
    decisions: int
    mistakes: int
    cost: float
    bet: Amount


class Skill(Fact, frozen=True):
    name: str
    asked: int
    right: int
    lately: tuple[bool, ...]
    """The latest marks, the oldest first."""
    at: int = 0
    """When it was last tried, if that is known."""
    fastest: float = 0
    """Seconds for each card, of a right answer."""


class GetSummary(Request, frozen=True):
    """The account's latest rounds, reviewed and summed up."""

    since: Number | None = None


class GetProgress(Request, frozen=True):
    variant: Word | None = None
    """By default that of the client's table, or else the one last played or drilled."""


class StartDrill(Request, frozen=True):
    """It takes the place of the connection's last."""

    drill: DrillName = "strategy"
    variant: Word | None = None
    only: Aim | None = None
    method: Method = Method()
    pairs: bool = False
    pace: Annotated[float, Meta(ge=PACES[0], le=PACES[1])] | None = None


class Answer(Request, frozen=True):
    """With neither an action nor a guess, the learner is told and has missed."""

    number: Number
    """The question's."""
    action: Action | None = None
    guess: Guess | None = None
    seconds: Seconds = 0
    """How long the learner took to turn the cards."""


class CheckCount(Request, frozen=True):
    """At the client's table. With no guess it only tells."""

    method: Method = Method()
    guess: Guess | None = None


class GetAttempts(Request, frozen=True):
    """The account's own, the oldest first."""

    cursor: Number | None = None


class SaveAttempts(Request, frozen=True):
    """For a client that runs its drills itself. One that the account has already is ignored."""

    attempts: tuple[Attempt, ...]


class Summary(Reply, frozen=True):
    play: Play
    spread: float | None
    """Two standard deviations of the luck, once there are enough rounds to tell."""
    kinds: dict[str, tuple[int, int]]
    """The decisions and the mistakes of each kind."""
    habits: tuple[Habit, ...]
    """The costliest, first."""
    mistakes: tuple[Mistake, ...]
    """The latest, first."""
    curve: tuple[tuple[int, float, float], ...]
    """So many rounds, the net after them, and the net that they were worth."""
    cut: bool = False
    """Whether earlier rounds were left out."""


class Progress(Reply, frozen=True):
    variant: str
    parts: tuple[ChartPart, ...]
    """The variant's chart, whose rows have `marks`."""
    legend: dict[str, str]
    missed: tuple[str, ...]
    """The hands to practise, the latest first."""
    departures: dict[str, tuple[str, ...]]
    """By count, those to practise."""
    stretches: tuple[Stretch, ...]
    """Of all variants, the oldest first."""
    skills: tuple[Skill, ...]
    variants: tuple[str, ...] = ()
    """Those that may be asked for, the account's own first."""
    counts: dict[str, str] = {}
    """By name, the titles of the built-in counts that have something to count in it."""
    missed_in: tuple[str, ...] = ()
    """The other `variants` that have hands to practise."""


class Drilled(Reply, frozen=True):
    number: int
    question: Question | None
    """None when nothing is left to ask."""
    mark: Mark | None = None
    """Of the answer just given."""
    about: tuple[str, ...] = ()
    """What to read before the first question."""


class Checked(Reply, frozen=True):
    """The coach on a count, and unasked on a bet that gave a `method`."""

    text: str
    right: bool | None = None
    unit: Amount | None = None
    """Of a bet: what the ramp was taken to be in."""
    earlier: tuple[Card, ...] = ()
    """Of a count that was only told: the cards of the shoe's settled rounds."""


class Attempts(Reply, frozen=True):
    attempts: tuple[Attempt, ...]
    cursor: int | None = None


LearningRequest: TypeAlias = (
    GetSummary | GetProgress | StartDrill | Answer | CheckCount | GetAttempts | SaveAttempts
)
LearningReply: TypeAlias = Summary | Progress | Drilled | Checked | Attempts
