import asyncio
from contextlib import nullcontext

import click

from ....bots.built_in import BUILT_IN
from ....bots.specs import load_bot
from ....clients.bot_client import BotClient, spare_name
from ....clients.connection.connection import Connection
from ....clients.visit.lobby import any_table
from ....clients.visit.visit import Preferences, Visit
from ....protocol import JoinTournament
from ....refusal import Refusal
from ....reports.terminal import needs_ascii
from ....solver.warm_up import compile_kernels
from ...shared.at_table import locate, part, run
from ...shared.options import OWN_BOTS


@click.command()
@click.argument("url")
@click.option("--name", help="Its account.  [default: a spare one, such as bot-123456]")
@click.option("--table", help="Where it sits.  [default: the first free seat that it can afford]")
@click.option("--code", help="A private table's join code.")
@click.option(
    "--strategy",
    default="basic",
    show_default=True,
    help=f"One of {', '.join(BUILT_IN)}, or {OWN_BOTS}.",
)
@click.option("--rounds", type=click.IntRange(min=1), help="Leave after this many.")
def bot(
    url: str,
    name: str | None,
    table: str | None,
    code: str | None,
    strategy: str,
    rounds: int | None,
) -> None:
    """Seat a bot at a server, over the socket like any player.

    Given a tournament's link, it enters and plays to the end.

    It reconnects after a drop, and tops up when it is broke. If it raises, stalls or answers
    illegally, that is reported, and it stands or bets the minimum. A table that is full, or that
    it cannot afford, is an error.

    \b
    Examples:
      upcard bot localhost --rounds 100
      upcard bot 192.168.1.5:8021 --table spanish --strategy my_bot.py:MyBot
      upcard bot "http://192.168.1.5:8021/#tournament=cup" --strategy hilo
    """
    load_bot(strategy)
    address, sign_ins = locate(url)
    if address.tournament and (table or rounds):
        fix = "Leave out --table and --rounds."
        raise Refusal("bad_options", f"A bot plays a tournament to its end. {fix}")

    def report(text: str) -> None:
        click.echo(text, err=True)

    async def arrive(visit: Visit) -> str:
        if address.tournament:
            await asyncio.to_thread(compile_kernels)  # Its first clock will not wait for that.
            request = JoinTournament(address.tournament, code or address.code)
            return (await visit.entries.ask(request)).info.name
        wanted = table or address.table or await any_table(visit.connection, visit.table.means)
        return (await visit.join(wanted, code or address.code, sit=False)).table.name

    async def play(name: str) -> None:
        async with Connection(address, name, sign_ins=sign_ins, bot=True) as connection:
            visit = Visit(connection, Preferences(needs_ascii()))
            report(f"{connection.name} plays {strategy} at {await arrive(visit)}.")
            try:
                await BotClient(visit, strategy, report).run(rounds)
            finally:
                await part(visit)

    with spare_name(sign_ins) if name is None else nullcontext(name) as chosen:
        run(play(chosen))
