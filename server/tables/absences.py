"""What happened to each player at a table that they may not have seen.

A connection can be dead for some time before the server knows. So everything is noted, and is
forgotten once the player has shown that they were there.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine import RoundEvent, format_chips
from ...engine.events import Acted, RoundStarted
from ...engine.rules.actions import DECLINE
from ...engine.view import is_void
from ...store.batch import net_of
from ..clock import Clock

UNNOTICED_SECONDS = 60
"""More than keep-alive pings take to find that a connection is dead."""

_MAX_NOTES = 12

Note = Sequence[RoundEvent] | str
"""A settled round, which is put into words only if they are needed, or a sentence."""


class Report(NamedTuple):
    text: str
    chips: bool
    """Whether it tells of a round that the player had a stake in."""


class Absences:
    def __init__(self, table: str, clock: Clock) -> None:
        self._table, self._clock = table, clock
        self._notes: dict[str, deque[tuple[float, Note]]] = {}

    def note(self, name: str, what: Note) -> None:
        notes = self._notes.setdefault(name, deque(maxlen=_MAX_NOTES))
        notes.append((self._clock.seconds(), what))

    def seen(self, name: str) -> None:
        self._notes.pop(name, None)

    def cut_off(self, name: str) -> None:
        """A connection has been found dead. It was alive for all but the latest notes."""
        notes, since = self._notes.get(name), self._clock.seconds() - UNNOTICED_SECONDS
        while notes and notes[0][0] < since:
            notes.popleft()

    def report(self, name: str) -> Report | None:
        """Each note is reported once."""
        if not (notes := [note for _, note in self._notes.pop(name, ())]):
            return None
        sentences = (note if isinstance(note, str) else _round(note, name) for note in notes)
        text = f"What you may have missed at {self._table}: {' '.join(dict.fromkeys(sentences))}"
        return Report(text, not all(isinstance(note, str) for note in notes))


def _round(events: Sequence[RoundEvent], name: str) -> str:
    start = events[0]
    assert isinstance(start, RoundStarted)
    if is_void(events):
        return f"Round {start.round} was void, and your stake came back."
    seats = {wager.seat for wager in start.wagers if wager.name == name}
    net = net_of(name, events)
    result = f"{'won' if net > 0 else 'lost'} {format_chips(abs(net))}" if net else "broke even"
    chosen = "".join(dict.fromkeys(_chosen_for(seats, events)))
    return f"In round {start.round} {chosen}{'and ' * bool(chosen)}you {result}."


def _chosen_for(seats: set[int], events: Sequence[RoundEvent]) -> Iterator[str]:
    for event in events:
        if isinstance(event, Acted) and event.seat in seats and event.source == "timer":
            what = "insurance was declined" if event.action is DECLINE else "your hand stood"
            yield f"{what} {'because you had left' if event.left else 'when time ran out'}, "
