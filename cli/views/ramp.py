"""An advised ramp, for a terminal and as a plot."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rich.console import RenderableType, group
from rich.text import Text

from ...lab.ramps import Advised, Step
from ...lab.score import Z95
from ...reports.layout import columns, counted, heading, note
from ...reports.plots import COLOURS, new_axes
from ...reports.strategies import count_among, ramp_words
from .figures import percent, plus_or_minus

_RARE = 0.002
_FULL_KELLY_RISK = 0.135


@group()
def ramp_text(title: str, advised: Advised, hands: int) -> Iterator[RenderableType]:
    table = columns("Count", "Share", "EV of one unit", "Units", "Chips", left=0)
    ends = advised.by_count[0].count, advised.by_count[-1].count
    for step in _usual(advised):
        bet = (f"{step.units:,}", f"{step.units * advised.unit:,}") if step.units else ("out", "")
        count = count_among(step.count, *ends)
        table.add_row(count, f"{step.share:.1%}", percent(step.ev, step.ev_error), *bet)
    yield from (heading(title), "", table, "", Text(ramp_words(advised.as_ramp)))
    if hands > 1:
        yield Text("Each bet is on both hands, so a unit puts down twice its chips.")
    win = f"{advised.win_per_100:+,.2f} {plus_or_minus()} {Z95 * advised.win_per_100_error:,.2f}"
    bankroll, unit = counted(advised.bankroll, "chip"), counted(advised.unit, "chip")
    if advised.n0 is None:
        yield Text(f"At {unit} a unit, 100 rounds make {win}. {why_it_loses(advised)}")
        return
    yield Text(f"With a bankroll of {bankroll}, a unit is {unit}.")
    yield Text(f"100 rounds win {win} chips, with an SD of {advised.sd_per_100:,.0f}.")
    risk = f"Risk of ruin: {advised.risk_of_ruin:.1%}."
    yield Text(f"N0: {advised.n0:,.0f} rounds. SCORE: {advised.score:,.1f}. {risk}")
    if advised.unit == 1 and advised.risk_of_ruin > 2 * _FULL_KELLY_RISK:
        yield Text("That bankroll is too small for this spread, even at 1 chip a unit.")
    half = f"Half the unit wins half as much, at a risk of {advised.risk_of_ruin**2:.1%}. "
    yield ""
    yield note(
        f"The risk is that of never changing the unit. {half * (advised.unit > 1)}"
        "--format toml prints this as a strategy file."
    )


def why_it_loses(advised: Advised) -> str:
    if not any(step.units for step in _usual(advised)):
        return "It sits out nearly every round. Try a lower --sit-out-at."
    fix = "Try a wider --spread, --sit-out-at, or a game that is dealt deeper."
    return f"No such ramp beats this game. {fix}"


def save_ramp_plot(path: Path, title: str, advised: Advised) -> None:
    steps, axes = _usual(advised), new_axes(title)
    counts = [step.count for step in steps]
    axes.bar(counts, [step.units for step in steps], color=COLOURS[0], alpha=0.25)
    axes.set(xlabel="Count at the bet", ylabel="Units bet (bars)")
    edge: Any = axes.twinx()
    evs, margins = [step.ev for step in steps], [Z95 * step.ev_error for step in steps]
    edge.errorbar(counts, evs, margins, color=COLOURS[1], marker="o", markersize=3)
    edge.axhline(0, color=COLOURS[1], linewidth=0.6, linestyle="--")
    edge.set(ylabel="EV of one unit (line)")
    edge.yaxis.set_major_formatter("{x:+.1%}")
    edge.spines["top"].set_visible(False)
    axes.figure.savefig(path, format="png")


def _usual(advised: Advised) -> list[Step]:
    """An end takes in all beyond it, so a rarer count can lie within."""
    usual = [step.count for step in advised.by_count if step.share >= _RARE]
    return [step for step in advised.by_count if usual[0] <= step.count <= usual[-1]]
