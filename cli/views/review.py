"""A review for a terminal."""

from collections.abc import Iterator, Mapping

from rich.console import RenderableType, group
from rich.table import Table
from rich.text import Text

from ...coach.reckoning import Reckoning
from ...engine import CHIP, Action
from ...protocol import Verdict
from ...reports.layout import columns, counted, heading, note
from ...reports.narration import cards_text, net_style
from ...reports.plots import text_plot
from ...reports.terminal import printable

_HABITS_SHOWN = 8
_PLOT_HEIGHT = 10
_WIDEST_PLOT = 100

_GRADES = {
    "best": "best",
    "count": "right for the cards seen",
    "chart": "by the chart",
    "close": "too close to matter",
    "timeout": "timed out",
    "left": "made after the seat was given up",
}


@group()
def review_text(
    reckoning: Reckoning, commands: Mapping[str, str], width: int, *, ascii_only: bool
) -> Iterator[RenderableType]:
    """`commands` are those to suggest, by purpose."""
    grades, bankroll = reckoning.grades, reckoning.bankroll()
    counts = f"{counted(reckoning.rounds, 'round')}, {counted(grades.total(), 'decision')}"
    title = f"{reckoning.player}: {counts}, {counted(grades['mistake'], 'mistake')}"
    yield printable(heading(title), ascii_only)
    told = {**grades, "timeout": grades["timeout"] - reckoning.left, "left": reckoning.left}
    if rest := [f"{told[g]:,} {words}" for g, words in _GRADES.items() if told.get(g)]:
        yield note(f"Other decisions: {', '.join(rest)}")
    kinds = ((kind, each) for kind, each in reckoning.by_kind.items() if each.decisions)
    if grades["mistake"]:
        each_kind = (f"{kind} {each.mistakes:,} of {each.decisions:,}" for kind, each in kinds)
        yield note(f"Mistakes by hand: {', '.join(each_kind)}")
    yield ""
    yield _parts(reckoning, bankroll.spread[-1] if bankroll.spread else None)
    yield ""
    yield from _habits(reckoning, commands)
    yield ""
    yield Text.assemble(heading("Bankroll"), note(" against its expectation (---), in chips"))
    yield text_plot(bankroll, min(width, _WIDEST_PLOT), _PLOT_HEIGHT, ascii_only=ascii_only)


def decision_lines(reckoning: Reckoning, *, ascii_only: bool) -> Iterator[Text]:
    """The oldest first. Lines print in a small part of the time that so long a table would."""
    yield Text(f"{'Round':>7}  {'Played':<9} {'Best':<9} {'Cost':>8}  {'Grade':<7}  Cards", "bold")
    for round_id, verdicts in reversed(reckoning.decisions or ()):
        for verdict in verdicts:
            plays = f"{round_id:>7}  {verdict.action:<9} {verdict.best:<9} "
            word = "left" if verdict.left else verdict.grade
            grade = f"{verdict.cost / CHIP:>8,.2f}  {word:<7}  "
            style = {"mistake": "red", "best": "dim"}.get(verdict.grade, "")
            yield Text.assemble((plays + grade, style), _cards(verdict, ascii_only))


def _cards(verdict: Verdict, ascii_only: bool) -> Text:
    hands = (verdict.cards, verdict.other) if Action.SWITCH in verdict.evs else (verdict.cards,)
    held = Text(" and ").join(cards_text(cards, ascii_only) for cards in hands)
    dealer = cards_text(filter(None, (verdict.up, verdict.exposed)), ascii_only)
    return Text.assemble(held, " (free)" * verdict.free, " v ", dealer)


def _chips(amount: float) -> Text:
    return Text(f"{amount:+z,.2f}", net_style(amount))


def _parts(reckoning: Reckoning, spread: float | None) -> Table:
    # Luck takes up the rounding, so that the column adds up as it is shown.
    edge, lost = round(reckoning.edge, 2), round(reckoning.ev_lost, 2)
    luck = f"seldom over {spread:,.0f} either way" if spread else "how the cards fell"
    if timeouts := reckoning.costs["timeout"]:
        causes = {
            "timeouts": reckoning.grades["timeout"] - reckoning.left,
            "leaving": reckoning.left,
        }
        luck += f"; {' and '.join(filter(causes.get, causes))} took {timeouts:,.2f}"
    table = columns("Result", "Chips", "")
    table.columns[2].justify = "left"
    table.add_row("The game's edge", _chips(edge), note("your bets' worth at best play"))
    table.add_row("Mistakes", _chips(-lost), note("the EV that they gave up"))
    table.add_row("Luck", _chips(reckoning.net - edge + lost), note(luck))
    table.add_row("Net", _chips(reckoning.net), style="bold")
    return table


def _habits(reckoning: Reckoning, commands: Mapping[str, str]) -> Iterator[RenderableType]:
    habits = reckoning.habits()[:_HABITS_SHOWN]
    if not habits:
        yield Text("No mistakes. Well played.", "green")
        return
    mixed = len(reckoning.variants) > 1
    table = columns("Hand", "Played", "Best", "Times", "Cost", "Last round", left=3)
    for habit in habits:
        hand = Text.assemble(habit.hand, printable(note(f" {habit.variant}" * mixed)))
        figures = f"{len(habit.rounds):,}", f"{habit.cost:,.2f}", str(habit.rounds[0])
        table.add_row(hand, Text(habit.action, "red"), Text(habit.best, "green"), *figures)
    yield heading("Costliest mistakes")
    yield table
    yield ""
    for purpose, command in commands.items():
        # On one line however long, so that it can be pasted.
        yield printable(Text(f"{purpose}: {command}", overflow="ignore", no_wrap=True))
