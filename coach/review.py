"""Prices the decisions in a player's stored rounds."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from sqlite3 import Connection

from ..engine import Card, Model, Rules
from ..engine import events as ev
from ..engine.rules.features import FEATURES, features_of
from ..engine.view import TableView, is_void
from ..protocol import Review, ReviewedRound
from ..reports.changes import own_name
from ..solver.side_bets import side_bet_odds
from ..solver.solver import Solver, solver_for
from ..store.database import open_database
from ..store.history import Among, StoredRound, find_ids, rounds_with_seen
from .decisions import Grader
from .stored import refuse_if_altered

_PAGE = 600
"""Rounds and decisions together, which bounds both a page's work and its frame."""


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
    grader = Grader(db)
    for stored, earlier in rounds_with_seen(db, player, ids):
        # Comparing equal rules is dear, and a table's rounds share one object.
        if not solver or stored.rules is not rules:
            rules, solver = stored.rules, solver_for(stored.rules, model)
            known, variant = features_of(rules).issubset(features), own_name(rules)
        if known and not is_void(stored.events):
            try:
                yield _review_round(grader, solver, variant, stored, earlier, player)
            except Exception:
                refuse_if_altered(stored)
                raise


def _review_round(
    grader: Grader,
    solver: Solver,
    variant: str,
    stored: StoredRound,
    earlier: Sequence[Card],
    player: str,
) -> ReviewedRound:
    """`earlier` is the cards shown in the shoe before this round."""
    wagers = {wager.seat: wager for wager in stored.start.wagers if wager.name == player}
    settled = (event for event in stored.events if type(event) is ev.Settled)
    graded = grader.decisions(solver, stored, wagers, lambda: earlier, TableView([stored.start]))
    return ReviewedRound(
        id=stored.id,
        at=stored.at,
        variant=variant,
        bet=sum(wager.total for wager in wagers.values()),
        net=sum(event.net for event in settled if event.seat in wagers),
        edge=sum(_worth(solver, wager) for wager in wagers.values()),
        verdicts=tuple(each.verdict for each in graded),
        table=stored.table,
    )


def _worth(solver: Solver, wager: ev.Wager) -> float:
    sides = (stake * _side_bet_ev(solver.rules, name) for name, stake in wager.side_bets.items())
    return wager.bet * wager.hands * solver.expected_return() + sum(sides)


@lru_cache(maxsize=128)
def _side_bet_ev(rules: Rules, name: str) -> float:
    return float(side_bet_odds(rules, name).returns - 1)
