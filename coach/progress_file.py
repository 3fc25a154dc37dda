"""A learner's progress, in a file of their own."""

from pathlib import Path

import msgspec

from ..files.home import write_atomically
from ..refusal import Refusal
from .progress import Progress

VERSION = 1


class _Versioned(msgspec.Struct):
    version: int


def load_progress(path: Path) -> Progress:
    try:
        text = path.read_text(encoding="utf-8-sig").strip()
        if not text:
            return Progress(VERSION)
        if msgspec.json.decode(text, type=_Versioned).version > VERSION:
            raise Refusal("newer_progress", f"A newer upcard wrote {path}. Upgrade to go on.")
        return msgspec.json.decode(text, type=Progress)
    except FileNotFoundError:
        return Progress(VERSION)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        fix = "Mend it, or delete it to start afresh."
        raise Refusal("bad_progress", f"{path} is damaged ({error}). {fix}") from None


def save_progress(path: Path, progress: Progress) -> None:
    write_atomically(path, msgspec.json.encode(progress))
