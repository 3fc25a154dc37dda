from typing import Any

import click

from ....bots.specs import Taker
from ....engine import CHIP, Model, Rules
from ....engine.play.tournament import MAX_ENTRANTS, Format
from ....lab.plan import read_seed
from ....lab.tournaments.run import play_series
from ....lab.tournaments.series import Series, results
from ....refusal import Refusal
from ...shared import options
from ...shared.edges import warn_of_edge
from ...shared.lab import INTERRUPTED, Count, follow, jobs_option
from ...shared.output import console, print_json
from ...views.wins import wins_text

_USUAL = Format()


def _number(flag: str, default: int, metavar: str, help: str) -> Any:
    return click.option(flag, default=default, show_default=True, metavar=metavar, help=help)


@click.command()
@options.bots_option("leader,basic,basic", Taker("A tournament", 2, MAX_ENTRANTS))
@_number("--rounds", _USUAL.rounds, "N", "In each stage.")
@click.option("--repeat", type=Count(), default=1000, help="Tournaments to play.  [default: 1,000]")
@_number("--stack", _USUAL.stack // CHIP, "CHIPS", "What everyone starts each stage with.")
@_number("--min-bet", _USUAL.min_bet // CHIP, "CHIPS", "The smallest bet.")
@_number("--max-bet", _USUAL.max_bet // CHIP, "CHIPS", "The largest bet.")
@click.option("--seats", type=int, metavar="N", help="At a table.  [default: all that it can have]")
@click.option(
    "--advance",
    type=int,
    metavar="N",
    help=f"How many go through from each table.  [default: {_USUAL.advance}, or 1 of 2 seats]",
)
@options.variant_options
@options.model_option
@click.option("--seed", metavar="S", help="The same seed gives the same tournaments.")
@jobs_option(1)
@options.json_option
def tournament(
    variant: str,
    settings: tuple[str, ...],
    bots: tuple[str, ...],
    repeat: int,
    seed: str | None,
    model: Model,
    jobs: int,
    as_json: bool,
    **terms: Any,
) -> int:
    """Play bot-only tournaments, and count each bot's wins.

    Seats are drawn afresh each time. Several tables play down to a final. Nothing is stored.

    \b
    Examples:
      upcard tournament --bots leader,basic,hilo --rounds 20 --repeat 1000 --seed 1
      upcard tournament --bots my_bot.py:MyBot,leader,leader --variant switch --jobs 4
    """
    rules, changed = options.load_game(variant, settings)
    series = Series(rules, _format(rules, **terms), bots, repeat, read_seed(seed), model, changed)
    warn_of_edge(rules, model)
    wins = [0] * len(bots)
    try:
        follow(repeat, play_series(series, wins, jobs), "tournaments")
    except Refusal as refusal:
        if refusal.code != "bot_fault":
            raise
        stopped = f"The run stopped. Tournaments finished: {sum(wins):,}. Seed: {series.seed}."
        raise Refusal(refusal.code, f"{refusal}\n{stopped}") from None
    found = results(series, wins)
    if as_json:
        print_json(found)
    else:
        console().print(wins_text(series, found))
    return 0 if found.complete else INTERRUPTED


def _format(
    rules: Rules, rounds: int, seats: int | None, advance: int | None, **chips: int
) -> Format:
    seats = rules.max_seats if seats is None else seats
    advance = min(_USUAL.advance, seats - 1) if advance is None else advance
    amounts = {name: amount * CHIP for name, amount in chips.items()}
    return Format(rounds=rounds, seats=seats, advance=advance, **amounts)
