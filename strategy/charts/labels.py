"""The names that people give to rows, columns and blocks, each read apart from the others."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...engine import Card
from ...solver.unseen import VALUES
from ..points import BLACKJACK
from .chart import AFTER, AFTER_REDOUBLE, FREE

BY_CARDS, POINTS, SURRENDERS = "by cards", "points", "surrender"

_TABLES = {name: name for name in (BY_CARDS, POINTS, SURRENDERS, FREE, *AFTER.values())}
_TABLES[AFTER_REDOUBLE] = AFTER[4]

_NAMES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_WORDS = {
    **{name: str(number) for number, name in enumerate(_NAMES, 2)},
    "ace": "a",
    "jack": "j",
    "queen": "q",
    "king": "k",
}
_KINDS = {
    **dict.fromkeys(("hard", "h"), "hard"),
    **dict.fromkeys(("soft", "s"), "soft"),
    **dict.fromkeys(("pair", "pairs", "p", "split", "splits", "splitting"), "pair"),
}
_FILLER = re.compile(
    r"\b(totals?|hands?|player'?s?|dealer'?s?|your|of|vs?|up ?cards?|cards?|values?|shows|late"
    r"|table|chart|strategy)\b\.?"
)
_CARD = r"(10|11|[1-9atjqk])"
_OR_LESS = r"(?:<=|\u2264) ?(.+)|(.+?) ?(?:-|(?:or|and) (?:less|lower|under|below))"
_OR_MORE = r"(?:>=|\u2265) ?(.+)|(.+?) ?(?:\+|(?:or|and) (?:more|higher|over|above|up))"


class Label(NamedTuple):
    """One hand, or one end of a range. It has either two `cards` or a `number`."""

    kind: str = ""
    """`hard`, `soft` or `pair`, if it says."""
    number: int = 0
    cards: tuple[Card, ...] = ()


class Span(NamedTuple):
    """The hands that a row is for. An end that is None is open."""

    table: str
    first: Label | None
    last: Label | None


@lru_cache(maxsize=1024)
def read_span(text: str) -> Span | None:
    text = " ".join(text[:80].lower().replace("_", " ").split())
    table = next((name for name in _TABLES if text.startswith(name)), "")
    text, table = _words(text.removeprefix(table)), _TABLES.get(table, "")
    if only := _label(text):
        return Span(table, only, only)
    kind, text = _kind(text)
    if (found := re.fullmatch(_OR_LESS, text)) and (end := _label(found[1] or found[2], kind)):
        return Span(table, None, end)
    if (found := re.fullmatch(_OR_MORE, text)) and (end := _label(found[1] or found[2], kind)):
        return Span(table, end, None)
    for between in re.finditer("-|to", text):
        first, last = _label(text[: between.start()], kind), _label(text[between.end() :], kind)
        if first and last:
            return Span(table, first, last._replace(kind=last.kind or first.kind))
    return None


@lru_cache(maxsize=1024)
def read_column(text: str) -> str:
    """The up card, or the dealer's total, that a header's cell names. Empty if it names none."""
    text = _words(text[:80])
    if found := re.fullmatch(r"(hard|soft|h|s) ?(\d\d?)", text):
        return f"{_KINDS[found[1]]} {int(found[2])}"
    if re.fullmatch(r"(10|[tjqk])([ ,/-]*[tjqk])+", text):
        return "10"
    return str(_card(text)) if re.fullmatch(_CARD, text) else ""


def read_heading(text: str) -> str:
    """The kind of hand, or `surrender`, if the text is a block's title and nothing more."""
    words: list[str] = re.findall(r"\w+", _words(re.sub(r"\(.*\)", "", text[:80])))
    kinds = {_KINDS.get(word, word) if word[1:] else "" for word in words}
    return kinds.pop() if len(kinds) == 1 and kinds <= {SURRENDERS, *_KINDS.values()} else ""


def _words(text: str) -> str:
    """In small letters, with cards in figures, and without the words that add nothing."""
    text = re.sub(r"(?<=\d)\.0\b|\b0(?=\d)", "", text.lower().replace("_", " "))
    text = re.sub(r"[\[\]():#]", " ", _FILLER.sub(" ", text))
    text = re.sub(r"\b(aces|sixes)\b", lambda found: found[0][:3] + "s", text)
    text = re.sub(rf"\b({'|'.join(_WORDS)})(?=s?\b)", lambda found: _WORDS[found[0]], text)
    return " ".join(text.split())


def _kind(text: str) -> tuple[str, str]:
    """And the rest of the text."""
    before = re.fullmatch(rf"({'|'.join(sorted(_KINDS, key=len, reverse=True))})[- ]*(.+)", text)
    if before:
        return _KINDS[before[1]], before[2]
    after = re.fullmatch(r"(.+?)[- ]*(hard|soft|pair|h|p|(?<=1[2-9]|2[01])s)", text)
    return (_KINDS[after[2]], after[1]) if after else ("", text)


def _label(text: str, kind: str = "") -> Label | None:
    if text.strip() in (BLACKJACK, "bj"):
        return Label(BLACKJACK, 21)
    own, text = _kind(text.strip())
    kind = own or kind
    if found := re.fullmatch(rf"{_CARD}'?s" + r"|([atjqk])" * (kind == "pair"), text):
        return Label("pair", cards=(_card(found[found.lastindex or 1]),) * 2)
    if re.fullmatch(r"\d\d?", text):
        return Label(kind, int(text))
    if text == "a":
        return Label(kind, cards=VALUES[:1])
    if found := re.fullmatch(r"a ?(1[2-9]|2[01])", text):
        return Label("soft", int(found[1]))
    if not (found := re.fullmatch(rf"{_CARD} ?([-,/|+&;. ]?) ?{_CARD}", text)):
        return Label(kind, cards=VALUES[-1:]) if text in ("t", "j", "q", "k") else None
    first, between, second = found.groups()
    # 5-8 and 8-5 are ranges, as charts have them, and 102 or 10.2 a number.
    if (first + second).isdigit() and first != second and between in ("", ".", "-"):
        return None
    return Label(kind, cards=(_card(first), _card(second)))


def _card(text: str) -> Card:
    return VALUES[0] if text in ("a", "1", "11") else VALUES[int(text) - 1 if text.isdigit() else 9]
