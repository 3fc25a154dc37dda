"""A cell's plays as letters, such as `Ds` for double, else stand."""

from collections.abc import Iterable
from string import digits

from ...engine import Action
from ...engine.rules.actions import HIT, RAISES, RESCUE, SPLIT, STAND
from ...strategy.charts.letters import ACTIONS, LETTERS, NEVER


def with_fallbacks(plays: Iterable[Action]) -> tuple[Action, ...]:
    """Down to one that stays legal. Raises are allowed or barred together, so one is enough."""
    kept: list[Action] = []
    for action in plays:
        if not (action in RAISES and RAISES.keys() & kept):
            kept.append(action)
        if action in (HIT, STAND, SPLIT, RESCUE):
            break
    return tuple(kept)


def code_of(plays: Iterable[Action]) -> str:
    return "".join(map(LETTERS.__getitem__, with_fallbacks(plays))).capitalize() or NEVER


def legend_of(cells: Iterable[str]) -> dict[str, str]:
    """Of the plays among them, whatever number of cards follows."""
    codes = {cell.rstrip(digits) for cell in cells if cell[0] in ACTIONS}
    ordered = sorted(codes, key=lambda code: [list(ACTIONS).index(each) for each in code.upper()])
    return {code: ", else ".join(ACTIONS[each] for each in code.upper()) for code in ordered}
