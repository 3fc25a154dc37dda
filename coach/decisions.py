"""Grades the decisions in stored rounds, alike for a review and for an export."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from ..engine import Card, Turn
from ..engine import events as ev
from ..engine.seen import seen_at
from ..engine.view import TableView
from ..protocol import Verdict
from ..solver.solver import Solver
from ..store.history import StoredRound
from ..store.learning import verdicts_of
from .grading import judge

_IDS_AT_ONCE = 1000


class Graded(NamedTuple):
    acted: ev.Acted
    turn: Turn
    verdict: Verdict


class Grader:
    def __init__(self, db: Connection) -> None:
        self._db, self._ids = db, range(0)
        self._by_count: dict[tuple[int, int], Verdict] = {}

    def decisions(
        self,
        solver: Solver,
        played: StoredRound,
        wagers: Mapping[int, ev.Wager],
        earlier: Callable[[], Sequence[Card]],
        view: TableView,
    ) -> Iterator[Graded]:
        """Those of these seats, but for any that the table made.

        `earlier` gives the cards shown in the shoe before this round. The `view` has seen the
        round start, and is left with the cards of these seats and the dealer.
        """
        rules, step = solver.rules, -1
        others = {wager.seat for wager in played.start.wagers} - wagers.keys()
        for place, event in enumerate(played.events):
            if type(event) is ev.Dealt and event.seat not in others:
                view.apply(event)
            elif type(event) is ev.Acted:
                step += 1
                if event.seat in others:
                    continue
                if event.source != "table":
                    turn, seen = view.turn_behind(rules, event), None
                    if not (verdict := self._said(played.id, step, turn, event)):
                        if solver.best(turn) is not event.action:
                            seen = seen_at(turn, earlier(), played.events[:place])
                        made = turn, event.action, wagers[event.seat].bet, seen
                        verdict = judge(rules, solver.model, *made, event.source, event.left, step)
                    yield Graded(event, turn, verdict)
                view.apply(event)

    def _said(self, round_id: int, step: int, turn: Turn, acted: ev.Acted) -> Verdict | None:
        """By the coach at the table, to a player who had asked to be held to a count."""
        if round_id not in self._ids:
            first = round_id - round_id % _IDS_AT_ONCE
            self._ids = range(first, first + _IDS_AT_ONCE)
            self._by_count = verdicts_of(self._db, first, self._ids[-1])
        said = self._by_count.get((round_id, step))
        # A round that was undone leaves its id to another.
        return said if said and (said.cards, said.action) == (turn.cards, acted.action) else None
