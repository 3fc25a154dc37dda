"""Finds a bot from its spec: a built-in name, a chart or strategy file, or `path.py:Class(1, b=2)`.

A server must take nothing but the names in `BUILT_IN` from a client.
"""

import hashlib
import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple, TypeAlias

from ..engine.rules import MAX_SEATS
from ..refusal import Refusal, quote, suggest
from ..strategy.files import load_strategy, names_a_strategy_file
from ..strategy.strategy import Strategy
from .arguments import check_arguments, is_unfinished, read_arguments, without_arguments
from .bot import Bot
from .built_in import BUILT_IN
from .faults import BotFault, own_traceback
from .tabled import tabled

Spec: TypeAlias = str | Strategy | type[Bot] | Bot

_LABEL_LENGTH = 14

_modules: dict[Path, ModuleType] = {}
"""A file stays as it was first run, so that editing it does not upset a run."""


class Taker(NamedTuple):
    """What the bots are for, and how many it takes."""

    what: str
    least: int
    most: int


TABLE = Taker("A table", 0, MAX_SEATS)


def parse_bots(text: str, taker: Taker = TABLE) -> tuple[str, ...]:
    """Reads a count of `basic` bots, or specs apart by commas. It loads nothing."""
    text, (what, least, most) = text.strip(), taker
    if text.lstrip("+-").replace(".", "", 1).isdecimal():
        if text not in map(str, range(least, most + 1)):
            raise Refusal("bad_bots", f"{what} takes {least} to {most} bots, not {quote(text)}.")
        return ("basic",) * int(text)
    specs = tuple(_plain(spec) for spec in _entries(text) if spec.strip())
    if not specs:
        raise Refusal("bad_bots", "Give the bots as a count, such as 3, or as names: basic,hilo.")
    if len(specs) > most:
        raise Refusal("bad_bots", f"{what} takes up to {most} bots, not {len(specs)}.")
    return specs


def _entries(text: str) -> Iterator[str]:
    """A comma does not end one inside its arguments, or in the name of a file that is there."""
    pieces = text.split(",")
    while pieces:
        joined = (",".join(pieces[:count]) for count in range(2, min(len(pieces), 9) + 1))
        entry = pieces[0] if _is_whole(pieces[0]) else next(filter(_is_file, joined), pieces[0])
        del pieces[: entry.count(",") + 1]
        while pieces and is_unfinished(entry):
            entry += f",{pieces.pop(0)}"
        yield entry


def _is_whole(spec: str) -> bool:
    return _plain(spec) in ("", *BUILT_IN) or _is_file(spec)


def _is_file(spec: str) -> bool:
    spec = without_arguments(spec).strip()
    with suppress(OSError, RuntimeError):
        return any(Path(name).expanduser().is_file() for name in (spec, spec.rpartition(":")[0]))
    return False


def label(spec: Spec) -> str:
    """A built-in's name, or the file's or the class's, short enough for a seat."""
    if not isinstance(spec, str | Strategy):
        return bot_class(spec).__name__[:_LABEL_LENGTH]
    if isinstance(spec, Strategy) or names_a_strategy_file(spec):
        name = spec.name if isinstance(spec, Strategy) else Path(spec.strip()).stem
        return re.sub(r"[^\w.+-]+", "-", name)[:_LABEL_LENGTH]
    return _plain(without_arguments(spec)).rpartition(":")[2][:_LABEL_LENGTH]


def check_spec(spec: str) -> None:
    """Refuses what it can without running a file."""
    if names_a_strategy_file(spec):
        load_strategy(spec)
    elif _plain(spec) not in BUILT_IN:
        _source(_file_and_class(spec)[0])
        read_arguments(spec)


def load_bot(spec: str) -> None:
    """For a runner, which could not send the class back."""
    bot_class(spec)


def bot_class(spec: Spec) -> type[Bot]:
    """Runs a bot's file, once in a process, so call it only where the bot plays."""
    if isinstance(spec, Strategy):
        return tabled(spec)
    if not isinstance(spec, str):
        return type(spec) if isinstance(spec, Bot) else spec
    if _plain(spec) in BUILT_IN:
        return BUILT_IN[_plain(spec)]
    if names_a_strategy_file(spec):
        return _strategy_bot(Path(spec.strip()).expanduser().absolute())
    file, name = _file_and_class(spec)
    names = vars(_module(file))
    bots = {
        key: value
        for key, value in names.items()
        if isinstance(value, type) and issubclass(value, Bot) and value is not Bot
    }
    if name in bots:
        check_arguments(bots[name], spec)
        return bots[name]
    if name in names or not bots:
        what = f"class {quote(name)}" if name else "class"
        raise Refusal("unknown_bot", f"{quote(file)} has no {what} that extends upcard.Bot.")
    if not name:
        raise Refusal("unknown_bot", f"Name the class too, as in {file}:{next(iter(bots))}.")
    raise Refusal("unknown_bot", f"{quote(file)} has no bot {quote(name)}. {suggest(name, bots)}")


@cache
def _strategy_bot(path: Path) -> type[Bot]:
    return tabled(load_strategy(str(path)))


def _plain(spec: str) -> str:
    spec = spec.strip()
    return spec.lower() if spec.lower() in BUILT_IN else spec


def _file_and_class(spec: str) -> tuple[str, str]:
    spec = _plain(without_arguments(spec))
    file, _, name = (spec, "", "") if spec.lower().endswith(".py") else spec.rpartition(":")
    if not file and re.fullmatch(r"[^(]+\([^/\\]*", spec):
        cause = f"{quote(spec)} has arguments, which only a class of your own takes"
        raise Refusal("unknown_bot", f"{cause}. Write 'my_bot.py:MyBot(stand_on=15)'.")
    if not file:
        hint = (
            f"{suggest(spec, BUILT_IN)} For your own, write mine.csv, mine.toml or my_bot.py:MyBot."
        )
        raise Refusal("unknown_bot", f"There is no bot {quote(spec)}. {hint}")
    return file, name


def _source(file: str) -> tuple[Path, bytes]:
    try:
        path = Path(file).expanduser().resolve()
        return path, b"" if path in _modules else path.read_bytes()
    except (OSError, ValueError, RuntimeError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Refusal("unknown_bot", f"Cannot read the bot file {quote(file)}: {cause}.") from None


def _module(file: str) -> ModuleType:
    path, source = _source(file)
    if path not in _modules:
        try:
            _modules[path] = _run(path, source)
        except (Exception, SystemExit) as error:
            raise BotFault(f"file {file}", "failed to load", trace=own_traceback(error)) from None
    return _modules[path]


def _run(path: Path, source: bytes) -> ModuleType:
    """Under a name that hides no other module."""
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
