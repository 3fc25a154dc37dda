from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import msgspec

from ....lab.outlook import Purse
from ....lab.plan import read_seed
from ....lab.score import Score, score
from ....lab.simulator.run import play_simulated
from ....lab.tally import Tally
from ....refusal import Refusal
from ...shared import lab
from ...shared.options import format_options, is_given
from ...shared.output import console, print_file, print_json
from ...shared.vary import load_mixes, vary_option
from ...views.varied import Mix, scores_csv, scores_text


@click.command()
@lab.lab_options(rounds=10_000_000)
@vary_option
@lab.jobs_option(None)
@click.option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
@format_options("csv")
def simulate(
    variant: str,
    settings: tuple[str, ...],
    vary: tuple[str, ...],
    seed: str | None,
    jobs: int,
    cluster: str | None,
    purse: Purse,
    plot: Path | None,
    form: str,
    **choices: Any,
) -> int:
    """Score bots over very many rounds, in the compiled simulator.

    It plays any chart or strategy file and most built-in bots, and stores nothing. For a bot in
    Python, use headless.

    \b
    Examples:
      upcard simulate --rounds 500,000,000
      upcard simulate --rounds 1e8 --bots zen --against hilo --plot zen.png
      upcard simulate --rounds 1e8 --bots hilo --vary penetration=0.5,0.75,0.85
    """
    if plot and (vary or form == "csv"):
        raise Refusal("bad_options", "--plot draws one run, so leave out --vary and --format csv.")
    if cluster is not None and is_given("jobs"):
        raise Refusal("bad_options", "A cluster uses all of its cores, so leave out --jobs.")
    mixes, seed = load_mixes(variant, settings, vary), read_seed(seed)
    plans = [lab.make_plan(mix.rules, seed, changed=mix.changed, **choices) for mix in mixes]
    rows: list[tuple[Mix, Score]] = []
    for mix, plan in zip(mixes, plans, strict=True):
        tally = Tally(plan)
        doing = f"Game {len(rows) + 1} of {len(mixes)}" if vary else "Playing"
        lab.follow(plan.rounds, play_simulated(tally, jobs, cluster), doing=doing)
        rows.append((mix, result := score(tally, purse)))
        if not (vary or form == "csv"):
            lab.present(tally, result, plot, result if form == "json" else None)
        if not result.complete:
            break
    if vary or form == "csv":
        _print_rows(rows, form)
    return 0 if rows[-1][1].complete else lab.INTERRUPTED


def _print_rows(rows: Sequence[tuple[Mix, Score]], form: str) -> None:
    if form == "json":
        print_json([msgspec.to_builtins(result) | {"vary": mix.varied} for mix, result in rows])
    elif rows[0][1].rounds and form == "csv":
        print_file(scores_csv(rows))
    elif rows[0][1].rounds:
        console().print(scores_text(rows))
