"""A review small enough for one frame, for a client that cannot sum one up itself."""

from itertools import islice
from pathlib import Path

from ..engine import CHIP, Action
from ..protocol import Habit, Mistake, Summary
from ..store.database import open_database
from ..store.history import Among, find_ids
from .reckoning import Reckoning
from .review import reviewed_rounds

MOST_ROUNDS = 10_000
_MISTAKES, _HABITS, _POINTS = 200, 8, 200


def summary_of(path: Path, among: Among, features: frozenset[str]) -> Summary:
    assert among.player
    reckoning, mistakes = Reckoning(), list[Mistake]()
    latest: dict[tuple[str, str, Action, Action], Mistake] = {}
    with open_database(path) as db:
        ids = list(islice(find_ids(db, among), MOST_ROUNDS + 1))
        for played in reviewed_rounds(db, among.player, "exact", ids[:MOST_ROUNDS], features):
            reckoning.add(played)
            for each in reversed(played.verdicts):
                if each.grade == "mistake":
                    mistakes.append(made := Mistake(played.id, played.at, played.variant, each))
                    latest.setdefault((played.variant, each.hand, each.action, each.best), made)
    line = reckoning.bankroll()
    points = list(zip(line.rounds or (), line.values, line.expected or (), strict=True))
    kept = [*points[: -1 : 1 + len(points) // _POINTS], points[-1]]
    habits = (
        Habit(latest[h.variant, h.hand, h.action, h.best], CHIP * h.cost, len(h.rounds))
        for h in reckoning.habits()[:_HABITS]
    )
    return Summary(
        play=reckoning.play(),
        spread=CHIP * line.spread[-1] if line.spread else None,
        kinds={kind: (each.decisions, each.mistakes) for kind, each in reckoning.by_kind.items()},
        habits=tuple(habits),
        mistakes=tuple(mistakes[:_MISTAKES]),
        curve=tuple((at, round(CHIP * net), round(CHIP * worth)) for at, net, worth in kept),
        cut=len(ids) > MOST_ROUNDS,
    )
