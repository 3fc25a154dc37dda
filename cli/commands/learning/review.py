from pathlib import Path

import click

from ....coach.reckoning import Reckoning
from ....codes import Code
from ....engine import Model, Rules
from ....engine.rules import built_in_variants
from ....refusal import Refusal
from ....reports.changes import options_for
from ....reports.plots import save_plot
from ...shared import options
from ...shared.filters import Filters, filter_options
from ...shared.output import command_line, console, print_json, progress_bar
from ...shared.records import no_rounds, records_options, refuse_beside_server
from ...shared.reviewed import Source, source_of, source_options
from ...shared.server_source import ServerSource
from ...views.review import decision_lines, review_text

_NOTHING_THERE: set[Code] = {"no_rounds", "no_such_table"}


@click.command()
@source_options
@filter_options
@options.limit_option("Only the latest N rounds.")
@click.option("--each", is_flag=True, help="List every decision too.")
@options.plot_option()
@options.model_option
@options.ascii_option
@options.json_option
@records_options
def review(
    db: Path,
    player: str | None,
    server: str | None,
    filters: Filters,
    limit: int | None,
    each: bool,
    plot: Path | None,
    model: Model,
    ascii_only: bool,
    as_json: bool,
) -> None:
    """Price your decisions, and tell mistakes from luck.

    \b
    Examples:
      upcard review
      upcard review --since today --variant spanish
      upcard review --player ann --plot bankroll.png
      upcard review --server 192.168.1.5:8021
    """
    if server is not None and model != "exact":
        refuse_beside_server("model")
    source = source_of(db, server, player, model, filters)
    reckoning = _read(source, limit, each)
    if plot and reckoning.rounds:
        save_plot(plot, [reckoning.bankroll()], title=f"{reckoning.player}'s bankroll")
        click.echo(f"Saved the plot as {plot}.", err=True)
    if as_json:
        print_json(reckoning.document())
    elif reckoning.rounds:
        out = console()
        if each:
            for line in (*decision_lines(reckoning, ascii_only=ascii_only), ""):
                out.print(line, soft_wrap=True)
        commands = _next_steps(reckoning, source)
        out.print(review_text(reckoning, commands, out.width, ascii_only=ascii_only), crop=False)


def _read(source: Source, limit: int | None, each: bool) -> Reckoning:
    """An empty history is no error: it is said on stderr."""
    found = Reckoning(each_decision=each)
    try:
        with progress_bar("Reviewing"):
            found.player = source.read(found.add, limit)
    except Refusal as refusal:
        if refusal.code not in _NOTHING_THERE:
            raise
        click.echo(refusal, err=True)
        found.player = source.player or ""
        return found
    if not found.rounds:
        filtered = source.filters != Filters()
        cause = f"{found.player} has no round {'that matches' if filtered else 'to review yet'}."
        click.echo(cause if isinstance(source, ServerSource) else no_rounds(cause), err=True)
    return found


def _next_steps(reckoning: Reckoning, source: Source) -> dict[str, str]:
    """By purpose, the commands that take up the costliest mistake."""
    if not (habits := reckoning.habits()):
        return {}
    variant, latest, where = habits[0].variant, habits[0].rounds[0], source.options()
    commands = {"See one again": ["replay", str(latest), *where]}
    rules = Rules.load(variant) if variant in built_in_variants() else source.rules_of(latest)
    if rules:
        commands["Practise them"] = ["train", *options_for(rules), *where, "--only", "mistakes"]
        commands["Watch them go"] = ["progress", *options_for(rules), *where]
    return {purpose: command_line(words) for purpose, words in commands.items()}
