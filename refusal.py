"""Bad input, kept apart from broken invariants."""

from collections.abc import Iterable
from difflib import get_close_matches

from .codes import Code


class Refusal(ValueError):
    """A request that changed nothing: `code` is stable, and the message is for a person."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code: Code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def quote(value: object) -> str:
    """A user's value for a message: short, and with no control character."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:56]}...{text[-1]}"


def suggest(word: str, known: Iterable[str]) -> str:
    """The sentence that follows "unknown ...": the nearest known word, or else all of them."""
    choices = list(known)
    nearest = get_close_matches(word[:60], choices, n=1)
    return f"Did you mean {nearest[0]}?" if nearest else f"Choose from: {', '.join(choices)}."
