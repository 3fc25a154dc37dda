"""Sums up rounds in a fixed amount of memory. Headless runs and the simulator both feed it.

A counter's rounds in one shoe are not independent, and two bots' rounds on one shoe do not pair up.
Shoes are and do, so errors come from sums over *stretches*: a few whole shoes each.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..engine import Amount
from ..solver.compiling import kernel
from .plan import Plan

Floats: TypeAlias = NDArray[np.float64]

ROW = np.dtype(
    [
        *(("bet", "f8"), ("net", "f8"), ("lost", "f8"), ("stake", "f8")),
        *(("hands", "i4"), ("count", "i4")),
    ]
)
"""One seat's round. `bet` is for all of its hands together, `lost` is the EV given up, and `count`
the place in the seat's own `Tally.counts` at the bet. A round sat out has nothing else."""

Row: TypeAlias = tuple[Amount, Amount, float, Amount, int, int]
"""As `ROW`."""

ROUNDS, BET, NET, LOST, STAKE, HANDS = range(6)
PAIRED = 4
"""The products of the first four sums are kept too, for their errors."""

_ROUNDS_IN_A_STRETCH = 32
_PLOT_POINTS = 1024

NET_STEPS = 200
"""In a first bet: a hand is paid in hundredths, and a seat may be dealt two."""
_REACH = 16 * NET_STEPS
_BEYOND = 2 * _REACH + 1
"""The kernel counts the usual nets in an array, and after them all the others together."""

Aside: TypeAlias = tuple[int, str, int]
"""A bot's place, the name of one of its bets, and the place of its count."""


class Played(NamedTuple):
    rows: NDArray[np.void]
    """Rounds that are alike may share a row, and are then summed as one."""
    places: NDArray[np.uint32]
    """By round and seat, the place of its row."""
    lengths: NDArray[np.int64]
    """The rounds of each shoe."""

    @classmethod
    def listing(cls, rows: Iterable[Row], lengths: Sequence[int]) -> "Played":
        """From a row for each seat of each round in turn."""
        numbers: defaultdict[Row, int] = defaultdict(count().__next__)
        places = np.fromiter(map(numbers.__getitem__, rows), np.uint32).reshape(sum(lengths), -1)
        return cls(np.array([*numbers], ROW), places, np.array(lengths, np.int64))


def shoes_in_a_stretch(plan: Plan) -> int:
    return plan.shoes_for(_ROUNDS_IN_A_STRETCH)


