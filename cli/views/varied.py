"""A row for each mix of `--vary`, as a table or as CSV."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rich.console import RenderableType, group
from rich.text import Text

from ...bots.specs import label
from ...engine import Rules
from ...lab.score import Score, SeatScore, seat_title, with_rival
from ...reports.changes import game_title, value_text
from ...reports.exports.cells import as_text, csv_of
from ...reports.layout import columns, counted, heading, note
from ...reports.terminal import needs_ascii, printable
from .figures import percent


class Mix(NamedTuple):
    rules: Rules
    changed: dict[str, Any]
    """The keys that differ from the variant's."""
    varied: dict[str, Any]
    """The value of each varied key, as a rule file has it."""


def shared_title(mix: Mix) -> str:
    """The game, without the keys that vary."""
    same = {key: value for key, value in mix.changed.items() if key not in mix.varied}
    return game_title(mix.rules.name, same)


@group()
def varied_text(
    title: str, header: Sequence[str], rows: Sequence[tuple[Mix, Sequence[str]]]
) -> Iterator[RenderableType]:
    keys = rows[0][0].varied
    table = columns(*keys, *header, left=len(keys))
    for mix, cells in rows:
        shown = (*map(value_text, mix.varied.values()), *cells)
        table.add_row(*(printable(Text(cell), needs_ascii()) for cell in shown))
    yield from (printable(heading(title), needs_ascii()), "", table)


def varied_csv(rows: Sequence[tuple[Mix, Mapping[str, object]]]) -> str:
    """A spreadsheet would read 3:2 as a time of day."""
    lines = [
        {key: _cell(value) for key, value in (mix.varied | {**figures}).items()}
        for mix, figures in rows
    ]
    return csv_of(list(lines[0]), lines).removesuffix("\n")


@group()
def scores_text(runs: Sequence[tuple[Mix, Score]]) -> Iterator[RenderableType]:
    first = runs[0][1]
    shown = [(mix, _shown(run, seat)) for mix, run in runs for seat in with_rival(run)]
    header = max((list(cells) for _, cells in shown), key=len)
    who = "" if "Bot" in header else f"{label(first.seats[0].bot)}, "
    played = f"{counted(first.rounds, 'round')} of each, seed {first.seed}"
    rows = [(mix, [cells.get(name, "") for name in header]) for mix, cells in shown]
    yield varied_text(f"{shared_title(runs[0][0])}: {who}{played}", header, rows)
    if not runs[-1][1].complete:
        yield note(f"The last game was stopped after {counted(runs[-1][1].rounds, 'round')}.")


def scores_csv(runs: Sequence[tuple[Mix, Score]]) -> str:
    return varied_csv([(mix, _figures(run, seat)) for mix, run in runs for seat in with_rival(run)])


def _shown(run: Score, seat: SeatScore) -> dict[str, str]:
    cells = {"Bot": seat_title(run, seat)} if len(with_rival(run)) > 1 else {}
    cells["EV per unit bet"] = percent(seat.ev, seat.ev_error)
    if counting := seat.counting:
        cells |= {"SCORE": f"{counting.score:,.1f}", "Ruin": f"{counting.risk_of_ruin:.1%}"}
    if outlook := seat.outlook:
        cells |= {"Ahead": f"{outlook.ahead:.1%}", "Broke": f"{outlook.broke:.1%}"}
    else:
        cells["SD"] = f"{seat.sd_per_round:,.2f}"
    return cells


def _figures(run: Score, seat: SeatScore) -> dict[str, object]:
    parts = {
        "rounds ev ev_error ev_per_round ev_per_round_error sd_per_round": seat,
        "n0 score risk_of_ruin": seat.counting,
        "ahead broke": seat.outlook,
    }
    found = {key: getattr(part, key, None) for keys, part in parts.items() for key in keys.split()}
    return {"bot": seat_title(run, seat), **found}


def _cell(value: object) -> object:
    if isinstance(value, str):
        return as_text(value)
    return value if value is None or type(value) in (int, float) else value_text(value)
