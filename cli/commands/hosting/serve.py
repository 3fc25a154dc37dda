import asyncio
import contextlib
import logging
import signal
from pathlib import Path
from typing import Any

import click
from msgspec.structs import asdict

from ....engine import Model
from ....refusal import Refusal
from ....reports.layout import counted
from ....reports.odds import empty_file_warnings, side_bet_warnings
from ....server import tuning
from ....server.config import EXAMPLE, Config, TableConfig, default_tables, load_config
from ....server.server import Server, check_setup
from ....server.tuning import pace_garbage_collection
from ....solver.warm_up import compile_kernels, is_compiled
from ...shared import options
from ...shared.edges import warn_of_edges_later
from ...shared.output import warn
from ...views.serving import announce


@click.command()
@click.option("--lan", is_flag=True, help="Listen on every address, and print a link for friends.")
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=int, help="The port, or 0 for any that is free.  [default: 8021]")
@click.option("--pace", type=float, help="Seconds that a bot or the dealer takes.  [default: 0.8]")
@click.option("--config", "file", type=click.Path(path_type=Path), help="A configuration file.")
@click.option("--example-config", is_flag=True, help="Print a commented configuration, and exit.")
@click.option("--check", is_flag=True, help="Say what is wrong with the configuration, and exit.")
@options.variant_options
@options.bots_option("2")
@options.model_option
@options.db_option
def serve(
    lan: bool,
    host: str | None,
    port: int | None,
    pace: float | None,
    file: Path | None,
    example_config: bool,
    check: bool,
    variant: str,
    settings: tuple[str, ...],
    bots: tuple[str, ...],
    model: Model,
    db: Path,
) -> None:
    """Run the server, for terminals and browsers.

    It opens one table for each built-in variant, unless --variant or --set asks for just one, or
    the configuration lists its own.

    \b
    Examples:
      upcard serve --lan
      upcard serve --variant spanish --bots hilo,basic
      upcard serve --config server.toml
      upcard serve --config server.toml --check
    """
    if example_config:
        click.echo(EXAMPLE.read_text(encoding="utf-8"), nl=False)
        return
    config = load_config(file) if file else Config()
    for rules in {place.rules for place in (*config.tables, *config.tournaments)}:
        for warning in (*empty_file_warnings(rules), *side_bet_warnings(rules)):
            warn(warning)
    if tables := config.tables:
        if any(map(options.is_given, ("variant", "settings", "bots", "model"))):
            unused = "--variant, --set, --bots and --model"
            raise Refusal("bad_setting", f"{file} lists the tables, so {unused} do not apply.")
    elif options.is_given("variant") or settings:
        tables = (TableConfig(rules=options.load_rules(variant, settings), bots=bots, model=model),)
    else:
        tables = default_tables(bots, model)
    flags: dict[str, Any] = {"host": host or ("0.0.0.0" if lan else None), "port": port}
    flags |= {"pace": pace, "tables": tables}
    config = Config(**asdict(config) | {k: v for k, v in flags.items() if v is not None})
    if config.database and not options.is_given("db"):
        db = Path(config.database)
    if check:
        asyncio.run(check_setup(config, db))
        opens = counted(len(tables), "table"), counted(len(config.tournaments), "tournament")
        click.echo(f"Nothing is wrong. It would open {' and '.join(opens)}, and play on {db}.")
        return

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    tuning.raise_file_limit()
    with asyncio.Runner(loop_factory=tuning.loop_factory()) as runner:
        runner.run(_serve(config, db))


async def _serve(config: Config, db: Path) -> None:
    async with Server(config, db) as server:
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            # Windows has no such handlers, and there Ctrl-C cancels this task instead.
            with contextlib.suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        announce(server)
        warn_of_edges_later(server)
        if not is_compiled():
            # Now, so that it is not the first player who waits.
            server.house.workers.spawn(server.house.workers.quick.call(compile_kernels))
        waits = (stop.wait(), server.stopped(), pace_garbage_collection(server.sockets))
        tasks = [asyncio.create_task(wait) for wait in waits]
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        done.pop().result()
