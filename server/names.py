"""Names and chat: plain text that cannot pass for someone else's."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from ..protocol import MAX_CHAT
from ..refusal import Refusal, quote

_RESERVED = ("dealer", "house", "you", "upcard")
_ALIKE = str.maketrans("01i", "oll")
_ZERO_WIDTH_JOINER = "\u200d"


def clean_name(text: str, limit: int) -> str:
    name = " ".join(unicodedata.normalize("NFKC", text).split())
    if not 1 <= len(name) <= limit:
        raise Refusal("bad_name", f"A name has 1 to {limit} characters.")
    if not (name[0].isalnum() and all(map(_may_be_in_name, name)) and name_key(name)):
        rule = "It starts with a letter or digit, and may hold those, spaces and _ - . '"
        raise Refusal("bad_name", f"{quote(text)} will not do as a name. {rule}")
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case, accents, punctuation or look-alike letters."""
    letters = (_in_ascii(char) for char in unicodedata.normalize("NFKD", name) if char.isalnum())
    key = "".join(filter(str.isalnum, "".join(letters))).casefold().translate(_ALIKE)
    return key.replace("rn", "m").replace("vv", "w")


def reserved_keys(strategies: Iterable[str]) -> set[str]:
    """What could pass for the table itself, or for a house bot such as `basic#3`."""
    bots = (f"{strategy}{number}" for strategy in strategies for number in range(1, 8))
    return {name_key(name) for name in (*_RESERVED, *bots)}


def clean_chat(text: str) -> str:
    """One line, with a visible mark in place of each control character."""
    line = " ".join(text.split())
    if not 1 <= len(line) <= MAX_CHAT:
        raise Refusal("bad_chat", f"A message has 1 to {MAX_CHAT} characters.")
    return "".join("\ufffd" if _is_control(char) else char for char in line)


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf", "Cs") and char != _ZERO_WIDTH_JOINER


def _may_be_in_name(char: str) -> bool:
    # Fillers are letters, and selectors are marks, that draw nothing.
    invisible = re.search("FILLER|SELECTOR|JOINER|INHERENT", unicodedata.name(char, ""))
    return char in " _-.'" or (unicodedata.category(char)[0] in "LNM" and not invisible)


def _in_ascii(char: str) -> str:
    if char.isascii():
        return char
    # Unicode's table of confusable characters is large, and most names never need it.
    from confusable_homoglyphs import confusables  # pyright: ignore[reportMissingTypeStubs]

    table: Any = confusables.confusables_data
    twins = (twin["c"] for form in (char, char.swapcase()) for twin in table.get(form, ()))
    return next((twin for twin in twins if twin.isascii()), char)
