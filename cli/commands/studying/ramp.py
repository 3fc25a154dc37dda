from pathlib import Path

import click
import msgspec

from ....engine import Model
from ....lab.ramps import best_ramp, flat_plan
from ....lab.simulator.run import play_simulated
from ....lab.tally import Tally
from ....reports.changes import game_title
from ....reports.exports.strategy_file import strategy_file
from ....reports.strategies import count_title
from ....strategy.counts import must_count
from ....strategy.files import MAX_UNITS
from ....strategy.indices.index import MAX_COUNT
from ...shared import options
from ...shared.counts import count_option, load_counter
from ...shared.lab import INTERRUPTED, Count, follow, jobs_option
from ...shared.output import console, print_file, print_json, warn
from ...views.ramp import ramp_text, save_ramp_plot, why_it_loses


@click.command()
@count_option
@click.option("--bankroll", required=True, type=Count(), metavar="CHIPS", help="All that you have.")
@click.option(
    "--spread",
    required=True,
    type=click.IntRange(1, MAX_UNITS),
    metavar="S",
    help="The greatest bet, in units. The least is 1.",
)
@click.option(
    "--sit-out-at",
    type=click.IntRange(-MAX_COUNT, MAX_COUNT),
    metavar="N",
    help="Bet nothing at this count or below.",
)
@options.variant_options
@options.model_option
@click.option(
    "--rounds", type=Count(), default=100_000_000, help="To simulate.  [default: 100,000,000]"
)
@jobs_option(None)
@options.plot_option("the bets beside the edge")
@options.format_options("toml")
def ramp(
    count: str,
    bankroll: int,
    spread: int,
    sit_out_at: int | None,
    variant: str,
    settings: tuple[str, ...],
    model: Model,
    rounds: int,
    jobs: int,
    plot: Path | None,
    form: str,
) -> int:
    """Find the bets that grow a bankroll fastest.

    It simulates the count with flat bets, and then chooses the units for each count and the size
    of a unit. The TOML is a strategy file.

    \b
    Examples:
      upcard ramp --bankroll 10,000 --spread 12
      upcard ramp --count zen --bankroll 5000 --spread 8 --sit-out-at -2 --format toml > mine.toml
    """
    (rules, changed), (strategy, chosen) = options.load_game(variant, settings), load_counter(count)
    must_count(chosen, rules)
    tally = Tally(flat_plan(strategy, rules, model, rounds))
    follow(rounds, play_simulated(tally, jobs))
    if tally.rounds < rounds:
        return INTERRUPTED
    sit_out_at = strategy.ramp.sit_out_at if sit_out_at is None else sit_out_at
    advised = best_ramp(tally, spread, sit_out_at, bankroll)
    title = f"{game_title(rules.name, changed)}: 1 to {spread} units by the {count_title(chosen)}"
    file = strategy_file(count, advised.as_ramp, title)
    if form == "json":
        print_json(msgspec.to_builtins(advised) | {"strategy": file})
    elif form == "toml":
        print_file(file)
    else:
        console().print(ramp_text(title, advised, rules.hands_dealt))
    if advised.n0 is None and form != "table":
        warn(why_it_loses(advised))
    if plot:
        save_ramp_plot(plot, title, advised)
        click.echo(f"Saved the plot as {plot}.", err=True)
    return 0
