"""Process-wide settings for a server with thousands of connections. Only `serve` applies them."""

import asyncio
import contextlib
import gc
import sys
from collections.abc import Callable

from .sockets import Sockets

_LOOK_SECONDS = 30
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
    """A full collection stops every table for as long as it takes to visit every connection.

    So with many, one runs only when more have closed, leaving their cycles, than are open.
    """
    gc.freeze()
    gc.set_threshold(2000, 5, 2**31 - 1)
    collected = 0
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        if sockets.closed - collected > len(sockets.wires) or len(sockets.wires) < _FEW:
            collected = sockets.closed
            gc.collect()
