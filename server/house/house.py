"""The server without its sockets: it signs clients in, and routes each frame that they send."""

import json
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection

import msgspec

from ... import protocol as p
from ...refusal import Refusal
from ...store import recovery
from .. import metrics
from ..clock import Clock
from ..config import Config
from ..metrics import log
from ..tables.outbox import Outbox, Wire
from ..tables.shoes import Shuffler
from ..workers import Workers
from .accounts import Accounts
from .bank import AccountBank
from .coaching import Coaching
from .desk import Answer, Desk, pay
from .floor import Floor
from .learning import Learning
from .limits import Addresses
from .lobby.lobby import Lobby
from .lobby.requests import LobbyRequests
from .menu import Menu
from .meters import BURST, Meters
from .moderation import Moderation
from .news import News
from .queries import Queries
from .requests import TableRequests
from .sessions import Routes, Session, Sessions
from .tournaments.calendar import Calendar
from .tournaments.requests import TournamentRequests

MAX_QUERIES = 8
"""How many requests of one connection may wait on the solver or the database at once."""

_SIGNED_OUT = p.Goodbye("signed_out", "The host has signed this account out.")
_CROWDED_OUT = p.Goodbye("too_many_connections", "This account is open in too many other places.")


class House:
    def __init__(
        self,
        config: Config,
        path: Path,
        outbox: Outbox,
        clock: Clock,
        shuffler: Shuffler,
        workers: Workers,
    ) -> None:
        self.config, self.outbox, self.clock, self.workers = config, outbox, clock, workers
        self.sessions: Sessions = {}
        self.bank = AccountBank(outbox, clock, self.sessions)
        news = News(outbox, clock, self.sessions)
        self.floor = Floor(config, outbox, clock, shuffler, workers, news)
        self.menu = Menu(config, self.floor.is_host)
        self.lobby = Lobby(self.floor, self.bank, self.menu)
        self.calendar = Calendar(self.floor, self.sessions)
        self.addresses = Addresses(config, clock)
        self.meters = Meters(config.limits, clock)
        self._routes: Routes[p.Message | None] = (
            TableRequests(config, clock, self.lobby, self.bank).routes
            | LobbyRequests(config, self.lobby, self.calendar, self.menu).routes
            | TournamentRequests(self.calendar, self.menu).routes
            | {p.Moderate: Moderation(self.calendar, self.sessions).moderate}
        )
        desk = Desk(path, workers)
        self._coaching = Coaching(desk, outbox, clock)
        self.accounts = Accounts(config, outbox, clock, self.addresses, self.meters, self.sessions)
        self._waiting_routes = (
            Queries(desk, self.calendar).routes
            | Learning(desk, outbox, clock, self.menu).routes
            | self._coaching.routes
            | self.accounts.routes
        )

    def open(self, db: Connection) -> None:
        """Takes up every table and tournament where the last server left it."""
        self.floor.open(db)
        found = recovery.open_tables(db)
        self.lobby.open(db, (each for each in found if not each.stored.tournament))
        self.calendar.open(db, found)

    def stop(self) -> None:
        self.floor.stop()
        self.calendar.stop()
        for sessions in self.sessions.values():
            for session in sessions:
                session.open = False

    async def sign_in(
        self, wire: Wire, frame: str | bytes, address: str, url: str
    ) -> Session | None:
        """Takes a connection's first frame. A refusal also hangs up."""
        # Before the account is read, so that a ban which lands meanwhile ends this session too.
        since = self.clock.now()
        try:
            hello = _hello(frame)
            stored, new, news = await self.accounts.open(hello, address)
        except Refusal as refusal:
            self.outbox.send((wire,), p.encode([_refused(refusal, _id_in(frame))]))
            self.outbox.send((wire,), None)
            return None
        player, name = self.bank.admit(stored), stored.name
        shares = self.meters.shares(name, address, new=new)
        who = name, hello.token, player, frozenset(hello.features)
        session = Session(self.outbox, wire, *who, url, since, address, shares)
        self.sessions.setdefault(name, []).append(session)
        # Or one account could take all of its address's connections.
        still_open = [each for each in self.sessions[name] if each.open]
        for oldest in still_open[: -self.meters.connections]:
            oldest.dismiss(_CROWDED_OUT)
        seats = [each.name for each in self.lobby.seats_of(name) if session.knows(each.rules)]
        state = player.balance, new, tuple(seats), self.bank.top_up, not self.menu.may_make(name)
        welcome = p.Welcome(p.VERSION, name, *state, self.config.registration_code, re=hello.id)
        session.send(welcome, *(p.Notice("while_away", text) for text in news))
        self.calendar.greet(session)
        log.info("%s %s from %s", name, "registered" if new else "signed in", address)
        return session

    def disconnect(self, session: Session, *, cleanly: bool = False) -> None:
        """A client that closed `cleanly` has had all that it was sent."""
        session.open = False
        self.sessions[session.name].remove(session)
        if not self.sessions[session.name]:
            del self.sessions[session.name]
        self.calendar.forget(session)
        if session.table:
            session.table.drop(session, cleanly=cleanly)

    def handle(self, session: Session, frame: str | bytes) -> None:
        if not session.open:
            return
        metrics.REQUESTS.inc()
        try:
            allowed = session.shares.requests.take()
            request = p.decode_request(frame)
            if not allowed:
                raise Refusal("slow_down", "You are sending requests too fast. Wait a moment.")
            self._route(session, request)
        except Exception as error:
            session.send(_refused(error, _id_in(frame)))
            if session.shares.requests.overdrawn > BURST:
                session.dismiss(p.Goodbye("slow_down", "You kept sending requests too fast."))

    def end_revoked_sessions(self, signed_out: dict[str, int]) -> None:
        """The host bans and reissues from another process, by way of the database."""
        for name, at in signed_out.items():
            for session in self.sessions.get(name, ()):
                if session.since <= at:
                    session.end(_SIGNED_OUT)

    def _route(self, session: Session, request: p.AnyRequest) -> None:
        if isinstance(request, p.Hello):
            raise Refusal("signed_in", f"You are signed in already, as {session.name}.")
        if query := self._waiting_routes.get(type(request)):
            if session.queries >= MAX_QUERIES:
                raise Refusal("slow_down", "Wait for the answers to your earlier requests.")
            free = isinstance(request, p.GetHint) and request.decision > session.hinted
            answer = query(session, request)
            self._await(session, request, answer if free else _in_its_turn(session, answer))
        elif comment := self._coach(session, request):
            self._with_coach(session, request, comment)
        else:
            self._answer(session, request)
        if isinstance(request, (p.Act, p.Bet, p.SitOut)):
            # The table sets the pace of these, as it does of a first hint or seed.
            session.shares.requests.give_back()

    def _answer(self, session: Session, request: p.Request) -> None:
        if reply := self._routes[type(request)](session, request):
            session.send(reply)
        elif request.id is not None and not isinstance(request, p.Enter):
            session.send(p.Done(re=request.id))

    def _coach(self, session: Session, request: p.Request) -> Answer | None:
        """Call it before the request changes the table."""
        if isinstance(request, p.Act) and request.coach and _may_coach(session):
            return self._coaching.on_act(session, request)
        if isinstance(request, p.Bet) and request.method and _may_coach(session):
            return self._coaching.on_bet(session, request, request.method)
        return None

    def _with_coach(self, session: Session, request: p.Request, comment: Answer) -> None:
        try:
            self._answer(session, request)
        except Refusal:
            comment.close()
            raise
        self._await(session, None, comment)

    def _await(self, session: Session, request: p.Request | None, answer: Answer) -> None:
        async def send() -> None:
            try:
                if reply := await answer:
                    session.send(reply)
            except Exception as error:
                session.send(_refused(error, request.id if request else None))
            finally:
                session.queries -= 1

        session.queries += 1
        # A task that is cancelled before it starts would leave `answer` never awaited.
        self.workers.spawn(send()).add_done_callback(lambda _: answer.close())


