"""The options of `odds` that ask about one round: of a chart, a shoe in play, or the dealer."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import click
from rich.console import RenderableType

from ...engine import Model, Rules
from ...refusal import Refusal
from ...reports import next_round as report
from ...reports.changes import game_title
from ...reports.layout import counted, heading, note
from ...reports.terminal import needs_ascii, printable
from ...solver.progress import Progress
from ...solver.questions import read_seen
from ...solver.rounds import NextRound
from ...solver.solver import solver_for
from ...strategy.charts.chart import Chart
from ...strategy.costs import Pricing
from ...strategy.files import load_strategy
from ...strategy.strategy import Strategy
from .options import merged, seen_option, together
from .output import console, print_json, progress_bar, warn

_TWO_CARDS_FIRST = "Its rows for two cards go before its totals. Delete them to play by totals."
_NEVER_SWITCHES = "It has no points for a switch, so it never switches. No cell shows that cost."


class Question(NamedTuple):
    strategy: Strategy | None = None
    seen: str = ""
    removal: bool = False
    dealer: bool = False

    def flags(self) -> Iterator[str]:
        return (f"--{name}" for name, given in self._asdict().items() if given)

    @property
    def title(self) -> str:
        return f"play by {self.strategy.name}" if self.strategy else "best play"

    def round(self, rules: Rules, model: Model) -> NextRound:
        return NextRound(rules, model, read_seen(rules, self.seen))

    def ev(self, rules: Rules, model: Model, progress: Progress) -> float:
        if self.strategy:
            return Pricing(self.strategy, self.round(rules, model)).expected_return(progress)
        solved = self.round(rules, model).solved() if self.seen else solver_for(rules, model)
        return solved.expected_return(progress)


def question_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command gets them as `question`."""
    options = together(
        click.option(
            "--strategy", metavar="CHART", help="Price a chart file, or totals, and its cells."
        ),
        seen_option,
        click.option("--removal", is_flag=True, help="What each card's removal does."),
        click.option("--dealer", is_flag=True, help="How the dealer ends, by up card."),
    )
    return options(merged(command, "question", _question))


def _question(strategy: str | None, seen: tuple[str, ...], removal: bool, dealer: bool) -> Question:
    if strategy and removal:
        raise Refusal("bad_options", "--removal is at best play, so leave out --strategy.")
    chart = None if strategy is None else load_strategy(strategy)
    return Question(chart, " ".join(seen).strip(), removal, dealer)


def answer(
    rules: Rules, changed: dict[str, Any], model: Model, question: Question, as_json: bool
) -> None:
    round_ = question.round(rules, model)
    if round_.seen and rules.decks == "infinite":
        warn("An infinite deck never changes, so --seen makes no difference.")
    document = {"variant": rules.name, "model": model, "set": changed, "seen": round_.seen}
    seen = f", with {counted(len(round_.seen), 'card')} seen" * bool(round_.seen)
    title = f"{game_title(rules.name, changed)}, by the {model} model{seen}"
    text: list[RenderableType] = [printable(heading(title), needs_ascii())]
    with progress_bar("Solving", "steps") as show:
        for figures, shown in _parts(question, round_, show):
            document |= figures
            text.append(shown)
    if as_json:
        print_json(document)
    else:
        console().print(*text, sep="\n")


def _parts(
    question: Question, round_: NextRound, show: Progress
) -> Iterator[tuple[dict[str, Any], RenderableType]]:
    rules, model, strategy = round_.rules, round_.model, question.strategy
    if strategy or question.seen:
        asked = {question.title: question, "best play": Question(seen=question.seen)}
        asked |= {"best play off a fresh shoe": Question()} if question.seen else {}
        evs = {name: each.ev(rules, model, show) for name, each in asked.items()}
        yield {"ev": evs[question.title], "best_ev": evs["best play"]}, report.returns_text(evs)
    if strategy and isinstance(strategy.chart, Chart):
        costs = Pricing(strategy, round_).costs(show)
        yield {"costliest": costs}, report.costs_text(costs)
        if any("," in row for row in strategy.chart.rows):
            yield {}, note(_TWO_CARDS_FIRST)
        if rules.switch and not strategy.chart.switch_points:
            yield {}, note(_NEVER_SWITCHES)
    if question.removal:
        removal = round_.removal(show)
        yield report.removal_document(rules, removal), report.removal_text(rules, removal)
    if question.dealer:
        dealer = round_.dealer()
        yield report.dealer_document(dealer), report.dealer_text(rules, dealer)
