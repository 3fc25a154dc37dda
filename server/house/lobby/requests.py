"""Requests that find, make, enter and leave a table."""

from msgspec.structs import replace

from .... import protocol as p
from ....bots.built_in import BUILT_IN
from ....engine import CHIP
from ....reports import rules_text
from ....reports.groups import group_of
from ...config import Config, TableConfig
from ...tables.door import Door
from ...tables.hosted_table import HostedTable
from ..menu import Menu
from ..sessions import Routes, Session
from ..tournaments.calendar import Calendar
from .invitations import INVITATION_SECONDS
from .lobby import PAGE, Lobby


class LobbyRequests:
    def __init__(self, config: Config, lobby: Lobby, calendar: Calendar, menu: Menu) -> None:
        self._config, self._lobby, self._calendar, self._menu = config, lobby, calendar, menu
        self.routes: Routes[p.Message | None] = {
            p.GetTables: self.get_tables,
            p.GetVariants: self.get_variants,
            p.CreateTable: self.create_table,
            p.Enter: self.enter,
            p.Leave: self.leave,
        }

    def get_tables(self, session: Session, request: p.GetTables) -> p.Tables:
        tables, cursor = self._lobby.page(session, request.cursor)
        infos = [_info(table, session) for table in tables]
        if not request.cursor:
            infos += (_when_empty(i.config, i.door, session) for i in self._lobby.resting(session))
        return p.Tables(tuple(infos), cursor, re=request.id)

    def get_variants(self, session: Session, request: p.GetVariants) -> p.Variants:
        known, start = [*filter(session.knows, self._menu.variants.values())], request.cursor or 0
        page = (
            p.VariantInfo(r.name, r.description, r.max_seats, group_of(r))
            for r in known[start:][:PAGE]
        )
        cursor = start + PAGE if start + PAGE < len(known) else None
        return p.Variants(tuple(page), tuple(BUILT_IN), cursor, re=request.id)

    def create_table(self, session: Session, request: p.CreateTable) -> p.Created:
        with session.shares.making_a_table():
            table = self._lobby.create(session, request)
        return p.Created(_info(table, session), table.door.code, re=request.id)

    def enter(self, session: Session, request: p.Enter) -> None:
        admit = self._calendar.table if "/" in request.table else self._lobby.admit
        table = admit(session, request.table, request.code)
        rules, contest = table.rules, table.game.contest
        table.check_running()
        if session.table and session.table is not table:
            session.table.leave(session)
        entered = p.Entered(
            re=request.id,
            table=_info(table, session),
            rules=table.game.record.stored.rules_json,
            summary=rules_text.summary(rules),
            how_to_play=rules_text.how_to_play(rules),
            side_bets=() if contest else rules_text.side_bet_infos(rules),
            shoe_size=rules.shoe_size,
            model=table.config.model,
            pace=self._config.pace,
            code=table.door.code if table.door.lets_in(session.name) else None,
            invitation=INVITATION_SECONDS if table.door.maker and not contest else 0,
            host=table.door.may_host(session.name),
            tournament=contest.tournament if contest else None,
            no_hints=not table.game.hints,
        )
        table.enter(session, entered)

    def leave(self, session: Session, request: p.Leave) -> None:
        if session.table:
            session.table.leave(session)


def _info(hosted: HostedTable, session: Session) -> p.TableInfo:
    people = hosted.game.seating.people()
    return replace(
        _when_empty(hosted.config, hosted.door, session),
        name=hosted.name,
        people=len(people),
        bots=len(hosted.game.table.players.keys() - people.keys()),
        mine=session.name in hosted.game.seating.names,
        id=hosted.id,
        resting=False,
    )


def _when_empty(config: TableConfig, door: Door, session: Session) -> p.TableInfo:
    return p.TableInfo(
        name=config.name,
        url=session.url,
        variant=config.rules.name,
        description=config.rules.description,
        seats=config.seats or 0,
        people=0,
        bots=len(config.bots),
        min_bet=config.min_bet * CHIP,
        max_bet=config.max_bet * CHIP,
        private=door.code is not None,
        resting=True,
        hands=config.rules.hands_dealt,
        group=group_of(config.rules),
    )
