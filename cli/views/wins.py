"""The results of a series of tournaments, for a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType, group
from rich.text import Text

from ...engine import format_chips
from ...lab.tournaments.series import Results, Series
from ...reports.changes import game_title
from ...reports.layout import columns, counted, heading, note
from ...reports.terminal import needs_ascii, printable
from .figures import percent, plus_or_minus


@group()
def wins_text(series: Series, results: Results) -> Iterator[RenderableType]:
    played = counted(results.tournaments, "tournament")
    if not results.complete:
        played = f"stopped after {results.tournaments:,} of {counted(series.repeat, 'tournament')}"
    game = game_title(results.variant, results.set)
    yield printable(heading(f"{game}: {played}, seed {results.seed}"), needs_ascii())
    yield Text(_terms(series))
    if not results.tournaments:
        return
    table = columns("Bot", "Wins")
    for name, entrant in zip(series.names, results.entrants, strict=True):
        # A bot that won none, or all, shows no scatter to take a margin from.
        table.add_row(name, percent(entrant.wins, entrant.wins_error or None, ""))
    even = f"An even share is {1 / len(series.bots):.1%}."
    yield from ("", table, "", note(f"{plus_or_minus()} is a 95% confidence interval. {even}"))


def _terms(series: Series) -> str:
    format = series.format
    stack, least, most = map(format_chips, (format.stack, format.min_bet, format.max_bet))
    terms = f"{counted(format.rounds, 'round')} from a stack of {stack}, betting {least} to {most}."
    if len(series.bots) <= format.seats:
        return terms
    return f"Each stage is {terms}\nTables have {format.seats} seats, and send {format.advance} on."
