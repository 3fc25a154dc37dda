"""The server without its sockets: it signs clients in, and routes each frame that they send."""

from collections.abc import Callable
from typing import Any

import msgspec

from ... import protocol as p
from ...bots.built_in import BUILT_IN
from ...bots.specs import label
from ...engine.play.table import Player
from ...refusal import Refusal
from ...store import accounts
from ...store.accounts import Applicant
from ...store.recorder import Recorder
from .. import metrics
from ..names import clean_name, name_key, reserved_keys
from ..services import Services, log
from ..tables.outbox import Wire
from .limits import Addresses
from .lobby import Lobby
from .queries import Answer, Queries
from .requests import TableRequests
from .sessions import BURST, Session

MAX_QUERIES = 8
"""How many requests of one connection may wait on the solver or the database at once."""

_ID = msgspec.json.Decoder(msgspec.defstruct("Numbered", [("id", p.Number)]))


class House:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.lobby = Lobby(services)
        self.addresses = Addresses(services.config, services.clock)
        self._tables, self._queries = TableRequests(services, self.lobby), Queries(services)
        own_bots = (label(bot) for table in services.config.tables for bot in table.bots)
        self._reserved = reserved_keys([*BUILT_IN, *own_bots])

    async def sign_in(
        self, wire: Wire, frame: str | bytes, address: str, url: str
    ) -> Session | None:
        """Takes a connection's first frame. A refusal also hangs up."""
        # Before the account is read, so that a ban which lands meanwhile ends this session too.
        services, since = self.services, self.services.clock.now()
        try:
            request = p.decode_request(frame)
            who = self._applicant(request)
            player, new = await self._account(who, address)
        except Refusal as refusal:
            services.outbox.send((wire,), p.encode([_refused(refusal, _id_in(frame))]))
            services.outbox.send((wire,), None)
            return None
        player = services.players.setdefault(player.name, player)
        session = Session(services, wire, player, url, since)
        services.sessions[session.name].append(session)
        seats = tuple(sorted(services.seated_at.get(session.name, ())))
        balance = session.player.balance
        session.send(p.Welcome(p.VERSION, session.name, balance, new, seats, re=request.id))
        log.info("%s %s from %s", session.name, "registered" if new else "signed in", address)
        return session

    def disconnect(self, session: Session) -> None:
        session.open = False
        sessions = self.services.sessions
        sessions[session.name].remove(session)
        if not sessions[session.name]:
            del sessions[session.name]
        if session.table:
            session.table.drop(session)

    def handle(self, session: Session, frame: str | bytes) -> None:
        if not session.open:
            return
        metrics.REQUESTS.inc()
        try:
            allowed = session.requests.take(self.services.clock.seconds())
            request = p.decode_request(frame)
            if not allowed:
                raise Refusal("slow_down", "You are sending requests too fast. Wait a moment.")
            self._route(session, request)
        except Exception as error:
            session.send(_refused(error, _id_in(frame)))
            if session.requests.overdrawn > BURST:
                session.dismiss(p.Goodbye("slow_down", "You kept sending requests too fast."))

    def end_revoked_sessions(self, signed_out: dict[str, int]) -> None:
        """The host bans and reissues from another process, by way of the database."""
        for name, at in signed_out.items():
            for session in self.services.sessions.get(name, ()):
                if session.open and session.since <= at:
                    if session.table:
                        session.table.leave(session)
                    session.dismiss(
                        p.Goodbye("signed_out", "The host has signed this account out.")
                    )

    def _route(self, session: Session, request: p.AnyRequest) -> None:
        """A request's handler is the method that is named after its `type`."""
        name = str(request.__struct_config__.tag)
        if isinstance(request, p.Hello):
            raise Refusal("signed_in", f"You are signed in already, as {session.name}.")
        query: Callable[[Session, Any], Answer] | None = getattr(self._queries, name, None)
        if query:
            if session.queries >= MAX_QUERIES:
                raise Refusal("slow_down", "Wait for the answers to your earlier requests.")
            self._await(session, request, query(session, request))
        elif isinstance(request, p.Act) and request.coach and session.queries < MAX_QUERIES:
            self._act_with_coach(session, request)
        else:
            self._reply(session, request, getattr(self._tables, name)(session, request))
        if isinstance(request, p.Act | p.Bet):
            # The table sets the pace of these, as it does of a first hint or seed.
            session.requests.give_back()

    def _reply(self, session: Session, request: p.Request, reply: p.Message | None) -> None:
        if reply:
            session.send(reply)
        elif request.id is not None and not isinstance(request, p.Enter):
            session.send(p.Done(re=request.id))

    def _act_with_coach(self, session: Session, request: p.Act) -> None:
        verdict = self._queries.coach(session, request)
        try:
            self._reply(session, request, self._tables.act(session, request))
        except Refusal:
            verdict.close()
            raise
        self._await(session, None, verdict)

    def _await(self, session: Session, request: p.Request | None, answer: Answer) -> None:
        async def send() -> None:
            try:
                session.send(await answer)
            except Exception as error:
                session.send(_refused(error, request.id if request else None))
            finally:
                session.queries -= 1

        session.queries += 1
        self.services.spawn(send())

    def _applicant(self, hello: p.AnyRequest) -> Applicant:
        if not isinstance(hello, p.Hello):
            raise Refusal("sign_in_first", "The first request must be a hello.")
        if hello.version != p.VERSION:
            message = f"This server speaks protocol {p.VERSION}, not {hello.version}."
            raise Refusal("wrong_version", message)
        name = clean_name(hello.name, p.MAX_NAME)
        return Applicant(name, name_key(name), hello.token, hello.code, hello.bot)

    async def _account(self, who: Applicant, address: str) -> tuple[Player, bool]:
        """The player as the database has it, and whether the account is new."""
        outbox, now = self.services.outbox, self.services.clock.now()
        if player := await outbox.submit(lambda writer: accounts.sign_in(writer.db, who, now)):
            return player, False
        if who.key in self._reserved:
            raise Refusal(
                "name_taken", f"The name {who.name} is kept for the house. Choose another."
            )
        self.addresses.open_account(address)

        def register(writer: Recorder) -> Player:
            # Someone else may have taken the name since the look above.
            return accounts.sign_in(writer.db, who, now) or accounts.register(writer, who, now)

        return await outbox.submit(register), True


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
        numbered: Any = _ID.decode(frame)
    except (ValueError, RecursionError):
        return None
    return numbered.id
