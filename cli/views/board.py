"""A leaderboard for a terminal, and as JSON."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict
from rich.console import RenderableType, group
from rich.text import Text

from ...engine import CHIP
from ...protocol import Leader, Play
from ...reports.history import signed_chips
from ...reports.layout import columns, heading, note
from ...reports.narration import net_style
from ...reports.terminal import printable
from ...reports.times import local_time

_AMOUNTS = ("net", "edge", "ev_lost", "luck")


def board_document(leaders: Sequence[Leader]) -> object:
    return [
        {"rank": each.rank, "name": each.name, "rounds": each.rounds, "net": each.winnings / CHIP}
        | {"play": each.play and _in_chips(each.play)}
        for each in leaders
    ]


@group()
def board_text(
    leaders: Sequence[Leader], table: str | None, since: int | None
) -> Iterator[RenderableType]:
    period = "for all time" if since is None else f"since {local_time(since):%Y-%m-%d %H:%M}"
    yield printable(heading(f"{f'Table {table}' if table else 'All tables'}, {period}"))
    rows = columns("#", "Player", "Net", "Rounds", "Graded", "Mistakes", "Cost", "Luck", left=2)
    rows.padding = (0, 1, 0, 0)
    for each in leaders:
        result = printable(Text(each.name)), signed_chips(each.winnings), f"{each.rounds:,}"
        rows.add_row(str(each.rank), *result, *(_play_cells(each.play) if each.play else ()))
    yield rows
    yield ""
    yield note("Mistakes, their cost and luck are of the graded rounds: each player's latest.")


def _in_chips(play: Play) -> dict[str, float]:
    return asdict(play) | {key: getattr(play, key) / CHIP for key in _AMOUNTS}


def _play_cells(play: Play) -> Iterator[RenderableType]:
    yield f"{play.rounds:,}"
    yield f"{play.mistakes:,} of {play.decisions:,}"
    yield f"{play.ev_lost / CHIP:,.2f}"
    yield Text(f"{play.luck / CHIP:+z,.2f}", net_style(play.luck))
