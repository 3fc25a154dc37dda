"""A learnt policy over totals, priced exactly or saved as a bot."""

import csv
import os
from functools import cached_property
from pathlib import Path

from ..engine.rules.rules import Rules, Variant, read_variant
from ..refusal import Refusal, quote
from ..solver.rounds import NextRound
from ..solver.solver import solver_for
from ..strategy.charts.chart import Chart
from ..strategy.costs import Cost, Pricing
from ..strategy.strategy import Strategy
from .charting import Policy, chart_of

_SHOWN = 5


class Price:
    """Returns are for each chip bet, on the first round of a fresh shoe.

    Insurance and the switch are no plays by totals. The policy's chart takes neither.
    """

    ev: float
    best_ev: float
    """At the best play for the very cards."""

    def __init__(self, chart: Chart, rules: Rules) -> None:
        self._pricing = Pricing(Strategy("policy", chart), NextRound(rules))
        self._without = "Never insuring" + " or switching" * rules.switch
        self.ev = self._pricing.expected_return()
        self.best_ev = solver_for(rules).expected_return()

    @cached_property
    def costliest(self) -> list[Cost]:
        """Its mistakes against the best chart by totals. Each takes a solve, when first asked."""
        return self._pricing.costs()

    def __repr__(self) -> str:
        return f"<Price {self.ev:+.3%}, against {self.best_ev:+.3%} at best>"

    def __str__(self) -> str:
        returns = f"it returns {self.ev:+.3%}. The best play returns {self.best_ev:+.3%}"
        lines = [f"{self._without}, {returns}."]
        for each in self.costliest[:_SHOWN]:
            mistake = f"{each.hand} against {each.up}: {each.play}, not {each.better}"
            lines.append(f"  {each.cost:.3%}  {mistake}")
        if rest := self.costliest[_SHOWN:]:
            lines.append(f"  and {len(rest)} more, in `costliest`")
        return "\n".join(lines)


def price(policy: Policy, variant: Variant = "classic") -> Price:
    """The exact return of `policy(hand, mask)`, as its chart plays it, and its mistakes."""
    rules = read_variant(variant)
    return Price(chart_of(policy, rules), rules)


def save_chart(policy: Policy, path: str | os.PathLike[str], variant: Variant = "classic") -> None:
    """Writes `policy(hand, mask)` as a chart file, which can be named wherever a bot can."""
    file = Path(path).expanduser()
    if file.suffix.lower() != ".csv":
        raise Refusal("bad_path", f"A chart's name ends in .csv, and {quote(str(path))} does not.")
    rows = chart_of(policy, read_variant(variant)).rows
    with file.open("w", encoding="utf-8", newline="") as text:
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(("hand", *next(iter(rows.values()))))
        for name, row in rows.items():
            writer.writerow((name, *("/".join(cell.plays) for cell in row.values())))
