"""Finding a table or a tournament."""

from collections.abc import Iterable
from typing import TypeVar

from ... import protocol as wire
from ...engine import Amount, format_chips
from ...refusal import Refusal
from ...reports.groups import GROUPS
from ..connection.connection import Connection
from .bets import least_stake

Game = TypeVar("Game", wire.TableInfo, wire.VariantInfo)

REFRESH_SECONDS = 5

_MOST_TABLES = 500


async def list_tables(connection: Connection) -> list[wire.TableInfo]:
    """As many as a person could read through. The rest can be joined by name."""
    page = await connection.ask(wire.GetTables(), wire.Tables)
    tables = list(page.tables)
    while page.cursor is not None and len(tables) < _MOST_TABLES:
        page = await connection.ask(wire.GetTables(page.cursor), wire.Tables)
        tables += page.tables
    return [table for group in by_group(tables).values() for table in group]


async def list_tournaments(connection: Connection) -> wire.Tournaments:
    """The first page, which starts with the player's own. An older server has none."""
    try:
        return await connection.ask(wire.GetTournaments(), wire.Tournaments)
    except Refusal as refusal:
        if refusal.code != "bad_frame":
            raise
        return wire.Tournaments(())


async def list_variants(connection: Connection) -> wire.Variants:
    page = await connection.ask(wire.GetVariants(), wire.Variants)
    variants = page.variants
    while page.cursor is not None:
        page = await connection.ask(wire.GetVariants(page.cursor), wire.Variants)
        variants += page.variants
    return wire.Variants(variants, page.bots)


async def any_table(connection: Connection, means: Amount) -> str:
    """One where the account has a seat already, or else the first with room, within its means."""
    tables = await list_tables(connection)
    open_ones = [t for t in tables if t.mine or not (is_full(t) or t.private or t.resting)]
    if not open_ones:
        raise Refusal("table_full", "No table here has a free seat.")
    if not (affordable := [table for table in open_ones if least_stake(table) <= means]):
        why = f"Every table with a free seat has a minimum of over {format_chips(means)} chips."
        raise Refusal("cannot_afford", why)
    return max(affordable, key=lambda table: table.mine).name


def is_full(table: wire.TableInfo) -> bool:
    return table.people >= table.seats


def table_marks(table: wire.TableInfo) -> list[str]:
    """The most telling first."""
    marks = {"your seat": table.mine, "full": is_full(table), "private": table.private}
    return [mark for mark, holds in (marks | {"resting": table.resting}).items() if holds]


def tournament_mark(info: wire.TournamentInfo, offered: wire.Tournaments) -> str:
    if info.status == "finished":
        return "finished"
    if info.name in offered.mine:
        return "entered"
    return "open" if info.status == "waiting" else "in play"


def by_group(games: Iterable[Game]) -> dict[str, list[Game]]:
    """The usual game first. An older server's are all in one group, with no title."""
    groups: dict[str, list[Game]] = {title: [] for title in GROUPS}
    for game in games:
        groups.setdefault(game.group, []).append(game)
    return {title: members for title, members in groups.items() if members}
