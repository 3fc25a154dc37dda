"""The solver's answer about one decision."""

from collections.abc import Mapping

from msgspec import Struct

from ..engine import Action

TIE = 1e-13
"""EVs this close differ by rounding alone."""


class Advice(Struct, frozen=True):
    """The best action, and every choice's EV in units of the original bet, best first."""

    best: Action
    evs: dict[Action, float]


TIE_ORDER = {action: place for place, action in enumerate(Action)}


def rank(evs: Mapping[Action, float]) -> Advice:
    """A tie goes to the action that `Action` lists first."""
    order = sorted(evs, key=evs.__getitem__, reverse=True)
    tied = evs[order[0]] - TIE
    best = min([action for action in order if evs[action] >= tied], key=TIE_ORDER.__getitem__)
    return Advice(best, {action: evs[action] for action in (best, *order)})
