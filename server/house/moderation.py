"""What the host of a table or a tournament does about a nuisance, or a break for dinner."""

from collections.abc import Iterable

from ... import protocol as p
from ...files.names import name_key
from ...refusal import Refusal, quote
from ..metrics import log
from ..tables.hosted_table import HostedTable
from .sessions import Session, Sessions
from .tournaments.calendar import Calendar
from .tournaments.hosted import HostedTournament

_TOLD = {
    "mute": "The host has muted you at {}.",
    "unmute": "You may chat again at {}.",
    "remove": "The host has removed you from {}. You may finish a hand that is in play.",
    "readmit": "The host has let you back into {}.",
}


class Moderation:
    def __init__(self, calendar: Calendar, sessions: Sessions) -> None:
        self._calendar, self._sessions = calendar, sessions

    def moderate(self, session: Session, request: p.Moderate) -> None:
        place = self._place(session, request.tournament)
        if not place.door.may_host(session.name):
            raise Refusal("not_host", f"Only the host of {place.name} can do that.")
        match request.action:
            case "pause" | "resume":
                place.door.pause(request.action == "pause")
            case "new_code":
                place.door.new_code(place.people())
            case "close" if isinstance(place, HostedTournament):
                place.cancel()
            case "close" if isinstance(place, HostedTable):
                if place.game.table.round:
                    place.announce(p.Notice("moderated", "This table closes after this round."))
                place.door.close()
            case _:
                self._mark(session, request, place)
        log.info("%s at %s: %s", session.name, place.name, request.action)

    def _place(self, session: Session, tournament: str | None) -> HostedTable | HostedTournament:
        if tournament is not None:
            return self._calendar.find(session, tournament)
        contest = session.at_table().game.contest
        return self._calendar.find(session, contest.tournament) if contest else session.at_table()

    def _mark(
        self, session: Session, request: p.Moderate, place: HostedTable | HostedTournament
    ) -> None:
        door, state, action = place.door, place.door.state, request.action
        known = (*place.people(), *state.guests, *state.muted, *state.removed)
        name = _named(request.name or "", known, place.name)
        if name == session.name or door.is_host(name):
            who = "yourself" if name == session.name else "one of the server's hosts"
            raise Refusal("not_host", f"You cannot {action} {who}.")
        if name in place.people() or action == "readmit":
            for each in self._sessions.get(name, ()):
                each.send(p.Notice("moderated", _TOLD[action].format(place.name)))
        names = state.muted if action in ("mute", "unmute") else state.removed
        door.mark(names, name, action in ("mute", "remove"))


def _named(typed: str, names: Iterable[str], place: str) -> str:
    people = [name for name in names if not p.is_house_bot(name)]
    if typed in people:
        return typed
    for name in people:
        if name_key(name) == name_key(typed):
            return name
    raise Refusal("no_such_player", f"There is no player {quote(typed)} at {place}.")
