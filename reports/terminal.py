"""What a terminal can show, and what it must not be sent."""

import locale
import sys

from rich.text import Text


def needs_ascii() -> bool:
    """Whether stdout cannot show the suits."""
    try:
        "♠●█".encode(getattr(sys.stdout, "encoding", None) or "utf-8")
        # Python writes UTF-8 under the C locale too, whatever the terminal reads.
        if sys.platform != "win32" and sys.stdout.isatty():
            "♠●█".encode(locale.getencoding())
    except (UnicodeError, LookupError):
        return True
    return False


def printable(text: Text, ascii_only: bool = False) -> Text:
    """With `?` for each character that a terminal would obey, or could not show."""
    safe = text.copy()
    safe.plain = "".join(
        char if char.isprintable() and (char.isascii() or not ascii_only) else "?"
        for char in text.plain
    )
    return safe
