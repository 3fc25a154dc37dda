"""Requests that wait on the solver or the database. Neither ever runs on the event loop."""

from msgspec.structs import replace

from ... import protocol as p
from ...coach.board import play_of
from ...coach.grading import round_prices
from ...coach.review import review_page
from ...engine import Model, Rules, Turn
from ...refusal import Refusal
from ...reports.charts.chart import table_chart
from ...reports.charts.parts import cells_of
from ...reports.qr import qr_rows
from ...reports.reasons import reasons
from ...solver.solver import solver_for
from ...store import history
from ...store.replies import board, tournaments
from ...store.replies.history import player_history, retired_shoe
from ...strategy.basic import basic_of
from .desk import Answer, Desk
from .requests import turn_of, with_hints
from .sessions import Routes, Session
from .tournaments.calendar import Calendar


class Queries:
    """Those that are not coroutines look at the table at once, and return the part that waits."""

    def __init__(self, desk: Desk, calendar: Calendar) -> None:
        self._path, self._quick, self._calendar = desk.path, desk.workers.quick, calendar
        self._report, self._read = desk.report, desk.read
        self.routes: Routes[Answer] = {
            p.GetHint: self.get_hint,
            p.GetChart: self.get_chart,
            p.GetShoe: self.get_shoe,
            p.GetLeaderboard: self.get_leaderboard,
            p.GetHistory: self.get_history,
            p.GetReview: self.get_review,
            p.GetRound: self.get_round,
            p.GetQr: self.get_qr,
        }

    def get_hint(self, session: Session, request: p.GetHint) -> Answer:
        config, turn = with_hints(session).config, turn_of(session, request.decision)
        if turn.decision > session.hinted:
            session.hinted = turn.decision
            session.shares.requests.give_back()

        async def answer() -> p.Hint:
            asked = config.rules, config.model, turn, request.cells
            return replace(await self._quick.call(_hint, *asked), re=request.id)

        return answer()

    def get_chart(self, session: Session, request: p.GetChart) -> Answer:
        config = with_hints(session).config

        async def answer() -> p.Message:
            chart = await self._report(session, table_chart, config.rules, config.model)
            return replace(chart, re=request.id)

        return answer()

    def get_shoe(self, session: Session, request: p.GetShoe) -> Answer:
        table = session.at_table().id if request.table is None else request.table

        async def answer() -> p.RevealedShoe:
            if shoe := await self._read(retired_shoe, table, request.shoe):
                return p.RevealedShoe(shoe, re=request.id)
            raise Refusal("not_retired", f"Shoe {request.shoe} of that table has not been retired.")

        return answer()

    async def get_leaderboard(self, session: Session, request: p.GetLeaderboard) -> p.Message:
        at = session.at_table() if request.here else None
        where = (at.name, at.id) if at else (None, None)
        rows = request.cursor, request.ends, session.name, request.graded
        reply = await self._board(session, board.Asked(request.since, *where, *rows))
        return replace(reply, re=request.id)

    async def get_history(self, session: Session, request: p.GetHistory) -> p.Message:
        if request.tournament is not None:
            which = self._calendar.find(session, request.tournament).id
            page = self._read(tournaments.tournament_history, which, session.name, request.cursor)
            return replace(await page, re=request.id)
        page = self._read(player_history, session.name, request.cursor, session.features)
        return replace(await page, re=request.id)

    async def get_review(self, session: Session, request: p.GetReview) -> p.Message:
        asked = self._path, session.name, request.cursor, session.features
        return replace(await self._report(session, review_page, *asked), re=request.id)

    async def get_round(self, session: Session, request: p.GetRound) -> p.Message:
        found = await self._read(history.player_round, session.name, request.round)
        if not found:
            visible = {each.id for each in self._calendar.visible_to(session)}
            found = await self._read(
                tournaments.tournament_round, session.name, request.round, visible
            )
        if not found:
            raise Refusal("no_such_round", f"You played in no settled round {request.round}.")
        rules, events = found.rules, tuple(found.events)
        session.check_knows(rules)
        prices = await self._report(session, round_prices, rules, "exact", events)
        following = await self._read(history.next_round, session.name, found.id)
        record = events, prices, reasons(rules, events), rules.to_json(), following
        return p.RoundRecord(found.id, found.table, rules.name, *record, re=request.id)

    async def get_qr(self, session: Session, request: p.GetQr) -> p.Message:
        return p.Qr(await self._report(session, qr_rows, request.text), re=request.id)

    async def _board(self, session: Session, asked: board.Asked) -> p.Leaderboard:
        found = await self._read(board.quick_board, asked)
        reply, to_grade = found or await self._report(session, board.read_board, self._path, asked)
        # A player at a time, so that others' reports take turns with it.
        plays = {
            name: await self._report(session, play_of, self._path, name, rounds)
            for name, rounds in to_grade.items()
        }
        leaders = tuple(replace(each, play=plays.get(each.name)) for each in reply.leaders)
        return replace(reply, leaders=leaders)


def _hint(rules: Rules, model: Model, turn: Turn, with_cells: bool) -> p.Hint:
    advice = (solver := solver_for(rules, model)).price(turn)
    cells = cells_of(basic_of(solver), turn) if with_cells else ()
    return p.Hint(turn.decision, advice.best, advice.evs, cells)
