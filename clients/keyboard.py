"""Lines from stdin, for an event loop."""

import asyncio
import io
import sys
import threading
from contextlib import suppress

_LONGEST = 4096


async def read_line() -> str | None:
    """None at the end of input. Cancelling it loses the line."""
    loop = asyncio.get_running_loop()
    line: asyncio.Future[str | None] = loop.create_future()

    def read() -> None:
        text = _read()
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(lambda: line.done() or line.set_result(text))

    # Not the loop's executor, which would wait at exit for a line that may never come.
    threading.Thread(target=read, daemon=True).start()
    return await line


def _read() -> str | None:
    try:
        # Unbuffered: Python aborts at exit if a thread holds the lock of sys.stdin's buffer.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stdin:
            data = rest = stdin.readline(_LONGEST)
            while len(rest) == _LONGEST and not rest.endswith(b"\n"):
                rest = stdin.readline(_LONGEST)
    except io.UnsupportedOperation:
        return sys.stdin.readline() or None
    except (OSError, ValueError, AttributeError):
        return None
    # PowerShell writes UTF-16, and Notepad a byte order mark.
    data = data.replace(b"\0", b"").removeprefix(b"\xff\xfe").removeprefix(b"\xfe\xff")
    return data.decode("utf-8-sig", "replace") or None
