import sys
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import Any

import click
import msgspec

from ....lab.headless.run import play_headless
from ....lab.headless.saving import Archive, open_archive
from ....lab.outlook import Purse
from ....lab.score import score
from ....lab.tally import Tally
from ....refusal import Refusal
from ...shared.lab import INTERRUPTED, follow, jobs_option, lab_options, make_plan, present
from ...shared.options import json_option, load_game
from ...shared.output import command_line

MAX_TABLES = 1000


@click.command()
@lab_options(rounds=10_000)
@click.option(
    "--tables",
    type=click.IntRange(1, MAX_TABLES),
    default=1,
    metavar="T",
    help="Play the rounds at each of so many tables, and score them together.",
)
@jobs_option(1)
@click.option(
    "--in-process", is_flag=True, help="Run the bots in this process, so that breakpoint() works."
)
@click.option("--no-save", is_flag=True, help="Store nothing, which is faster.")
@click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Store the rounds here.  [default: a new file in runs/, in your data folder]",
)
@json_option
def headless(
    variant: str,
    settings: tuple[str, ...],
    jobs: int,
    in_process: bool,
    no_save: bool,
    db: Path | None,
    purse: Purse,
    plot: Path | None,
    as_json: bool,
    **choices: Any,
) -> int:
    """Score bots on the real engine, and store their rounds.

    \b
    Examples:
      upcard headless --rounds 10000 --bots basic,hilo,mimic --seed 1
      upcard headless --rounds 100000 --bots my_bot.py:MyBot --against basic --no-save
      upcard headless --bots 'my_bot.py:MyBot(stand_on=15)' --in-process
    """
    if in_process and jobs > 1:
        raise Refusal("bad_options", "--in-process plays on one core. Leave out --jobs.")
    rules, changed = load_game(variant, settings)
    tally = Tally(make_plan(rules, changed=changed, **choices))
    with nullcontext() if no_save else open_archive(tally.plan, db) as archive:
        steps = play_headless(tally, jobs, archive, in_process=in_process)
        try:
            # A bar would draw over a debugger's prompt, and a bot's prints would spoil the JSON.
            with redirect_stdout(sys.stderr) if as_json else nullcontext():
                follow(tally.plan.rounds * tally.plan.tables, steps, bar=not in_process)
        except Refusal as refusal:
            if tally.traits.keys() != {*tally.plan.scored}:
                raise  # A file did not load, so the run never began.
            raise Refusal(refusal.code, f"{refusal}\n{_after_fault(tally, archive, db)}") from None
        finally:
            result = score(tally, purse)
            if archive:
                archive.finish(result)
    replay = _replay_command(archive.path, named=bool(db)) if archive and result.rounds else None
    stored = {"db": str(archive.path) if archive and replay else None, "replay": replay}
    present(tally, result, plot, msgspec.to_builtins(result) | stored if as_json else None)
    if replay:
        click.echo(
            f"\nTo replay the last round (or give any round's number):\n  {replay}", err=as_json
        )
    return 0 if result.complete else INTERRUPTED


def _after_fault(tally: Tally, archive: Archive | None, db: Path | None) -> str:
    text = f"The run stopped. Rounds finished: {tally.rounds:,}. Seed: {tally.plan.seed}."
    if archive and tally.rounds:
        text += f"\nTo replay the last of them: {_replay_command(archive.path, named=bool(db))}"
    return text


def _replay_command(path: Path, *, named: bool) -> str:
    return command_line(
        ["replay", "last", *(("--db", str(path)) if named else ("--run", path.stem))]
    )
