"""Prices the decisions in a player's stored rounds."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from sqlite3 import Connection

from msgspec.structs import replace

from ..engine import Card, Model, Rules
from ..engine import events as ev
from ..engine.rules.features import FEATURES, features_of
from ..engine.seen import seen_at
from ..engine.view import TableView
from ..protocol import Review, ReviewedRound, Verdict
from ..reports.changes import own_name
from ..solver.side_bets import side_bet_odds
from ..solver.solver import Solver, solver_for
from ..store.audit.cards import replay_fault
from ..store.database import open_database
from ..store.history import Among, StoredRound, damaged, find_ids, rounds_with_seen
from ..store.learning import verdicts_of
from .grading import judge

_PAGE = 600
"""Rounds and decisions together, which bounds both a page's work and its frame."""

_IDS_AT_ONCE = 10_000


def review_page(db_path: Path, player: str, cursor: int | None, features: frozenset[str]) -> Review:
    rounds: list[ReviewedRound] = []
    size = 0
    with open_database(db_path) as db:
        ids = find_ids(db, Among(player), cursor)
        for reviewed in reviewed_rounds(db, player, "exact", ids, features):
            rounds.append(reviewed)
            size += 1 + len(reviewed.verdicts)
            if size >= _PAGE:
                return Review(rounds=tuple(rounds), cursor=reviewed.id)
    return Review(rounds=tuple(rounds))


def reviewed_rounds(
    db: Connection,
    player: str,
    model: Model,
    ids: Iterable[int] | None = None,
    features: Iterable[str] = FEATURES,
) -> Iterator[ReviewedRound]:
    """Newest first, priced as they are asked for. None is void, or needs other `features`."""
    rules, solver, known, variant = None, None, False, ""
    ids = find_ids(db, Among(player)) if ids is None else ids
    by_count = _CountVerdicts(db, player)
    for stored, earlier in rounds_with_seen(db, player, ids):
        # Comparing equal rules is dear, and a table's rounds share one object.
        if not solver or stored.rules is not rules:
            rules, solver = stored.rules, solver_for(stored.rules, model)
            known, variant = features_of(rules).issubset(features), _own_name(rules)
        last = stored.events[-1]
        if known and not (isinstance(last, ev.RoundEnded) and last.void):
            try:
                yield by_count.put_in(_review_round(solver, variant, stored, earlier, player))
            except Exception:
                # Replaying every round beforehand would slow every review.
                if fault := replay_fault(stored.rules, stored.engine, stored.events):
                    raise damaged(stored.id, f"it {fault}") from None
                raise


_own_name = lru_cache(maxsize=128)(own_name)


class _CountVerdicts:
    """What the coach said at the table to a player who had asked to be held to a count."""

    def __init__(self, db: Connection, player: str) -> None:
        self._db, self._player = db, player
        self._ids, self._found = range(0), dict[tuple[int, int], Verdict]()

    def put_in(self, played: ReviewedRound) -> ReviewedRound:
        if played.id not in self._ids:
            self._ids = range(played.id - _IDS_AT_ONCE, played.id + 1)
            self._found = verdicts_of(self._db, self._player, self._ids[0], played.id)
        if not self._found:
            return played
        return replace(played, verdicts=tuple(self._of(played.id, v) for v in played.verdicts))

    def _of(self, round_id: int, usual: Verdict) -> Verdict:
        said = self._found.get((round_id, usual.step), usual)
        # A round that was undone leaves its id to the next.
        return said if (said.cards, said.action) == (usual.cards, usual.action) else usual


def _review_round(
    solver: Solver, variant: str, stored: StoredRound, earlier: Sequence[Card], player: str
) -> ReviewedRound:
    """`earlier` is the cards shown in the shoe before this round."""
    wagers = {wager.seat: wager for wager in stored.start.wagers if wager.name == player}
    settled = (event for event in stored.events if type(event) is ev.Settled)
    return ReviewedRound(
        id=stored.id,
        at=stored.at,
        variant=variant,
        bet=sum(wager.total for wager in wagers.values()),
        net=sum(event.net for event in settled if event.seat in wagers),
        edge=sum(_worth(solver, wager) for wager in wagers.values()),
        verdicts=tuple(_verdicts(solver, stored, earlier, wagers)),
        table=stored.table,
    )


def _worth(solver: Solver, wager: ev.Wager) -> float:
    sides = (stake * _side_bet_ev(solver.rules, name) for name, stake in wager.side_bets.items())
    return wager.bet * wager.hands * solver.expected_return() + sum(sides)


@lru_cache(maxsize=128)
def _side_bet_ev(rules: Rules, name: str) -> float:
    return float(side_bet_odds(rules, name).returns - 1)


def _verdicts(
    solver: Solver, stored: StoredRound, earlier: Sequence[Card], wagers: dict[int, ev.Wager]
) -> Iterator[Verdict]:
    rules, model = solver.rules, solver.model
    view, step = TableView([stored.start]), -1
    for place, event in enumerate(stored.events):
        if type(event) is ev.Dealt and (event.seat == ev.DEALER or event.seat in wagers):
            view.apply(event)
        elif type(event) is ev.Acted:
            step += 1
            if event.seat not in wagers:
                continue
            if event.source != "table":
                turn, seen = view.turn_behind(rules, event), None
                if solver.best(turn) is not event.action:
                    seen = seen_at(turn, earlier, stored.events[:place])
                made = turn, event.action, wagers[event.seat].bet, seen
                yield judge(rules, model, *made, event.source, event.left, step)
            view.apply(event)
