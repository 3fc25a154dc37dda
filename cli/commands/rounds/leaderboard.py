import asyncio
from pathlib import Path

import click
from msgspec.structs import replace

from ....clients.connection.address import Address
from ....clients.connection.connection import Connection
from ....coach.board import play_of
from ....protocol import GetLeaderboard, Leader, Leaderboard, Play
from ....refusal import Refusal
from ....reports.times import parse_span
from ....store.database import snapshot
from ....store.names import table_named
from ....store.replies.board import Asked, Ranking
from ...shared.options import db_option, json_option
from ...shared.output import console, print_json, progress_bar, warn
from ...shared.records import open_records, refuse_beside_server
from ...views.board import board_document, board_text

ENDS = 25
"""So many are graded at the top, and at the bottom."""


@click.command()
@click.option("--table", metavar="NAME", help="Only that table's rounds.")
@click.option("--since", metavar="DATE", help="From this day or time on, in local time.")
@click.option("--server", metavar="URL", help="Ask a server that you have played on.")
@json_option
@db_option
def leaderboard(
    table: str | None, since: str | None, server: str | None, as_json: bool, db: Path
) -> None:
    """Show who is up and who is down, and how much of it is luck.

    A date is 2026-03-14, "2026-03-14 20:30", today or yesterday. Bots and top-ups do not count.

    \b
    Examples:
      upcard leaderboard --since today
      upcard leaderboard --table classic --since "2026-03-14 20:30"
    """
    start = None if since is None else parse_span(since)[0]
    if server is None:
        table, leaders = _from_database(db, table, start)
    elif table is not None:
        # Entering the table to ask would put the player's own client out of it.
        cause = "A server shows a table's board only at that table."
        raise Refusal("bad_options", f"{cause} Leave out --table, or use `upcard join`.")
    else:
        refuse_beside_server()
        leaders = asyncio.run(_from_server(server, start))
    if not leaders:
        click.echo("No one is on this board. Bots and banned players do not count.", err=True)
    if as_json:
        print_json(board_document(leaders))
    elif leaders:
        console().print(board_text(leaders, table, start))


def _from_database(
    path: Path, table: str | None, since: int | None
) -> tuple[str | None, list[Leader]]:
    """Also returns the table's name as it is stored."""
    try:
        with open_records(path) as db, snapshot(db):
            table = None if table is None else table_named(db, table)
            ranking = Ranking(db, Asked(since, table))
            leaders = ranking.leaders()
            ends = dict.fromkeys(each.name for each in leaders[:ENDS] + leaders[-ENDS:])
            to_grade = {name: ranking.latest_rounds(name) for name in ends}
    except Refusal as refusal:
        if refusal.code != "no_rounds":
            raise
        return table, []
    with progress_bar("Grading"):
        plays = {name: _play(path, name, rounds) for name, rounds in to_grade.items()}
    return table, [replace(each, play=plays.get(each.name)) for each in leaders]


def _play(path: Path, name: str, rounds: list[int]) -> Play | None:
    """A round that cannot be graded is no reason to keep the results back."""
    try:
        return play_of(path, name, rounds)
    except Refusal as refusal:
        warn(refusal.message)
        return None


async def _from_server(url: str, since: int | None) -> list[Leader]:
    async with Connection(Address.parse(url), register=False) as server:
        page = await server.ask(GetLeaderboard(since=since, ends=ENDS, graded=True), Leaderboard)
        if page.since != since:
            raise Refusal("needs_upgrade", "That server is too old for --since. Leave it out.")
        leaders = {each.name: each for each in page.leaders}
        while page.cursor is not None:
            page = await server.ask(GetLeaderboard(page.cursor, since), Leaderboard)
            leaders = {each.name: each for each in page.leaders} | leaders
    # Play goes on between pages, so their ranks may clash.
    ranked = sorted(leaders.values(), key=lambda each: (-each.winnings, each.rank))
    return [replace(each, rank=rank) for rank, each in enumerate(ranked, 1)]
