"""A stored tournament's standings, for a terminal."""

from rich.table import Table
from rich.text import Text

from ..engine import format_chips
from ..engine.play.tournament import Tournament
from .layout import columns
from .terminal import printable


def standings_table(play: Tournament, cancelled: bool, ascii_only: bool) -> Table:
    table = columns("Place", "Player", "Reached", "Stack", left=3)
    for name, place, stack, status, stage, at in play.standings():
        heat = play.stages[stage - 1][at - 1]
        reached = f"stage {stage}" if heat.advance else "the final"
        if name in heat.withdrawn:
            reached += ", withdrew"
        elif status != "out" and not play.over:
            reached += ", cancelled" if cancelled else ", still in"
        elif len(heat.scores[name]) > 2:
            reached += ", after a play-off"
        table.add_row(str(place), printable(Text(name), ascii_only), reached, format_chips(stack))
    return table
