"""The server that `play` sits at: one that is running on the database, or else a new one."""

import asyncio
import os
import zlib
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from ...codes import Code
from ...refusal import Refusal
from ...server.config import Config, TableConfig
from ...server.server import Server
from ...solver.warm_up import compile_kernels, is_compiled
from ...store.database import running_url

_PORTS = range(20_000, 30_000)
"""Below those that systems hand out for outgoing connections."""
_MOST_TRIES = 25
_NO_PORT: set[Code] = {"port_in_use", "cannot_listen"}


def usual_port(db: Path) -> int:
    """The same each time, so that guests find their way back and a browser keeps its sign-in."""
    return _PORTS[zlib.crc32(os.fsencode(db.resolve())) % len(_PORTS)]


@asynccontextmanager
async def server_on(
    db: Path, table: TableConfig, pace: float | None
) -> AsyncGenerator[tuple[str, Server | None]]:
    """Yields its URL, and the server itself unless it is another process's."""
    pace = Config().pace if pace is None else pace
    config = Config(port=usual_port(db), pace=pace, tables=(table,))
    tries = count(1)
    async with AsyncExitStack() as stack:
        server = None
        while not (url := server.url if server else running_url(db)):
            if table.model == "exact" and not is_compiled():
                compile_kernels()
            try:
                server = await stack.enter_async_context(Server(config, db))
            except Refusal as refusal:
                if refusal.code in _NO_PORT and config.port:
                    config = replace(config, port=0)
                elif refusal.code == "database_in_use" and next(tries) < _MOST_TRIES:
                    # One that was started at the same moment is about to say where it listens.
                    await asyncio.sleep(0.1)
                else:
                    raise
        yield url, server
