"""Lines from stdin, for an event loop."""

import asyncio
import io
import sys
import threading
from collections.abc import Callable, Generator
from contextlib import contextmanager, suppress
from importlib.util import find_spec

PROMPT = "> "

_LONGEST = 4096


class Keyboard:
    """Takes lines as the pipe or the terminal's own editing gives them."""

    async def read(self) -> str | None:
        """None at the end of input. Cancelling it loses the line."""
        return await _in_thread(_read)

    def half_typed(self) -> str:
        """What to put back after the prompt, when news has been written over it."""
        return ""


class _Readline(Keyboard):
    """Has arrow keys and earlier lines, and knows what has been typed so far."""

    def __init__(self) -> None:
        import readline

        self._buffer, self._editing = readline.get_line_buffer, False
        # Until then the buffer still holds the line before.
        readline.set_startup_hook(lambda: setattr(self, "_editing", True))

    async def read(self) -> str | None:
        return await _in_thread(self._edit)

    def half_typed(self) -> str:
        return self._buffer() if self._editing else ""

    def _edit(self) -> str | None:
        try:
            # Over the prompt that is on show. The marks say that the return takes up no room.
            return input(f"\001\r\002{PROMPT}")
        except UnicodeDecodeError as error:
            return error.object.decode(errors="replace")
        except (EOFError, OSError):
            return None
        finally:
            self._editing = False


@contextmanager
def best_keyboard(can_edit: bool) -> Generator[Keyboard]:
    """`can_edit` says that stdin and stdout are a terminal that moves its cursor."""
    if sys.platform == "win32" or not (can_edit and find_spec("readline")):
        yield Keyboard()
        return
    import termios

    settings = termios.tcgetattr(sys.stdin)
    try:
        yield _Readline()
    finally:
        # Readline restores them only at the end of a line, and may be in the middle of one.
        with suppress(termios.error):
            termios.tcsetattr(sys.stdin, termios.TCSANOW, settings)


async def _in_thread(get_line: Callable[[], str | None]) -> str | None:
    loop = asyncio.get_running_loop()
    line: asyncio.Future[str | None] = loop.create_future()

    def read() -> None:
        text = get_line()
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
