"""`upcard play`: a table with bots, on a server of your own."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..bots.built_in import BUILT_IN
from ..clients.address import Address
from ..engine.refusal import Refusal
from ..engine.rules import Rules
from ..protocol import Created, CreateTable, Model
from .at_table import attend, person_options, run
from .options import bots_option, db_option, load_rules, model_option, variant_options
from .output import warn

if TYPE_CHECKING:
    from ..clients.connection import Connection
    from ..clients.visit import Counting, Visit
    from ..server.config import TableConfig
    from ..server.server import Server


@click.command()
@bots_option("3")
@person_options
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    metavar="SECONDS",
    help="How long a bot or the dealer takes over a step. 0 is instant.  [default: 0.8]",
)
@variant_options
@model_option
@db_option
def play(
    bots: tuple[str, ...],
    name: str | None,
    plain: bool,
    ascii_only: bool,
    coach: bool,
    counting: "Counting",
    pace: float | None,
    variant: str,
    settings: tuple[str, ...],
    model: Model,
    db: Path,
) -> None:
    """Sit at a table with bots. It is play money, and your balance is kept.

    This starts a server on this machine, or uses the one that is running on the database.

    \b
    Examples:
      upcard play
      upcard play --variant spanish --bots 6 --coach
      upcard play --plain --pace 0 --bots 0
    """
    import asyncio

    from ..clients.connection import Connection
    from ..clients.sign_ins import SignIns
    from ..clients.visit import Preferences, Visit
    from ..reports.narration import needs_ascii
    from ..server.config import TableConfig
    from ..server.server import running_url

    table = TableConfig(rules=load_rules(variant, settings), bots=bots, model=model)
    preferences = Preferences(ascii_only or needs_ascii(), coach, counting)

    def connection_to(url: str) -> Connection:
        return Connection(Address.parse(url), name, sign_ins=SignIns.for_database(db))

    async def as_guest(url: str) -> None:
        async with connection_to(url) as connection:
            visit = Visit(connection, preferences)
            await _join_running(visit, table, pace)
            await attend(visit, plain)

    async def as_host() -> None:
        async with _own_server(db, table, pace) as server, connection_to(server.url) as connection:
            watch = asyncio.create_task(_end_with(server, connection))
            visit = Visit(connection, preferences, server.people)
            await visit.join(table.name)
            await attend(visit, plain)
            watch.cancel()

    url = running_url(db)
    run(as_guest(url) if url else as_host())


def _own_server(db: Path, table: "TableConfig", pace: float | None) -> "Server":
    from ..server.config import Config
    from ..server.server import Server
    from ..solver.compiling import compile_kernels, is_compiled

    config = Config(port=0, pace=Config().pace if pace is None else pace, tables=(table,))
    if table.model == "exact" and not is_compiled():
        compile_kernels()
    return Server(config, db)


async def _end_with(server: "Server", connection: "Connection") -> None:
    try:
        await server.stopped()
    except Refusal as refusal:
        connection.abandon(refusal)


async def _join_running(visit: "Visit", table: "TableConfig", pace: float | None) -> None:
    """Another process deals, so it is asked for a new table like the one that was wanted."""
    from ..clients.lobby import list_variants

    connection, rules = visit.connection, table.rules
    running = f"A server is already running on this database, at {connection.address}"
    fix = "Stop it, add the table to its configuration, or play with --db ANOTHER.db."
    other_rules = Refusal("server_running", f"{running}, and it does not deal these rules. {fix}")
    if not set(table.bots) <= BUILT_IN.keys():
        raise Refusal("server_running", f"{running}, and it seats only built-in bots. {fix}")
    offered = (await list_variants(connection)).variants
    if (rules.name, rules.description) not in [(each.name, each.description) for each in offered]:
        raise other_rules
    request = CreateTable(variant=rules.name, bots=table.bots, model=table.model)
    created = await connection.ask(request, Created)
    entered = await visit.join(created.table.name, sit=False)
    if Rules.from_json(entered.rules) != rules:
        await visit.leave()
        raise other_rules
    if pace not in (None, entered.pace):
        warn(f"{running}, and its pace of {entered.pace:g} s holds.")
    await visit.sit()
