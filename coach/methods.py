"""A strategy as a person learns it, and as the wire carries it."""

from itertools import starmap

from msgspec.structs import astuple, replace

from ..protocol import USUAL_DEPARTURES, Method
from ..refusal import Refusal, quote, suggest
from ..strategy.counts import Count
from ..strategy.files import built_in_counts, built_in_strategy
from ..strategy.indices.index import Index
from ..strategy.ramp import Ramp
from ..strategy.strategy import Strategy


def to_learn(strategy: Strategy, top: int | None = None) -> Strategy:
    """As a person plays it: the chart by totals, and a list of departures that can be learnt."""
    indices = strategy.indices
    if isinstance(indices, tuple):
        indices = indices[:top]
    elif top or indices == "all":
        indices = top or USUAL_DEPARTURES
    return replace(strategy, chart="totals", indices=indices)


def method_of(strategy: Strategy) -> Method:
    """For the wire. It has a count."""
    strategy, count, ramp = to_learn(strategy), strategy.count, strategy.ramp
    assert count and strategy.indices != "all"
    indices = strategy.indices
    return Method(
        *(count.name[:40], (count.black, count.red), count.rounding, count.deck_estimate),
        *(count.pivot, ramp.steps, ramp.sit_out_at),
        indices if isinstance(indices, int) else tuple(map(astuple, indices)),
    )


def strategy_of(method: Method) -> Strategy:
    if method.tags:
        black, red = (tuple(tag if tag % 1 else int(tag) for tag in each) for each in method.tags)
        count, ramp = Count(method.count, black, red), Ramp()
    elif found := built_in_counts().get(method.count):
        count, ramp = found, built_in_strategy(method.count).ramp
    else:
        hint = suggest(method.count, built_in_counts())
        raise Refusal("unknown_strategy", f"There is no count {quote(method.count)}. {hint}")
    finer = {key: getattr(method, key) for key in ("rounding", "deck_estimate", "pivot")}
    count = replace(count, **{key: each for key, each in finer.items() if each is not None})
    steps = ramp.steps if method.ramp is None else tuple(sorted(method.ramp))
    given = method.indices
    indices = given if isinstance(given, int) else tuple(starmap(Index, given))
    return Strategy(count.name, "totals", count, indices or (), Ramp(steps, method.sit_out_at))