class Tally:
    """Each array's first index is the place of a bot in `plan.scored`."""

    def __init__(self, plan: Plan) -> None:
        bots = len(plan.scored)
        self.plan = plan
        self.traits = {spec: plan.traits(spec) for spec in plan.scored if not plan.runs_code(spec)}
        """A bot from a file is added when its process has loaded it."""
        self.counts = [plan.counter(spec).counts(plan.rules) for spec in plan.scored]
        self.rounds = self.stretches = 0
        self.by_count: Floats = np.zeros((bots, max(map(len, self.counts)), HANDS + 1, PAIRED))
        """Over rounds, the sum of each figure times `ROUNDS`, which is 1, and of each product."""
        self.by_stretch: Floats = np.zeros((bots, PAIRED, bots, PAIRED))
        """Over stretches, the sum of each product of two sums."""
        self.path: Floats = np.zeros((bots, _PLOT_POINTS, 2))
        """The rounds and the net of each step of the plot."""
        self.nets = [Counter[int]() for _ in range(bots)]
        """How many of the rounds that it played came to each net, in `NET_STEPS`."""
        self.asides: dict[Aside, Floats] = {}
        """Of a bot with side bets, the sum of each product of 1, one bet's stake and its net."""
        self._step_bits = (2 * plan.rounds * plan.tables // _PLOT_POINTS).bit_length()

    @classmethod
    def of(cls, plan: Plan, played: Played, rival: Played | None = None) -> "Tally":
        tally, shoes, seats = cls(plan), shoes_in_a_stretch(plan), len(plan.bots)
        tally.rounds, tally.stretches = len(played.places), -(-len(played.lengths) // shoes)
        sums = np.zeros((len(plan.scored), PAIRED, tally.stretches))
        for place in range(len(plan.scored)):
            (rows, places, lengths), seat = (
                (rival, 0) if rival and place == seats else (played, place)
            )
            ends = np.append(lengths.cumsum()[shoes - 1 : -1 : shoes], len(places))
            times, found = np.zeros(len(rows), np.int64), np.zeros(_BEYOND + 1, np.int64)
            path = tally.path[place]
            _add_rounds(rows, places, seat, ends, tally._step_bits, sums[place], path, times)
            _add_rows(rows, times, tally.by_count[place], found)
            tally.nets[place] = _nets(rows, times, found)
        products = tally.by_count[:, :, :PAIRED]
        products += np.tril(products, -1).swapaxes(2, 3)
        tally.by_stretch = np.einsum("ais,bjs->aibj", sums, sums)
        return tally

    def add(self, later: "Tally") -> None:
        step = self.rounds >> self._step_bits
        self.path[:, step:] += later.path[:, : _PLOT_POINTS - step]
        self.by_count += later.by_count
        self.by_stretch += later.by_stretch
        self.rounds += later.rounds
        self.stretches += later.stretches
        for nets, more in zip(self.nets, later.nets, strict=True):
            nets.update(more)

    def add_aside(self, key: Aside, stake: Amount, net: Amount) -> None:
        self.asides[key] = self.asides.get(key, 0) + np.outer((1.0, stake, net), (1.0, stake, net))


def _nets(rows: Any, times: Any, found: Any) -> Counter[int]:
    if found[_BEYOND]:
        played = rows.repeat(times * (rows["bet"] > 0))
        nets = np.rint(NET_STEPS * played["net"] / played["bet"])
        steps, often = np.unique(nets, return_counts=True)
    else:
        usual = np.flatnonzero(found)
        steps, often = usual - _REACH, found[usual]
    return Counter(dict(zip(steps.astype(int).tolist(), often.tolist(), strict=True)))


@kernel
def _add_rounds(
    rows: Any,
    places: Any,
    seat: int,
    ends: Any,
    step_bits: int,
    sums: Floats,
    path: Floats,
    times: Any,
) -> None:
    """Takes the sums that depend on order, and counts each row. `ends` are the stretches'."""
    start = stretch = 0
    while start < len(places):
        # These rounds share a stretch and a step of the plot.
        step = start >> step_bits
        end = min(ends[stretch], (step + 1) << step_bits)
        bets = net = lost = 0.0
        for number in range(start, end):
            place = places[np.uint64(number), np.uint64(seat)]
            row = rows[place]
            bets, net, lost = bets + row.bet, net + row.net, lost + row.lost
            times[place] += 1
        for figure, total in enumerate((float(end - start), bets, net, lost)):
            sums[figure, stretch] += total
        path[min(step, _PLOT_POINTS - 1), 0] += end - start
        path[min(step, _PLOT_POINTS - 1), 1] += net
        start, stretch = end, stretch + (end == ends[stretch])


@kernel
def _add_rows(rows: Any, times: Any, by_count: Floats, found: Any) -> None:
    """Of the products it takes half. The others are the same, and are copied later."""
    for place in range(len(rows)):
        row, often = rows[place], times[place]
        if not often:
            continue
        steps = np.int64(np.rint(NET_STEPS * row.net / max(row.bet, 1.0)))
        found[min(np.uint64(steps + _REACH), np.uint64(_BEYOND))] += often * (row.bet > 0)
        figures, moments = (1.0, row.bet, row.net, row.lost), by_count[np.uint64(row.count)]
        for one in range(PAIRED):
            for other in range(one + 1):
                moments[one, other] += often * figures[one] * figures[other]
        moments[STAKE, ROUNDS] += often * row.stake
        moments[HANDS, ROUNDS] += often * row.hands
