"""What each hand of two cards is worth to each seat, for the kernel to weigh a switch by."""

from collections.abc import Sequence
from itertools import combinations_with_replacement, product
from typing import Any

import numpy as np

from ...bots.bot import Bot
from ...bots.built_in import Mimic
from ...bots.tabled import Tabled
from ...engine import Turn
from ...strategy.switching import lone_hand
from ..plan import Plan
from .graph import Graph
from .kernels.records import SWITCHER


def switchers(plan: Plan, specs: Sequence[str], graph: Graph, counts: int) -> Any:
    """By seat, and for so many counts."""
    kinds, places = graph.kinds, range(len(graph.kinds))
    records: Any = np.zeros((len(specs), counts), SWITCHER)
    for record, spec in zip(records, specs, strict=True):
        player, bot = plan.player(spec), plan.seat(spec, 1).bot
        record["begun"][:, : len(kinds), : len(kinds)] = graph.begun(player, switched=True)[0]
        for up, made, cards in product(places, (0, 1), combinations_with_replacement(places, 2)):
            one, two = cards
            turn = lone_hand(plan.rules, (kinds[one], kinds[two]), kinds[up], switched=bool(made))
            worths = _worths_to(bot, turn)
            by_cards = record["worths"][: len(worths), up, made]
            by_cards[:, one, two] = by_cards[:, two, one] = worths
    return records


def _worths_to(bot: Bot, turn: Turn) -> list[float]:
    """At each of its counts."""
    if isinstance(bot, Tabled):
        return bot.playbook.worths_at(turn, bot.playbook.counts)
    # With every hand worth the same to it, a mimic never switches.
    return [0.0 if isinstance(bot, Mimic) else max(bot.solver.price(turn).evs.values())]
