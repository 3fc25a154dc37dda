"""Drills a variant's best play, and comes back to what was missed."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from random import Random

from rich.console import Group
from rich.text import Text

from ...engine.cards import SUITS, Card
from ...engine.chips import CHIP
from ...engine.events import Turn
from ...engine.rules.actions import HIT, INSURE, RAISES, RESCUE, Action, offers_insurance
from ...engine.rules.holding import holding_of
from ...protocol import ReviewedRound, Verdict
from ...refusal import Refusal, quote
from ...reports.chart import table_chart
from ...reports.chart_text import grid
from ...reports.layout import bullets, note
from ...reports.narration import cards_text, total_words
from ...reports.rules_text import either, summary
from ...solver.questions import insurance_turn, turn_for
from ...solver.solver import Solver
from ...solver.unseen import Unseen
from ...strategy.chart import row_of, strategy_of, value_of
from ..grading import judge
from ..progress import Lessons, Progress, Spot
from .questions import Mark, Question

_TRICKY_ROW = 6
"""How much more often a row comes up if its play depends on the up card."""
_PLAY_ON = 0.3
_INSURANCE = 0.2
"""Of the hands against an ace."""

_NAMED = 4

_EXCUSES = {"close": "Too close to matter", "chart": "That follows the chart"}


def learn_from_play(progress: Progress, newest_first: Iterable[ReviewedRound]) -> None:
    for reviewed in reversed(list(newest_first)):
        for verdict in reviewed.verdicts:
            if verdict.grade == "mistake":
                cards, evs = tuple(map(value_of, verdict.cards)), verdict.evs
                spot = Spot(cards, value_of(verdict.up), RESCUE in evs, INSURE in evs)
                lessons = progress.strategy.setdefault(reviewed.variant, Lessons())
                lessons.miss(verdict.hand, spot, wait=0)


class StrategyDrill:
    def __init__(
        self,
        solver: Solver,
        lessons: Lessons,
        rng: Random,
        keys: Mapping[Action, str],
        ascii_only: bool,
    ) -> None:
        """`keys` are the letters that play each action at the table."""
        self._keys = keys
        self._solver = solver
        self._rules = solver.rules
        self._lessons = lessons
        self._rng = rng
        self._ascii_only = ascii_only
        self._strategy = strategy_of(solver)
        self._chart = table_chart(solver.rules, solver.model)

    def introduction(self) -> Group:
        rules = bullets(summary(self._rules))
        return Group(rules, Text(self.standing())) if self._lessons.missed else Group(rules)

    def standing(self) -> str:
        score, missed = self._lessons.score, list(reversed(self._lessons.missed))
        more = f" and {len(missed) - _NAMED} more" * (len(missed) > _NAMED)
        left = (
            f"To practise: {', '.join(missed[:_NAMED])}{more}."
            if missed
            else "No missed hand is left."
        )
        return f"So far: {score}. {left}" if score.asked else left

    def questions(self) -> Iterator[Question]:
        # Whatever was last answered wrongly is due again when a new sitting starts.
        for miss in self._lessons.missed.values():
            miss.due = miss.due if miss.right_since else 0
        while True:
            missed = self._lessons.missed
            again = next(
                (name for name in self._lessons.due() if self._turn(missed[name].spot)), ""
            )
            spot = missed[again].spot if again else self._new_spot()
            if turn := self._turn(spot):
                mark = partial(self._mark, spot, turn, again)
                yield Question(self._shown(turn, again=bool(again)), self._prompt(turn), mark)

    def _new_spot(self) -> Spot:
        rng, rows = self._rng, self._chart.rows
        weights = [_TRICKY_ROW if len(set(row.cells)) > 1 else 1 for row in rows]
        hand = rng.choice(self._strategy.rows[rng.choices(rows, weights)[0].label])
        up = rng.choice(self._strategy.ups)
        if offers_insurance(self._rules, holding_of([up])) and rng.random() < _INSURANCE:
            return Spot(hand, up, insurance=True)
        move = self._strategy.first_move(hand, up)
        raised = move in RAISES and self._rules.double_rescue
        if (move is HIT or raised) and rng.random() < _PLAY_ON:
            return Spot((*hand, value_of(rng.choice(self._rules.deck))), up, raised)
        return Spot(hand, up)

    def _turn(self, spot: Spot) -> Turn | None:
        """None if there is nothing to decide, or if these rules could not deal it."""
        cards = (*spot.cards, spot.up)
        if len(spot.cards) < 2 or not set(cards) <= set(self._strategy.ups):
            return None
        try:
            Unseen.fresh(self._rules).without(cards)
        except Refusal:
            return None
        if spot.insurance:
            offered = offers_insurance(self._rules, holding_of([spot.up]))
            return insurance_turn(spot.cards, spot.up) if offered else None
        turn = turn_for(self._rules, spot.cards, spot.up, bets=1 + spot.raised)
        return turn if turn.actions else None

    def _shown(self, turn: Turn, *, again: bool) -> Text:
        *hand, up = self._dressed((*turn.cards, turn.up))
        return Text.assemble(
            "Doubled " if turn.bets > 1 else "",
            cards_text(hand, self._ascii_only),
            f" ({total_words(turn.total, turn.soft)}) against ",
            cards_text([up], self._ascii_only),
            ("   missed before", "yellow") if again else "",
        )

    def _dressed(self, values: Iterable[Card]) -> Iterator[Card]:
        """Suits are only for show. Neighbours differ, so no hand looks due a suited bonus."""
        for place, value in enumerate(values, self._rng.randrange(len(SUITS))):
            ranks = [card.rank for card in self._rules.deck if card.points == value.points]
            yield Card(self._rng.choice(ranks) + SUITS[place % len(SUITS)])

    def _mark(self, spot: Spot, turn: Turn, again: str, answer: str) -> Mark:
        action = self._solver.best(turn) if answer == "?" else self._read(turn, answer)
        verdict = judge(self._rules, self._solver.model, turn, action, CHIP, None)
        right = answer != "?" and verdict.grade != "mistake"
        self._lessons.score.add(right)
        if not right:
            self._lessons.miss(again or verdict.hand, spot)
        elif again:
            self._lessons.recall(again)
        return Mark(right, self._explained(turn, verdict, right=right))

    def _explained(self, turn: Turn, verdict: Verdict, *, right: bool) -> Text:
        evs = note("  ".join(f"{action} {ev:+.3f}" for action, ev in verdict.evs.items()))
        if right:
            excuse = _EXCUSES.get(verdict.grade)
            return Text.assemble(
                f"{excuse}, though {verdict.best} is best.\n" if excuse else "", evs
            )
        cost = f": {verdict.action} gives up {verdict.cost / CHIP:.1%} of the bet"
        lines = [Text(f"{verdict.best.capitalize()} is best{cost * bool(verdict.cost)}."), evs]
        if self._strategy.by_totals(turn) is verdict.best:
            row = [row for row in self._chart.rows if row.label == row_of(turn)]
            lines.append(grid(self._chart.ups, row))
        return Text("\n").join(lines)

    def _prompt(self, turn: Turn) -> Text:
        choices = (
            Text.assemble((self._keys[action], "bold cyan"), f" {action}")
            for action in turn.actions
        )
        return Text("  ").join(choices)

    def _read(self, turn: Turn, answer: str) -> Action:
        for action in turn.actions:
            if answer in (action, self._keys[action]):
                return action
        raise Refusal(
            "bad_action", f"{quote(answer)} is no choice here. Type {either(turn.actions)}."
        )
