"""`upcard train`: strategy and counting drills."""

import sys
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import click

from ....clients.visit.keys import ACTION_KEYS
from ....engine.model import Model
from ....files.home import data_folder
from ....refusal import Refusal
from ....solver.solver import solver_for
from ...shared.options import (
    ascii_option,
    is_given,
    json_option,
    load_rules,
    model_option,
    variant_options,
)
from ...shared.output import console, print_json, warn
from ...shared.records import records_options
from ...shared.reviewed import Source, source_options

if TYPE_CHECKING:
    from ....coach.progress import Progress

_LATEST_ROUNDS = 2000


@click.command()
@click.argument(
    "drill", type=click.Choice(["strategy", "count"], case_sensitive=False), default="strategy"
)
@variant_options
@model_option
@click.option(
    "--questions",
    type=click.IntRange(1, 100_000),
    default=20,
    show_default=True,
    metavar="N",
    help="How many to ask.",
)
@click.option("--seed", metavar="S", help="Draw the same new questions again.")
@ascii_option
@json_option
@source_options
@records_options
def train(
    drill: str,
    variant: str,
    settings: tuple[str, ...],
    model: Model,
    questions: int,
    seed: str | None,
    ascii_only: bool,
    as_json: bool,
    player: str | None,
    server: str | None,
    db: Path,
) -> None:
    """Practise best play, or counting cards.

    The strategy drill returns to the hands that you miss, here or at the table, until you have
    each right three times running. Progress is kept in your data folder.

    \b
    Examples:
      upcard train
      upcard train --variant spanish --questions 50
      upcard train count
    """
    from ....coach.drills.counting import CountDrill
    from ....coach.drills.questions import Quiz
    from ....coach.drills.strategy import StrategyDrill
    from ....coach.progress import Lessons, load_progress, save_progress
    from ....reports.layout import heading, note

    rules = load_rules(variant, settings)
    path, out = data_folder() / "training.json", console(stderr=as_json)
    progress = load_progress(path)
    if drill == "count":
        asker = CountDrill(rules, progress.counting, Random(seed), ascii_only)
    else:
        _take_in_play(progress, Source(db, server, player, model))
        lessons = progress.strategy.setdefault(rules.name, Lessons())
        solver = solver_for(rules, model)
        asker = StrategyDrill(solver, lessons, Random(seed), ACTION_KEYS, ascii_only)
    save_progress(path, progress)

    out.print(heading(f"{drill.capitalize()} drill: {rules.name}"))
    out.print(asker.introduction())
    out.print(note("Type ? to be told, or quit to stop."))
    quiz = Quiz(out, sys.stdin)
    quiz.run(asker.questions(), questions, lambda: save_progress(path, progress))
    if as_json:
        print_json(quiz.score)
    elif quiz.score.asked:
        out.print(heading(f"\nYou had {quiz.score} right."))
        out.print(asker.standing())


def _take_in_play(progress: "Progress", source: Source) -> None:
    """Adds the mistakes of rounds played since the last drill to the hands to practise."""
    from ....clients.connection.address import Address
    from ....coach.drills.strategy import learn_from_play

    place = source.db.resolve() if source.server is None else Address.parse(source.server)
    key = f"{source.player or ''}@{place}"
    try:
        rounds = source.read(_LATEST_ROUNDS, after=progress.played_until.get(key, -1)).rounds
    except Refusal as refusal:
        if refusal.code == "no_rounds":
            return
        if any(map(is_given, ("db", "run", "server", "player"))):
            raise
        warn(f"Your stored rounds were left out. {refusal}")
        return
    learn_from_play(progress, rounds)
    if rounds:
        progress.played_until[key] = max(each.at for each in rounds)
