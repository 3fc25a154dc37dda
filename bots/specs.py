"""Finds a bot from its spec: a built-in name, or `path.py:Class`.

Loading a file runs it. A server must take nothing but the names in `BUILT_IN` from a client.
"""

import hashlib
import sys
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType

from ..engine.rules import MAX_SEATS
from ..refusal import Refusal, quote, suggest
from .bot import Bot
from .built_in import BUILT_IN
from .faults import BotFault, own_traceback

_LABEL_LENGTH = 14

_sources: dict[Path, bytes] = {}


def parse_bots(text: str) -> tuple[str, ...]:
    """Reads a count of `basic` bots, or specs apart by commas. It loads nothing."""
    text = text.strip()
    if text.lstrip("+-").replace(".", "", 1).isdecimal():
        if text not in map(str, range(MAX_SEATS + 1)):
            raise Refusal("bad_bots", f"A table takes 0 to {MAX_SEATS} bots, not {quote(text)}.")
        return ("basic",) * int(text)
    specs = tuple(_plain(spec) for spec in text.split(",") if spec.strip())
    if not specs:
        raise Refusal("bad_bots", "Give the bots as a count, such as 3, or as names: basic,hilo.")
    if len(specs) > MAX_SEATS:
        raise Refusal("bad_bots", f"A table takes up to {MAX_SEATS} bots, not {len(specs)}.")
    return specs


def label(spec: str) -> str:
    """A built-in's name, or the class's, short enough for a seat."""
    return _plain(spec).rpartition(":")[2][:_LABEL_LENGTH]


def check_spec(spec: str) -> None:
    bot_class(spec, read_again=True)


def bot_class(spec: str, *, read_again: bool = False) -> type[Bot]:
    """A file stays as it was last checked, so that editing it does not upset a run."""
    spec = _plain(spec)
    if spec in BUILT_IN:
        return BUILT_IN[spec]
    file, _, name = (spec, "", "") if spec.lower().endswith(".py") else spec.rpartition(":")
    if not file:
        hint = f"{suggest(spec, BUILT_IN)} For your own, write my_bot.py:MyBot."
        raise Refusal("unknown_bot", f"There is no bot {quote(spec)}. {hint}")
    names = vars(_module(file, read_again))
    bots = {
        key: value
        for key, value in names.items()
        if isinstance(value, type) and issubclass(value, Bot) and value is not Bot
    }
    if name in bots:
        return bots[name]
    if name in names or not bots:
        what = f"class {quote(name)}" if name else "class"
        raise Refusal("unknown_bot", f"{quote(file)} has no {what} that extends upcard.Bot.")
    if not name:
        raise Refusal("unknown_bot", f"Name the class too, as in {file}:{next(iter(bots))}.")
    raise Refusal("unknown_bot", f"{quote(file)} has no bot {quote(name)}. {suggest(name, bots)}")


def _plain(spec: str) -> str:
    spec = spec.strip()
    return spec.lower() if spec.lower() in BUILT_IN else spec


def _module(file: str, read_again: bool) -> ModuleType:
    try:
        path = Path(file).expanduser().resolve()
        if read_again or path not in _sources:
            _sources[path] = path.read_bytes()
    except (OSError, ValueError, RuntimeError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Refusal("unknown_bot", f"Cannot read the bot file {quote(file)}: {cause}.") from None
    try:
        return _run(path, _sources[path])
    except (Exception, SystemExit) as error:
        raise BotFault(f"file {file}", "failed to load", trace=own_traceback(error)) from None


@cache
def _run(path: Path, source: bytes) -> ModuleType:
    """Once for each text of a file, under a name that hides no other module."""
    module = ModuleType(f"upcard_bot_{hashlib.sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    # So that it can import the files beside it, as a script can.
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    utf16 = source.startswith((b"\xff\xfe", b"\xfe\xff"))
    code = compile(source.decode("utf-16") if utf16 else source, path, "exec", dont_inherit=True)
    with redirect_stdout(sys.stderr):
        exec(code, vars(module))
    return module
