"""Bankrolls over the rounds, as a PNG or in a terminal."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from rich.text import Text

from .layout import counted

_MOST_POINTS = 4000
COLOURS = ("#0b6547", "#c2571a", "#2563ad", "#9333a8", "#a88400", "#c02a4d", "#4b5563")

_BRAILLE = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
"""Each dot's bit, by row and column."""


class Bankroll(NamedTuple):
    label: str
    values: Sequence[float]
    """The running net."""
    expected: Sequence[float] | None = None
    spread: Sequence[float] | None = None
    """Half the width of a band around `expected`: two standard deviations."""
    rounds: Sequence[int] | None = None
    """Where each value lies, if not at 0, 1, 2 and so on."""


def new_axes(title: str) -> Any:
    # A bare Figure needs no display, and leaves pyplot's global state alone.
    from matplotlib.figure import Figure

    figure: Any = Figure(figsize=(10, 5.5), dpi=140, layout="constrained")
    axes = figure.add_subplot()
    axes.set_title(_literal(title), loc="left", fontweight="bold", wrap=True)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.10g}")
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    return axes


def save_plot(path: Path, lines: Sequence[Bankroll], *, title: str) -> None:
    axes = new_axes(title)
    for number, line in enumerate(lines):
        _draw(axes, line, COLOURS[number % len(COLOURS)], alone=len(lines) == 1)
    axes.axhline(0, color="#888", linewidth=0.8)
    axes.set(xlabel="Rounds", ylabel="Net, in chips")
    axes.margins(x=0)
    axes.legend(frameon=False)
    axes.figure.savefig(path, format="png")


def _draw(axes: Any, line: Bankroll, colour: str, *, alone: bool) -> None:
    last = len(line.values) - 1
    kept = [*range(0, last, 1 + last // _MOST_POINTS), last]
    rounds = [line.rounds[at] for at in kept] if line.rounds is not None else kept
    values = [line.values[at] for at in kept]
    axes.plot(rounds, values, color=colour, linewidth=1.3, label=_literal(line.label))
    if line.expected is None:
        return
    expected = [line.expected[at] for at in kept]
    axes.plot(rounds, expected, "--", color=colour, linewidth=1, label="expected" * alone)
    if line.spread is not None:
        low, high = ([line.expected[at] + by * line.spread[at] for at in kept] for by in (-1, 1))
        label = "two standard deviations" * alone
        axes.fill_between(rounds, low, high, color=colour, alpha=0.1, linewidth=0, label=label)


def _literal(text: str) -> str:
    """matplotlib reads dollars as mathematics, and hides a label that opens with an underscore."""
    text = text.replace("$", r"\$")
    return f" {text}" if text.startswith("_") else text


def text_plot(line: Bankroll, width: int, height: int, *, ascii_only: bool) -> Text:
    """The bankroll in dots, and its expectation in dashes."""
    every = [0, *line.values, *(line.expected or ())]
    low, high = min(every), max(every)
    span = high - low or 1

    def level(value: float) -> int:
        return round((high - value) / span * (4 * height - 1))

    labels = {0: f"{high:+,.0f}", height - 1: f"{low:+,.0f}", level(0) // 4: "0"}
    margin = max(map(len, labels.values()))
    columns = max(10, width - margin - 2)
    dots = [[0] * columns for _ in range(height)]
    for x, values in enumerate(_stretches(line.values, 2 * columns)):
        for y in range(level(max(values)), level(min(values)) + 1):
            dots[y // 4][x // 2] |= _BRAILLE[y % 4][x % 2]
    stretches = _stretches(line.expected, columns) if line.expected else []
    dashes = {(level(values[-1]) // 4, x) for x, values in enumerate(stretches)}

    plot = Text()
    for y, row in enumerate(dots):
        plot.append(f"{labels.get(y, ''):>{margin}} {'|' if ascii_only else '│'}", "dim")
        for x, bits in enumerate(row):
            if bits:
                plot.append("*" if ascii_only else chr(0x2800 + bits), "green")
            else:
                plot.append("-" if (y, x) in dashes else " ", "yellow")
        plot.append("\n")
    rounds = counted(line.rounds[-1] if line.rounds else len(line.values) - 1, "round")
    plot.append(rounds.rjust(margin + 2 + columns), "dim")
    return plot


def _stretches(values: Sequence[float], count: int) -> list[list[float]]:
    """The line through the values, cut into equal parts that share their ends."""
    last = len(values) - 1

    def at(place: float) -> float:
        whole = int(place)
        return values[whole] + (place - whole) * (values[min(whole + 1, last)] - values[whole])

    ends = [last * part / count for part in range(count + 1)]
    return [
        [at(start), *values[int(start) + 1 : int(end) + 1], at(end)]
        for start, end in pairwise(ends)
    ]
