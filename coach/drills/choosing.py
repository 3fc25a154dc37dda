"""Makes the drill that was asked for."""

from random import Random

from ...engine import Model, Rules
from ...protocol import StartDrill
from ...refusal import Refusal
from ...solver.solver import solver_for
from ...strategy.strategy import Strategy
from ..counter import Counter
from ..progress import Learner
from .counting import CountDrill
from .drill import Drill
from .indices import IndexDrill
from .speed import DeckDrill, FlashDrill
from .strategy import StrategyDrill
from .tray import TrayDrill

BY_HAND = ("strategy", "indices")
"""The drills that go by the learner's rounds too."""


def make_drill(
    wanted: StartDrill, learner: Learner, rules: Rules, model: Model, counts: Strategy, rng: Random
) -> Drill:
    """`rules` and `counts` stand for the request's variant and method."""
    name, at_once = wanted.drill, 1 + wanted.pairs
    if name == "strategy":
        return StrategyDrill(learner, solver_for(rules, model), rng, wanted.only)
    if name == "tray":
        return TrayDrill(learner, rules, rng)
    counter = Counter(counts, rules, model)
    match name:
        case "indices":
            if wanted.only not in (None, "mistakes"):
                raise Refusal("nothing_to_drill", "Departures can be aimed only at mistakes.")
            solver, missed = solver_for(rules, model), bool(wanted.only)
            return IndexDrill(learner, solver, counter, rng, only_missed=missed)
        case "count":
            return CountDrill(learner, counter, rng)
        case "flash":
            return FlashDrill(learner, counter, rng, at_once, wanted.pace)
        case "deck":
            return DeckDrill(learner, counter, rng, at_once)
