from pathlib import Path

import click

from ....coach.standing import standing
from ....engine import Model, Rules
from ....engine.rules import built_in_variants
from ....reports.changes import options_for
from ...shared import options
from ...shared.notebook import Notebook
from ...shared.output import command_line, console, print_json, progress_bar
from ...shared.records import records_options
from ...shared.reviewed import Source, source_of, source_options
from ...views.progress import progress_document, progress_text


@click.command()
@options.rules_options
@options.model_option
@options.ascii_option
@options.json_option
@source_options
@records_options
def progress(
    rules: Rules,
    model: Model,
    ascii_only: bool,
    as_json: bool,
    player: str | None,
    server: str | None,
    db: Path,
) -> None:
    """See what you know, and whether you are getting better.

    It marks the chart by your play and your drills, and shows what your mistakes have cost over
    time. With no --variant, it is for the game that you last played or drilled.

    \b
    Examples:
      upcard progress
      upcard progress --variant spanish
      upcard progress --server 192.168.1.5:8021
    """
    source = source_of(db, server, player, model)
    with progress_bar("Reviewing"):
        notebook = Notebook(source)
        notebook.close()
        if not (options.is_given("variant") or options.is_given("settings")):
            rules = _last_game(notebook, source) or rules
        found = standing(notebook.learner, notebook.rounds, rules, model)
    if as_json:
        return print_json(progress_document(found))
    practise = command_line(["train", *options_for(rules), *source.options(), "--only", "mistakes"])
    return console().print(progress_text(found, practise, notebook.where, ascii_only), crop=False)


def _last_game(notebook: Notebook, source: Source) -> Rules | None:
    for name in reversed(notebook.learner.variants):
        if name in built_in_variants():
            return Rules.load(name)
        if played := next((each for each in notebook.rounds if each.variant == name), None):
            return source.rules_of(played.id)
    return None
