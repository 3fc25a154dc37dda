"""A server's side of the drills and of progress. All of it runs in worker processes."""

from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from .. import protocol as p
from ..engine import Rules
from ..refusal import Refusal, quote, suggest
from ..store.database import open_database
from ..store.history import stored_round
from ..store.learning import attempts_of
from ..strategy.counts import counting_of
from ..strategy.files import built_in_counts
from .drills.choosing import make_drill
from .drills.drill import Asked, Drill
from .methods import strategy_of
from .progress import LATEST_ROUNDS, Learner
from .review import reviewed_rounds
from .standing import standing

_SITTINGS_KEPT = 500


class Pupil(NamedTuple):
    path: Path
    name: str
    features: frozenset[str]
    offered: dict[str, Rules]
    """The server's games. Any other that the account has played is found in its rounds."""


class Found(NamedTuple):
    learner: Learner
    rules: Rules
    variants: tuple[str, ...]


def progress_of(pupil: Pupil, variant: str | None) -> p.Progress:
    found, rounds = _read(pupil, variant, LATEST_ROUNDS)
    counts = {
        name: count.name
        for name, count in built_in_counts().items()
        if counting_of(count, found.rules)
    }
    shown = standing(found.learner, rounds, found.rules, "exact")
    others = (name for name in found.variants if name != shown.variant)
    missed_in = tuple(name for name in others if found.learner.lessons[name, ""].missed)
    return replace(shown, variants=found.variants, counts=counts, missed_in=missed_in)


def find_learner(pupil: Pupil, variant: str | None, by_hand: bool) -> Found:
    """Only a drill that goes `by_hand` needs the rounds, unless its game is known from them."""
    return _read(pupil, variant, LATEST_ROUNDS * (by_hand or variant not in pupil.offered))[0]


def _read(pupil: Pupil, variant: str | None, most: int) -> tuple[Found, list[p.ReviewedRound]]:
    with open_database(pupil.path) as db:
        every = reviewed_rounds(db, pupil.name, "exact", features=pupil.features)
        rounds = list(islice(every, most))
        learner = Learner(attempts_of(db, pupil.name), rounds)
        latest = {each.variant: each.id for each in reversed(rounds)}
        own = [
            name for name in reversed(learner.variants) if name in latest or name in pupil.offered
        ]
        names = tuple(dict.fromkeys((*own, *pupil.offered)))
        name = variant or names[0]
        played = stored_round(db, latest[name]) if name in latest else None
    if not (rules := pupil.offered.get(name) or (played and played.rules)):
        hint = suggest(name, names)
        raise Refusal("unknown_variant", f"There is no variant {quote(name)}. {hint}")
    return Found(learner, rules, names), rounds


class _Sitting(NamedTuple):
    drill: Drill
    asked: Asked
    number: int


_sittings: dict[str, _Sitting] = {}
"""By connection. The longest idle comes first, and is the one to go."""


def start(key: str, wanted: p.StartDrill, found: Found, seed: bytes) -> p.Drilled:
    counts = strategy_of(wanted.method)
    drill = make_drill(wanted, found.learner, found.rules, "exact", counts, Random(seed))
    # Its numbers go on, so that a late answer to the last drill is not taken for this one's.
    last = _sittings.pop(key, None)
    return replace(_ask(key, drill, last.number + 1 if last else 1), about=tuple(drill.about))


def answer(key: str, given: p.Answer, now: int) -> tuple[p.Drilled, p.Attempt]:
    sitting = _sittings.get(key)
    if not sitting or sitting.number != given.number:
        raise Refusal("stale_decision", "That question is not open. Start the drill again.")
    drill, asked, number = sitting
    if given.action and given.action not in (asked.turn.actions if asked.turn else ()):
        raise Refusal("illegal_action", f"That question does not offer {given.action}.")
    mark = drill.mark(asked, given.action or given.guess, given.seconds)
    attempt = drill.remember(asked, mark, now, given.seconds)
    del _sittings[key]
    return replace(_ask(key, drill, number + 1), mark=mark), attempt


def _ask(key: str, drill: Drill, number: int) -> p.Drilled:
    if asked := drill.ask():
        _sittings[key] = _Sitting(drill, asked, number)
    if len(_sittings) > _SITTINGS_KEPT:
        del _sittings[next(iter(_sittings))]
    return p.Drilled(number, asked and asked.question)
