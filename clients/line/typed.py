"""Reads a typed line, and has a risky one typed twice."""

import re
import shlex
from collections.abc import Iterable
from typing import TypeAlias

from rich.text import Text

from ...refusal import Refusal, quote
from ..visit.keys import ACTION_KEYS
from ..visit.standings import CLOCK_PLAYS
from ..visit.visit import Visit
from ..visit.wording import IN_A_HAND

Lines: TypeAlias = Iterable[Text]

AN_AMOUNT = re.compile(r"[-+$]?\.?\d")

_FLAGS = ("private", "hints")
_SYNONYMS = {key: str(action) for action, key in ACTION_KEYS.items()} | {
    "swap": "switch",
    "redouble": "double",
    "board": "leaders",
    "tournament": "standings",
    "podium": "standings",
    "kick": "remove",
    "y": "insure",
    "yes": "insure",
    "insurance": "insure",
    "no": "decline",
    "stay": "stand",
    "quad": "quadruple",
    "b": "bet",
    "?": "hint",
    "exit": "quit",
    "q": "quit",
    "top-up": "topup",
    "top": "topup",
    "chat": "say",
    "leaderboard": "leaders",
    "new": "create",
    "list": "tables",
    "lobby": "tables",
    "balance": "look",
    "how": "rules",
    "link": "signin",
    "pass": "sitout",
    "logout": "signout",
}


def split_line(line: str) -> tuple[str, str]:
    """The command under its main name, and the rest."""
    line = re.sub(r"(?i)^\s*(sit(?=[ -]out\s*$)|sign(?=[ -](in|out)\b))[ -]", r"\1", line)
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    word = word.lower()
    return _SYNONYMS.get(word, word), rest.strip()


def is_a_move(line: str) -> bool:
    """Whether it answers a table's question, or asks for a hint on one."""
    word = split_line(line)[0]
    return word in ("", "bet", "hint", *ACTION_KEYS) or bool(AN_AMOUNT.match(word))


def number(text: str, what: str) -> int:
    if not re.fullmatch(r"\d{1,15}", text):
        raise Refusal("bad_command", f"{what} is named by its number, not by {quote(text)}.")
    return int(text)


def name_and_code(text: str) -> tuple[str, str | None]:
    """Of several words, the last is a join code."""
    *name, last = _words(text) or [text]
    return (" ".join(name), last) if name else (last, None)


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:  # An apostrophe in a name.
        return text.split()


def settings(text: str) -> dict[str, str]:
    """Reads `spanish seats=5 private`."""
    typed: dict[str, str] = {}
    for word in _words(text):
        key, equals, value = word.partition("=")
        if equals:
            typed[key.lower()] = value
        else:
            typed |= {key.lower(): "yes"} if key.lower() in _FLAGS else {"variant": word}
    return typed


class Again(Exception):
    """The line has cleared its own way, and waits for the next question."""


class Unconfirmed(Exception):
    """The line was not obeyed. The message says why, and how to insist."""


class Caution:
    """A warning is answered by typing the same again, since `yes` may mean insurance."""

    def __init__(self, visit: Visit, *, typed: bool) -> None:
        self._table, self._entries, self._typed = visit.table, visit.entries, typed
        self._line = self._warned_of = ("", "")
        self._insists = False

    def hear(self, line: str) -> None:
        self._line = split_line(line)
        self._insists, self._warned_of = self._line == self._warned_of, ("", "")

    def warn(self, *warnings: str | None) -> None:
        if any(warnings) and not self._insists:
            self._warned_of, again = self._line, " ".join(self._line).strip()
            raise Unconfirmed(" ".join([*filter(None, warnings), f"To go ahead, {again} again."]))

    def hand(self, seat: int | None = None) -> str | None:
        """The warning for leaving that seat, or all. A script means what it says."""
        table = self._table
        if table.tournament:
            return CLOCK_PLAYS if self._typed and self._entries.my_table and not seat else None
        in_play = table.in_round if seat is None else seat in table.my_seats and table.in_play(seat)
        return IN_A_HAND if self._typed and in_play and table.online else None
