"""Process-wide settings for a server with thousands of connections. Only `serve` applies them."""

import asyncio
import contextlib
import gc
import sys
from collections.abc import Callable

from .net.sockets import Sockets

_YOUNG_SECONDS = 0.1
_YOUNG_FOR_EACH_FULL = 300
_FEW = 1000


def loop_factory() -> Callable[[], asyncio.AbstractEventLoop] | None:
    if sys.platform == "win32":
        return None
    import uvloop

    return uvloop.new_event_loop


def raise_file_limit() -> None:
    """The usual soft limit of 1,024 open files is a limit of 1,000 players."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


async def pace_garbage_collection(sockets: Sockets) -> None:
    """Every table waits while the collector runs, so it is given little at a time.

    Python starts a young collection when objects outnumber those freed, which on a steady server
    is seldom, and by then takes 200 ms. A full one visits every connection, so with many it runs
    only when more have closed, leaving their cycles, than are open.
    """
    gc.freeze()
    gc.set_threshold(2000, 5, 2**31 - 1)
    collected = 0
    while True:
        for _ in range(_YOUNG_FOR_EACH_FULL):
            await asyncio.sleep(_YOUNG_SECONDS)
            gc.collect(1)
        if sockets.closed - collected > len(sockets.wires) or len(sockets.wires) < _FEW:
            collected = sockets.closed
            gc.collect()
