"""What the counting drills show in a terminal: cards that come and go, and a discard tray."""

import sys
import time

import click
from rich.console import Console
from rich.live import Live
from rich.text import Text

from ...protocol import Question
from ...reports.layout import note
from ...reports.narration import cards_text

_TRAY_ROWS, _TRAY_WIDTH = 12, 10
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def flash(question: Question, out: Console, ascii_only: bool) -> float:
    """Returns the seconds that the learner took to turn them. A pipe gets them all, untimed."""
    cards, size = question.cards, question.at_once
    if not (out.is_terminal and not out.is_dumb_terminal and sys.stdin.isatty()):
        out.print(cards_text(cards, ascii_only))
        return 0
    how = "Any key starts." if question.pace else "Any key starts the clock, and turns each card."
    with Live(note(how), console=out, auto_refresh=False, transient=True) as live:
        _key()
        start = time.monotonic()
        for turn, place in enumerate(range(0, len(cards), size)):
            # It moves, or two cards alike in a row would look like one.
            shown = cards_text(cards[place : place + size], ascii_only)
            live.update(Text.assemble(" " * (6 + 2 * (turn % 2)), shown), refresh=True)
            time.sleep(question.pace) if question.pace else _key()
        return 0 if question.pace else time.monotonic() - start


def _key() -> None:
    if click.getchar() in ("q", "\x1b", ""):
        raise EOFError


def tray_text(share: float, ascii_only: bool) -> Text:
    """With no scale, since a real one has none."""
    fills = " ..__==##" if ascii_only else _EIGHTHS
    side, foot = ("|", f"+{'-' * _TRAY_WIDTH}+") if ascii_only else ("│", f"└{'─' * _TRAY_WIDTH}┘")
    height = round(8 * _TRAY_ROWS * share)
    levels = (max(0, min(8, height - 8 * row)) for row in reversed(range(_TRAY_ROWS)))
    rows = (f"{side}{fills[level] * _TRAY_WIDTH}{side}" for level in levels)
    return Text("\n".join(f"      {row}" for row in (*rows, foot)))
