"""A strategy fitted to one game: its play and its bet at each count.

The bot at a table and the simulator's tables both come from here, and so cannot differ.
"""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from ..engine import Action, Model, Rules, Turn
from ..engine.rules.actions import DECLINE, KEEP, SWITCH
from ..solver.advice import TIE
from ..solver.solver import solver_for
from .basic import basic_of
from .charts.chart import Chart, last_resort
from .indices.departures import has_indices, ranked_indices
from .indices.index import Index, bearing_on, depart
from .indices.lines import lines_for
from .strategy import Strategy
from .switching import lone_hands


class Playbook:
    def __init__(self, strategy: Strategy, rules: Rules, model: Model) -> None:
        if isinstance(strategy.chart, Chart):
            strategy.chart.check(rules)
        self.strategy, self.rules, self._solver = strategy, rules, solver_for(rules, model)
        self.counting, self.counts = strategy.counting(rules), strategy.counts(rules)
        self._lines, self._trues = None, dict[int, float]()
        if self.counting and strategy.chart == "solver" and strategy.indices == "all":
            self._lines = lines_for(rules, model, self.counting)
            self._trues = {whole: self.counting.true_at(whole) for whole in self.counts}

    def count_at(self, steps: int, seen: int) -> int:
        """One of `counts`, from the sum of the `Counting.steps` of the cards seen."""
        whole = self.counting.whole(steps, seen) if self.counting else 0
        return max(self.counts[0], min(self.counts[-1], whole))

    def units_at(self, count: int) -> int:
        return self.strategy.ramp.units(count) if self.counting else 1

    def play(self, turn: Turn, count: int = 0) -> Action:
        return self.plays_at(turn, [count])[0]

    def plays_at(self, turn: Turn, counts: Sequence[int]) -> list[Action]:
        """Each of a seat's two hands is played as if it were alone."""
        if turn.switching:
            hands = lone_hands(self.rules, turn)
            worths = zip(*(self.worths_at(hand, counts) for hand in hands), strict=True)
            return [SWITCH if sum(four[2:]) - sum(four[:2]) > TIE else KEEP for four in worths]
        if self._lines:
            evs = self._lines.evs_at(turn, [self._trues[count] for count in counts])
            return [max(each, key=each.__getitem__) for each in evs]
        usual = self.by_the_chart(turn)
        if self.indices and has_indices(self.rules, turn.holding):
            indices = bearing_on(turn, self.indices)
            return [depart(usual, turn, indices, count) for count in counts]
        return [usual] * len(counts)

    def worths_at(self, lone: Turn, counts: Sequence[int]) -> list[float]:
        """What a `lone_hand` counts for in weighing a switch."""
        if self._lines:
            evs = self._lines.evs_at(lone, [self._trues[count] for count in counts])
            return [max(each.values()) for each in evs]
        match self.strategy.chart:
            case "solver":
                worth = max(self._solver.price(lone).evs.values())
            case "totals":
                worth = basic_of(self._solver).points.of(lone)
            case chart:
                worth = chart.points(lone)
        return [worth] * len(counts)

    @cached_property
    def indices(self) -> tuple[Index, ...]:
        """Those that it plays by a list. The solver's own chart with them all needs none."""
        wanted = self.strategy.indices
        if not self.counting or self._lines:
            return ()
        if isinstance(wanted, tuple):
            return wanted
        ranked = ranked_indices(self.rules, self._solver.model, self.counting, self.strategy.ramp)
        return ranked if wanted == "all" else ranked[:wanted]

    def by_the_chart(self, turn: Turn) -> Action:
        turn = replace(turn, other=()) if turn.other else turn
        match self.strategy.chart:
            case "solver":
                return self._solver.best(turn)
            case _ if turn.insurance:
                return DECLINE
            case "totals":
                return basic_of(self._solver).by_totals(turn) or last_resort(turn)
            case chart:
                return chart.play(self.rules, turn)
