"""The connection that every client shares: it signs in, pairs replies with their requests, gives
seeds, checks shoes, and after a drop finds its way back to the same table."""

import asyncio
import random
import time
from contextlib import suppress
from itertools import count
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from ... import protocol as wire
from ...codes import Code
from ...refusal import Refusal, quote
from .address import Address
from .dialing import check_sendable, dial
from .news import Closed, Deadline, Dropped, News, Reconnected
from .shoe_watches import ShoeWatches
from .sign_ins import SignIns, login_name
from .signing_in import revoke_spares, sign_in

R = TypeVar("R", bound=wire.Reply)

_NOT_REPEATABLE = (
    *(wire.Sit, wire.Say, wire.CreateTable, wire.Vacate, wire.TopUp, wire.SignOut),
    *(wire.CreateTournament, wire.StartTournament, wire.Moderate),
)
_ALREADY_DONE: set[Code] = {"stale_decision", "already_bet"}
_FINAL: set[Code] = {"name_taken", "banned", "wrong_version"}
_TOO_OLD = "This server is of an older release, which cannot do that. Its host can upgrade it."


class _Asked(Struct):
    request: wire.Request
    reply: asyncio.Future[wire.Reply]
    sends: int = 0


class Connection:
    """Use with `async with`. All that arrives is put in `news`, in order and a frame at a time.

    With no `name` it takes the link's, or else the one last used at this server. It tries to
    reconnect for `patience` seconds.
    """

    def __init__(
        self,
        address: Address,
        name: str | None = None,
        *,
        sign_ins: SignIns | None = None,
        bot: bool = False,
        register: bool = True,
        patience: float = 60,
    ) -> None:
        self.address = address
        self._sign_ins = sign_ins or SignIns(address.key)
        if name is None or address.signin:
            name = address.name or name or self._sign_ins.last_name() or login_name()
        self.name = name
        self.news = asyncio.Queue[News]()
        self.patience = patience
        self.signed_out = False
        self._bot = bot
        self._register = register
        self._link: ClientConnection | None = None
        self._ids = count(1)
        self._asked: dict[int, _Asked] = {}
        self._at: wire.Enter | None = None
        self._reentry: int | None = None
        self._goodbye: wire.Goodbye | None = None
        self._failure: Refusal | None = None

    async def __aenter__(self) -> Self:
        address, name, sign_ins = self.address, self.name, self._sign_ins
        if not (self._register or address.signin or sign_ins.knows(name)):
            cause = f"There is no saved sign-in for {quote(name)} at {address}"
            raise Refusal("no_sign_in", f"{cause}. Play there first, or use a sign-in link.")
        self._link, frame, self._hello = await sign_in(address, name, sign_ins, bot=self._bot)
        assert isinstance(frame[0], wire.Welcome)
        self.welcome, self.name = frame[0], frame[0].name
        self.shoes = ShoeWatches(self.name)
        self._take(frame)
        self._task = asyncio.create_task(self._run())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        with suppress(asyncio.CancelledError):
            await self._task
        if self._link:
            await self._link.close()

    @property
    def online(self) -> bool:
        return self._link is not None

    def abandon(self, refusal: Refusal) -> None:
        """For one who knows that the server will not be back."""
        self._failure = refusal
        self._task.cancel()

    async def ask(self, request: wire.Request, expect: type[R] = wire.Done) -> R:
        """Waits out a drop, and the server's rate limit. Raises the server's refusal."""
        check_sendable(request)
        while True:
            if self._failure:
                raise self._failure
            reply = await (await self._post(request)).reply
            if isinstance(reply, expect):
                return reply
            if not isinstance(reply, wire.Refused):
                raise Refusal("bad_reply", "The server's answer made no sense. Upgrade upcard.")
            if reply.code == "bad_frame":
                raise Refusal(reply.code, _TOO_OLD)
            if reply.code != "slow_down" or isinstance(request, wire.Say):
                raise Refusal(reply.code, reply.message)
            await asyncio.sleep(0.25)

    async def sign_out(self) -> None:
        """The server then ends the connection."""
        await self.ask(wire.GetAccount(), wire.Account)  # An older server refuses here, unharmed.
        await revoke_spares(self.address, self._hello, self._sign_ins)
        await self.ask(wire.SignOut())

    async def check_left_shoes(self) -> None:
        """Asks for the last shoes of the tables that the client has left."""
        for request in self.shoes.unrevealed():
            with suppress(Refusal):
                await self.ask(request, wire.RevealedShoe)

    async def _post(self, request: wire.Request) -> _Asked:
        number = next(self._ids)
        asked = _Asked(replace(request, id=number), asyncio.get_running_loop().create_future())
        self._asked[number] = asked
        await self._send(asked)
        return asked

    async def _send(self, asked: _Asked) -> None:
        if self._link:
            asked.sends += 1
            with suppress(ConnectionClosed):
                await self._link.send(wire.encode(asked.request), text=True)

    async def _run(self) -> None:
        try:
            while True:
                await self._listen()
                await self._reconnect()
        except Refusal as refusal:
            self._failure = refusal
        finally:
            failure = self._failure or Refusal("closed", "The connection is closed.")
            self._failure = failure
            self.news.put_nowait(Closed(failure))
            for number in list(self._asked):
                self._answer(wire.Refused(failure.code, failure.message, re=number))

    async def _listen(self) -> None:
        assert self._link
        try:
            async for frame in self._link:
                self._take(wire.decode_frame(frame))
                for request in self.shoes.due():
                    await self._post(request)
        except ConnectionClosed:
            pass
        except ValueError:
            raise Refusal("bad_frame", "The server sent something that is not a frame.") from None
        self._link = None

    def _take(self, frame: list[wire.Message]) -> None:
        for message in frame:
            if isinstance(message, wire.Goodbye):
                self._goodbye = message
            elif isinstance(message, wire.Left):
                self._at = None
            elif isinstance(message, wire.Clock):
                left = message.seconds
                self.news.put_nowait(Deadline(None if left is None else time.monotonic() + left))
            if not isinstance(message, wire.Reply) or self._answer(message):
                self.news.put_nowait(message)
            if checked := self.shoes.see(message):
                self.news.put_nowait(checked)

    def _answer(self, reply: wire.Reply) -> bool:
        """Hands a reply to whoever asked. Returns whether it is news for the table too."""
        asked = self._asked.pop(reply.re or 0, None)
        if not asked:
            return True
        request = asked.request
        match request, reply:
            case wire.Enter(), wire.Entered():
                self._at = wire.Enter(reply.table.name, reply.code or request.code)
            case wire.Enter(), wire.Refused() if request.id == self._reentry:
                self._take([wire.Left(reply.code, reply.message)])
            case wire.Leave(), wire.Done():
                self._take([wire.Left("left", "You are back in the lobby.")])
            case wire.SignOut(), wire.Done():
                self.signed_out = True
                self._sign_ins.signed_out(self.name, self._hello.token)
            case _, wire.Refused() if asked.sends > 1 and reply.code in _ALREADY_DONE:
                if isinstance(request, wire.Bet | wire.SitOut | wire.Act):
                    reply = wire.Done()
            case _:
                pass
        if not self._failure and (checked := self.shoes.answered(request, reply)):
            self.news.put_nowait(checked)
        if not asked.reply.done():
            asked.reply.set_result(reply)
        return isinstance(reply, wire.Entered | wire.Tournament | wire.Checked)

    async def _reconnect(self) -> None:
        goodbye, self._goodbye = self._goodbye, None
        if goodbye and not goodbye.retry:
            raise Refusal(goodbye.code, goodbye.message)
        self.news.put_nowait(Dropped(goodbye.message if goodbye else "The connection was lost."))
        self._asked.pop(self._reentry or 0, None)
        for number, asked in list(self._asked.items()):
            if isinstance(asked.request, _NOT_REPEATABLE):
                doubt = "The connection was lost just then, so that may not have happened."
                self._answer(wire.Refused("dropped", doubt, re=number))
        self._link, frame = await self._redial()
        unanswered = list(self._asked.values())
        self.news.put_nowait(Reconnected())
        self._take(frame)
        if self._at:
            self._reentry = (await self._post(self._at)).request.id
        for asked in unanswered:
            await self._send(asked)

    async def _redial(self) -> tuple[ClientConnection, list[wire.Message]]:
        since, pause = time.monotonic(), 0.05
        while True:
            # The jitter spreads out the clients of a server that has just come back.
            await asyncio.sleep(pause * random.uniform(0.5, 1))
            try:
                return await dial(self.address, self._hello)
            except Refusal as refusal:
                if refusal.code in _FINAL:
                    raise
            if time.monotonic() - since >= self.patience:
                cause = f"The server at {self.address} has gone"
                raise Refusal("no_server", f"{cause}. Your chips are safe: join again later.")
            pause = min(2 * pause, 2)
