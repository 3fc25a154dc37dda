"""The table or the tournament that a player is at, as its host deals with it."""

from typing import Literal, NamedTuple, TypeAlias

from ... import protocol as wire
from ...refusal import Refusal
from .visit import Visit

Measure: TypeAlias = Literal[
    "pause", "resume", "mute", "unmute", "remove", "readmit", "new_code", "close"
]

DONE: dict[Measure, str] = {
    "mute": "is muted",
    "unmute": "may chat again",
    "remove": "is removed",
    "readmit": "may come back",
}
"""To follow a name."""


class Place(NamedTuple):
    name: str
    tournament: bool
    host: bool
    """Whether the player is its host."""
    paused: bool
    others: list[str]
    muted: tuple[str, ...]
    removed: tuple[str, ...]

    @property
    def closing_warning(self) -> str:
        if self.tournament:
            return f"That cancels {self.name} for everyone, and it cannot be taken up again."
        return f"That closes {self.name} for everyone, after any round in play, and ends its link."

    def removal_warning(self, name: str) -> str | None:
        """At a table it can be undone."""
        return f"That withdraws {name} from {self.name} for good." if self.tournament else None

    def request(self, measure: Measure, name: str | None = None) -> wire.Moderate:
        return wire.Moderate(measure, name, self.name if self.tournament else None)


def place_of(visit: Visit) -> Place:
    table, told = visit.table, visit.entries.here
    if not (told or table.entered):
        raise Refusal("not_at_table", "You are in the lobby. Go to a table or a tournament first.")
    state = told or table.room
    players = told.entrants if told else table.seats.values()
    names = [*(each.name for each in players), *table.room.watchers, *state.muted, *state.removed]
    others = [
        name for name in dict.fromkeys(names) if name != table.me and not wire.is_house_bot(name)
    ]
    name = told.info.name if told else table.at_table().table.name
    host = (told or table.at_table()).host
    return Place(name, bool(told), host, state.paused, others, state.muted, state.removed)
