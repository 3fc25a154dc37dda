from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import get_args

import click
from rich.console import RenderableType
from rich.text import Text

from ....coach.drills.choosing import BY_HAND, make_drill
from ....coach.drills.drill import Drill
from ....coach.drills.indices import IndexDrill
from ....coach.drills.returning import to_practise
from ....coach.drills.strategy import StrategyDrill
from ....coach.methods import to_learn
from ....coach.progress import Learner, Score
from ....engine import Model, Rules
from ....protocol import PACES, USUAL_DEPARTURES, Aim, Attempt, DrillName, StartDrill
from ....refusal import Refusal
from ....reports.changes import own_name
from ....reports.layout import bullets, heading, note
from ....reports.rules_text import either, summary
from ....reports.terminal import printable
from ...shared import options
from ...shared.counts import count_option, load_counter
from ...shared.notebook import Notebook
from ...shared.output import console, print_json, progress_bar
from ...shared.records import records_options
from ...shared.reviewed import source_of, source_options
from ...views.drills import quiz

_TAKEN_BY = {
    "only": BY_HAND,
    "count": ("count", "indices", "flash", "deck"),
    "top": ("indices",),
    "pairs": ("flash", "deck"),
    "pace": ("flash",),
}
_QUESTIONS = {"flash": 10, "deck": 3}
_NAMED = 4


@click.command()
@click.argument(
    "drill", type=click.Choice(get_args(DrillName), case_sensitive=False), default="strategy"
)
@click.option(
    "--only",
    type=click.Choice(get_args(Aim), case_sensitive=False),
    help="Ask about just these hands.",
)
@count_option
@click.option(
    "--top",
    type=click.IntRange(1),
    metavar="N",
    help=f"So many of the most valuable indices.  [default: {USUAL_DEPARTURES}, or the file's]",
)
@click.option("--pairs", is_flag=True, help="Show the cards two at a time.")
@click.option(
    "--pace",
    type=click.FloatRange(*PACES),
    metavar="SECONDS",
    help="How long each flash lasts.  [default: less as you get them right]",
)
@options.rules_options
@options.model_option
@click.option(
    "--questions",
    type=click.IntRange(1, 100_000),
    metavar="N",
    help="How many to ask.  [default: 20; 10 for flash, 3 for deck]",
)
@click.option("--seed", metavar="S", help="Draw the same new questions again.")
@options.ascii_option
@options.json_option
@source_options
@records_options
def train(
    drill: DrillName,
    only: Aim | None,
    count: str,
    top: int | None,
    pairs: bool,
    pace: float | None,
    rules: Rules,
    model: Model,
    questions: int | None,
    seed: str | None,
    ascii_only: bool,
    as_json: bool,
    player: str | None,
    server: str | None,
    db: Path,
) -> None:
    """Practise best play, or counting cards.

    \b
    strategy  The chart. A hand that you miss, here or at a table, returns
              until you have it right three times running.
    count     The running count through a shoe, the true count and the bet.
    indices   The departures from the chart, on both sides of each index.
    flash     Cards that come and go against the clock.
    deck      A deck counted down, timed.
    tray      The decks left, judged from the discard tray.

    `upcard progress` shows how you are doing.

    \b
    Examples:
      upcard train
      upcard train --variant spanish --only soft
      upcard train indices --count zen
      upcard train flash --pairs
    """
    _check_options(drill, pace)
    wanted = StartDrill(drill, only=only, pairs=pairs, pace=pace)
    counts, out = to_learn(load_counter(count)[0], top), console(stderr=as_json)
    with progress_bar("Getting ready"):
        notebook = Notebook(source_of(db, server, player, model), with_rounds=drill in BY_HAND)
        asker = make_drill(wanted, notebook.learner, rules, model, counts, Random(seed))

    out.print(printable(heading(f"{drill.capitalize()} drill: {own_name(rules)}")))
    for part in (*_about(asker, rules), note("Type ? to be told, or quit to stop.")):
        out.print(part)
    given: list[Attempt] = []
    try:
        for attempt in quiz(asker, questions or _QUESTIONS.get(drill, 20), out, ascii_only):
            notebook.write(attempt)
            given.append(attempt)
    finally:  # After a Ctrl-C too.
        notebook.close()
        score = Score(len(given), sum(each.right for each in given))
        if as_json:
            print_json(score)
        else:
            if given:
                out.print(heading(f"\nYou had {score} right."))
                out.print(printable(Text(_so_far(asker, given))))
            out.print(printable(note(notebook.where)), soft_wrap=True)


def _so_far(drill: Drill, given: list[Attempt]) -> str:
    if isinstance(drill, StrategyDrill | IndexDrill):
        return to_practise(drill.lessons)
    records = {each.skill: drill.learner.records[each.skill, each.count] for each in given}
    return f"So far: {', '.join(f'{skill} {each.score}' for skill, each in records.items())}."


def _check_options(drill: DrillName, pace: float | None) -> None:
    for option, drills in _TAKEN_BY.items():
        if options.is_given(option) and drill not in drills:
            fix = f"It is for `upcard train {either(drills)}`."
            raise Refusal("bad_options", f"The {drill} drill takes no --{option}. {fix}")
    if pace is not None and not pace > 0:
        raise Refusal("bad_number", f"--pace takes {PACES[0]} to {PACES[1]:g} seconds.")


def _about(drill: Drill, rules: Rules) -> Iterator[RenderableType]:
    yield from (printable(Text(line)) for line in drill.about)
    if isinstance(drill, StrategyDrill | IndexDrill):
        yield bullets(summary(rules))
        yield printable(Text(to_practise(drill.lessons)))
    if isinstance(drill, StrategyDrill) and not drill.lessons.missed:
        yield from _missed_elsewhere(drill.learner)


def _missed_elsewhere(learner: Learner) -> Iterator[Text]:
    if others := [name for (name, count), of in learner.lessons.items() if of.missed and not count]:
        fix = "Give the --variant and --set that you played with to practise them."
        yield printable(Text(f"You missed hands in {', '.join(others[-_NAMED:])}. {fix}"))
