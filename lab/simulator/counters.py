"""The kernel's tables of counts and bets, each as large as the table's strategies need."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...bots.tabled import Tabled
from ...engine import Card
from ...strategy.playbook import Playbook
from ..plan import Plan


def bet_table(plan: Plan, specs: Sequence[str]) -> Any:
    """In chips, by seat and count."""
    ramps: list[list[int]] = []
    for spec in specs:
        bot = plan.seat(spec, 1).bot
        tabled = isinstance(bot, Tabled)
        ramps.append([*map(bot.bet_at, bot.playbook.counts)] if tabled else [bot.bet()])
    most = max(map(len, ramps))
    return np.array([ramp + ramp[-1:] * (most - len(ramp)) for ramp in ramps], np.int64)


def count_table(books: Sequence[Playbook], cards: Sequence[Card]) -> Any:
    """By counter, running count and cards seen: as `kernels.counts` has it."""
    countings = [book.counting for book in books if book.counting]
    steps = np.array([[each.steps[card] for card in cards] for each in countings], np.int64)
    # No running count is beyond that of all the cards of one sign.
    reach = max(
        (int(side.sum()) for row in steps for side in (row[row > 0], -row[row < 0])), default=0
    )
    running = np.arange(-reach, reach + 1)
    table = np.zeros((len(books), len(cards) + 1, len(running)), np.int16)
    for counts, book, counting in zip(table, books, countings, strict=True):
        low, high = book.counts[0], book.counts[-1]
        for seen in range(len(cards) + 1):
            counts[seen] = np.clip(counting.whole(running, seen), low, high) - low
    return np.ascontiguousarray(table.swapaxes(1, 2))
