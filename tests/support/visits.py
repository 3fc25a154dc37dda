"""The terminal clients' own connection to a live server."""

import asyncio
import contextlib

from live import PATIENCE

from upcard.clients.connection.address import Address
from upcard.clients.connection.connection import Connection
from upcard.clients.visit.visit import Preferences, Visit


@contextlib.asynccontextmanager
async def visiting(server, name="ann", table="t", *, sit=True, guests=tuple, bot=False, **prefers):
    async with Connection(Address.parse(server.url), name, bot=bot) as connection:
        visit = Visit(connection, Preferences(**prefers), guests)
        if table:
            await visit.join(table, sit=sit)
        yield visit


async def hear_until(visit, condition):
    """Returns what was said meanwhile."""
    said, news = [], visit.connection.news
    async with asyncio.timeout(PATIENCE):
        while not (news.empty() and condition()):
            said += (line.plain for line in visit.hear(await news.get()))
    return said


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.005)


def drop_all(server):
    for wire in list(server.sockets.wires):
        wire.transport.abort()