def _may_coach(session: Session) -> bool:
    return session.queries < MAX_QUERIES and session.at_table().game.hints


async def _in_its_turn(session: Session, answer: Answer) -> p.Message | None:
    with closing(answer):
        return await answer if await pay(session) else None


def _hello(frame: str | bytes) -> p.Hello:
    hello = p.decode_request(frame)
    if not isinstance(hello, p.Hello):
        raise Refusal("sign_in_first", "The first request must be a hello.")
    if hello.version != p.VERSION:
        message = f"This server speaks protocol {p.VERSION}, not {hello.version}."
        raise Refusal("wrong_version", message)
    return hello


def _refused(error: Exception, re: int | None) -> p.Refused:
    if not isinstance(error, Refusal):
        log.error("A request failed", exc_info=error)
        metrics.FAULTS.labels("request").inc()
        error = Refusal("server_fault", "The server failed at that. Its log says why.")
    metrics.REFUSALS.labels(error.code).inc()
    return p.Refused(error.code, error.message, re=re)


def _id_in(frame: str | bytes) -> int | None:
    """Even a request that this version cannot read is owed its reply."""
    try:
        # Unlike msgspec, `json` reads the NaN that a careless client writes.
        return msgspec.convert(json.loads(frame)["id"], p.Number)
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
