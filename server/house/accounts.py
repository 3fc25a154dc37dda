"""Signing in and out, and the ways back into an account."""

from functools import cached_property
from typing import NamedTuple

from ... import protocol as p
from ...bots.built_in import BUILT_IN
from ...bots.specs import label
from ...engine.play.table import Player
from ...engine.rules.rules import MAX_SEATS
from ...files.names import clean_name, name_key, name_look
from ...refusal import Refusal
from ...store import accounts
from ...store.accounts import Applicant
from ...store.recorder import Recorder
from ..clock import Clock
from ..config import Config
from ..tables.door import same_code
from ..tables.outbox import Outbox
from .desk import Answer
from .limits import Addresses
from .meters import Meters
from .sessions import Routes, Session, Sessions

SIGN_IN_CODE_SECONDS = 600

_GUESSING = "Too many wrong sign-in links have come from here. Open it again in a few minutes."

_THE_HOUSE = ("dealer", "the dealer", "house", "the house", "you", "upcard")


class Arrival(NamedTuple):
    player: Player
    """As the database has it."""
    new: bool
    news: list[str]


class Accounts:
    def __init__(
        self,
        config: Config,
        outbox: Outbox,
        clock: Clock,
        addresses: Addresses,
        meters: Meters,
        sessions: Sessions,
    ) -> None:
        self._config, self._outbox, self._clock = config, outbox, clock
        self._addresses, self._meters, self._sessions = addresses, meters, sessions
        self.routes: Routes[Answer] = {
            p.GetSignInCode: self.get_sign_in_code,
            p.GetAccount: self.get_account,
            p.SignOut: self.sign_out,
        }

    async def open(self, hello: p.Hello, address: str) -> Arrival:
        who = Applicant(clean_name(hello.name, p.MAX_NAME), hello.token, hello.code, hello.bot)
        if who.code is None:
            return await self._open(who, address, hello.registration)
        # Names that no one has share one count, so that making them up gains nothing.
        account = await self._outbox.submit(lambda writer: accounts.holder(writer.db, who.name))
        guesses = self._meters.sign_in_codes(account or "", address)
        if guesses.take():
            arrival = await self._open(who, address)
            guesses.give_back()
            return arrival
        try:
            # The code is not looked at, but a token of the account still opens it.
            return await self._open(who._replace(code=""), address)
        except Refusal as refusal:
            raise (
                Refusal("bad_code", _GUESSING) if refusal.code == "bad_code" else refusal
            ) from None

    async def _open(self, who: Applicant, address: str, registration: str | None = None) -> Arrival:
        now = self._clock.now()

        def sign_in(writer: Recorder) -> Arrival | None:
            player = accounts.sign_in(writer.db, who, now)
            return player and Arrival(
                player, False, accounts.take_news(writer.db, player.name, now)
            )

        def register(writer: Recorder) -> Arrival:
            # Someone else may have taken the name since the first look.
            return sign_in(writer) or Arrival(accounts.register(writer, who, now), True, [])

        if known := await self._outbox.submit(sign_in):
            return known
        self._check_registration(who.name, registration, address)
        self._check_new(who.name)
        self._addresses.open_account(address)
        return await self._outbox.submit(register)

    async def reserve_hosts(self) -> dict[str, str]:
        """Or whoever came first could take a host's name, and a host's powers with it."""
        now = self._clock.now()

        def reserve(writer: Recorder) -> dict[str, str]:
            codes = (accounts.reserve(writer, name, now) for name in self._config.hosts)
            return dict(filter(None, codes))

        return await self._outbox.submit(reserve) if self._config.hosts else {}

    async def get_sign_in_code(self, session: Session, request: p.GetSignInCode) -> p.Message:
        seconds = 0 if request.lasting else SIGN_IN_CODE_SECONDS
        expires = self._clock.now() + 1000 * seconds if seconds else accounts.NEVER

        def issue(writer: Recorder) -> str:
            # Or a token could outlive its revocation, in the moment before its session ends.
            banned = accounts.signed_out(writer.db).get(session.name, 0) >= session.since
            if banned or not accounts.holds_token(writer.db, session.name, session.token):
                raise Refusal("signed_out", "This device has been signed out.")
            return accounts.issue_code(writer.db, session.name, expires)

        return p.SignInCode(await self._outbox.submit(issue), seconds, re=request.id)

    async def get_account(self, session: Session, request: p.GetAccount) -> p.Message:
        ways = await self._outbox.submit(lambda writer: accounts.ways_in(writer.db, session.name))
        return p.Account(*ways, re=request.id)

    async def sign_out(self, session: Session, request: p.SignOut) -> None:
        name, token = session.name, session.token
        await self._outbox.submit(lambda writer: accounts.revoke(writer.db, name, token))
        if request.id is not None:
            session.send(p.Done(re=request.id))
        for each in self._sessions.get(name, ()):
            if each.token == token:
                each.end(p.Goodbye("signed_out", "You have signed out on this device."))

    def _check_registration(self, name: str, given: str | None, address: str) -> None:
        unknown, wanted = f"There is no player {name} here", self._config.registration_code
        if not self._config.registration_open:
            raise Refusal("registration_closed", f"{unknown}, and the host takes no new ones.")
        if not wanted:
            return
        if not (given and given.strip()):
            advice = "Open an invitation, or ask the host for the code."
            raise Refusal("registration_code", f"{unknown}, and a new one needs a code. {advice}")
        guesses = self._meters.sign_in_codes("(new)", address)
        if not guesses.take():
            raise Refusal("registration_code", "Too many wrong codes. Wait a few minutes.")
        if not same_code(wanted, given):
            raise Refusal("registration_code", "That is not this server's code for new players.")
        guesses.give_back()

    def _check_new(self, name: str) -> None:
        if {name_key(name), name_look(name)} & self._reserved or "dealer" in name.lower().split():
            cause = f"The name {name} could pass for the house or one of its bots."
            raise Refusal("name_taken", f"{cause} Choose another.")

    @cached_property
    def _reserved(self) -> set[str]:
        """What could pass for the table itself, or for a house bot such as `basic#3`."""
        own = map(label, self._config.bots)
        bots = (f"{bot}{seat + 1}" for bot in {*BUILT_IN, *own} for seat in range(MAX_SEATS))
        names = [*_THE_HOUSE, *bots]
        forms = (form for name in names for form in (name, name.title(), name.upper()))
        return {*map(name_key, names), *map(name_look, forms)}
