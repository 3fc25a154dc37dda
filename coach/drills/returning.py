"""Which missed hand a drill comes back to."""

from collections.abc import Callable, Sequence

from ..progress import Lessons

_NAMED = 4


class Returning:
    def __init__(self, lessons: Lessons, can_ask: Callable[[str], object], *, only: bool) -> None:
        """With `only`, the drill has nothing else to ask, so it waits for none to be due."""
        self._lessons, self._can_ask, self._only, self._last = lessons, can_ask, only, ""
        # Whatever was last answered wrongly is due again when a new sitting starts.
        for miss in lessons.missed.values():
            miss.due = miss.due if miss.right_since else 0

    def next(self) -> str:
        names, missed = self._lessons.due(), self._lessons.missed
        if self._only:
            names += sorted(missed, key=lambda name: missed[name].due)
            names.sort(key=lambda name: name == self._last)
        self._last = next(filter(self._can_ask, names), "")
        return self._last


def some_of(hands: Sequence[str], named: int) -> str:
    return "; ".join(hands[:named]) + f" and {len(hands) - named} more" * (len(hands) > named)


def to_practise(lessons: Lessons) -> str:
    missed = some_of(list(reversed(lessons.missed)), _NAMED)
    left = f"To practise: {missed}." if lessons.missed else "No missed hand is left."
    return f"So far: {lessons.score}. {left}" if lessons.score.asked else left
