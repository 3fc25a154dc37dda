"""Requests that make, join, start and follow a tournament."""

from itertools import count

from msgspec.structs import replace

from .... import protocol as p
from ....engine import CHIP
from ....refusal import Refusal
from ...config import TournamentConfig
from ...tables.door import join_code
from ..menu import Menu
from ..sessions import Routes, Session
from .calendar import Calendar
from .hosted import HostedTournament
from .standings import info_of, standings_of

PAGE = 50


class TournamentRequests:
    def __init__(self, calendar: Calendar, menu: Menu) -> None:
        self._calendar, self._menu = calendar, menu
        self.routes: Routes[p.Message | None] = {
            p.GetTournaments: self.get_tournaments,
            p.CreateTournament: self.create,
            p.GetTournament: self.get_tournament,
            p.JoinTournament: self.join,
            p.LeaveTournament: self.leave,
            p.StartTournament: self.start,
        }

    def get_tournaments(self, session: Session, request: p.GetTournaments) -> p.Tournaments:
        """The player's own come first, and then those that are not over."""
        session.check_knows_tournaments()
        name, start = session.name, request.cursor or 0
        known = [each for each in self._calendar.visible_to(session) if not each.state.cancelled]
        known.reverse()
        known.sort(key=lambda each: (bool(each.state.ended), name not in each.state.entrants))
        page = known[start : start + PAGE]
        mine = tuple(each.name for each in page if name in each.state.entrants)
        cursor = start + PAGE if start + PAGE < len(known) else None
        return p.Tournaments(tuple(map(info_of, page)), mine, cursor, re=request.id)

    def create(self, session: Session, asked: p.CreateTournament) -> p.Tournament:
        session.check_knows_tournaments()
        rules = self._menu.choose(session, asked.variant, asked.bots)
        if asked.stack % CHIP or asked.min_bet % CHIP or asked.max_bet % CHIP:
            raise Refusal("bad_limits", "A tournament's stack and limits are whole chips.")
        numbered = (f"{session.name}'s cup {number}".removesuffix(" 1") for number in count(1))
        config = TournamentConfig(
            name=asked.name or next(name for name in numbered if not self._calendar.named(name)),
            rules=rules,
            stack=asked.stack // CHIP,
            min_bet=asked.min_bet // CHIP,
            max_bet=asked.max_bet // CHIP,
            rounds=asked.rounds,
            advance=asked.advance,
            seats=asked.seats,
            bots=asked.bots,
            hints=asked.hints,
            players=asked.players,
            code=join_code() if asked.private else None,
        )
        with session.shares.making_a_table():
            hosted = self._calendar.create(config, session.name)
        hosted.join(session.name)
        return self._follow(session, asked, hosted)

    def get_tournament(self, session: Session, request: p.GetTournament) -> p.Tournament:
        hosted = self._calendar.find(session, request.tournament, request.code)
        return self._follow(session, request, hosted)

    def join(self, session: Session, request: p.JoinTournament) -> p.Tournament:
        hosted = self._calendar.find(session, request.tournament, request.code)
        hosted.join(session.name)
        return self._follow(session, request, hosted)

    def leave(self, session: Session, request: p.LeaveTournament) -> p.Tournament:
        hosted = self._calendar.find(session, request.tournament)
        hosted.withdraw(session.name)
        return self._follow(session, request, hosted)

    def start(self, session: Session, request: p.StartTournament) -> p.Tournament:
        hosted = self._calendar.find(session, request.tournament)
        if not hosted.door.may_host(session.name):
            raise Refusal("not_host", f"Only the host of {hosted.name} can start it.")
        hosted.start()
        return self._follow(session, request, hosted)

    def _follow(
        self, session: Session, request: p.Request, hosted: HostedTournament
    ) -> p.Tournament:
        self._calendar.follow(session, hosted)
        host = hosted.door.may_host(session.name)
        return replace(standings_of(hosted), host=host, re=request.id)
