"""Each connection's life, from the HTTP request to the last frame."""

import asyncio
import random
import re
from dataclasses import replace
from functools import lru_cache
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import OPEN

from ...protocol import Goodbye, encode
from ...refusal import Refusal
from .. import metrics
from ..clock import Clock
from ..config import origin_of
from ..house.house import House
from ..house.sessions import Session
from ..metrics import log
from .pages import Pages, plain
from .pause import COME_BACK, Pause

MAX_UNREAD_BYTES = 512 * 1024


@lru_cache(maxsize=1)
def _framed(text: bytes) -> bytes:
    """Once for a whole table. With no compression, every connection takes the same bytes."""
    return Frame(Opcode.TEXT, text).serialize(mask=False)


class SocketWire:
    def __init__(self, socket: ServerConnection, house: House) -> None:
        self._socket, self._house = socket, house
        self.transport = socket.transport
        self.answered = False
        """Whether its hello has been."""

    def write(self, frame: bytes) -> None:
        if self.transport.is_closing():
            return
        self.answered = True
        # Neither a ping nor a close gets through to a client that has stopped reading.
        if self.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            metrics.SLOW_CLIENTS.inc()
            self.transport.abort()
        elif self._socket.state is OPEN:
            self.transport.write(_framed(frame))

    def hang_up(self) -> None:
        self._house.workers.spawn(self._socket.close())

    def dismiss(self, goodbye: Goodbye) -> None:
        """At once, ahead of any commit: a goodbye tells nothing of a table."""
        self.write(encode([goodbye]))
        self.hang_up()


class Sockets:
    def __init__(self, house: House, clock: Clock, pause: Pause) -> None:
        self._house, self._config, self._clock, self._pause = house, house.config, clock, pause
        self._pages = Pages(house.workers, house.menu.variants, self._config.public_path)
        urls = filter(None, (self._config.public_url, *self._config.origins))
        self._origins = set(map(origin_of, urls))
        self.wires: set[SocketWire] = set()
        self._signing_in: dict[SocketWire, asyncio.Timeout] = {}
        pause.on_begin = self._turn_away_newcomers
        self.closed = 0
        """How many connections have ended."""

    def accept(self, *args: Any, **kwargs: Any) -> ServerConnection:
        """The library's own time limit has to be long, since it also covers making a page."""
        socket = ServerConnection(*args, **kwargs)

        def drop_if_silent() -> None:
            # One that is still shaking hands over TLS has no transport yet.
            if not socket.request and (transport := getattr(socket, "transport", None)):
                transport.abort()

        self._clock.after(self._config.timers.sign_in, drop_if_silent)
        return socket

    async def on_request(self, socket: ServerConnection, request: Request) -> Response | None:
        """None lets a WebSocket through."""
        if request.method not in ("GET", "HEAD"):
            return plain(HTTPStatus.METHOD_NOT_ALLOWED, "Use GET.\n", Allow="GET, HEAD")
        if "websocket" not in ",".join(request.headers.get_all("Upgrade")).lower():
            hops = request.headers.get_all("X-Forwarded-For")
            monitor = self._house.addresses.may_see_metrics(_peer(socket), hops)
            response = await self._pages.respond(request, self._url(socket, request), monitor)
            return replace(response, body=b"") if request.method == "HEAD" else response
        own = {origin_of(f"{scheme}://{_host(request)}") for scheme in ("http", "https")}
        if not set(map(origin_of, request.headers.get_all("Origin"))) <= own | self._origins:
            return plain(HTTPStatus.FORBIDDEN, "Pages from that origin may not connect.\n")
        return None

    async def on_connection(self, socket: ServerConnection) -> None:
        request, addresses = socket.request, self._house.addresses
        assert request
        wire = SocketWire(socket, self._house)
        address = addresses.behind(_peer(socket), request.headers.get_all("X-Forwarded-For"))
        try:
            addresses.connect(address)
        except Refusal as refusal:
            metrics.REFUSALS.labels(refusal.code).inc()
            wire.write(encode([Goodbye(refusal.code, refusal.message)]))
            return
        self.wires.add(wire)
        _stagger_pings(socket)
        metrics.CONNECTIONS.inc()
        try:
            await self._converse(socket, wire, address, self._url(socket, request))
        except ConnectionClosed:
            pass
        except Exception:
            # The library's own log is silenced, so it would go unseen.
            log.exception("A connection failed")
            metrics.FAULTS.labels("connection").inc()
        finally:
            self.wires.remove(wire)
            self.closed += 1
            addresses.disconnect(address)
            metrics.CONNECTIONS.dec()

    async def _converse(
        self, socket: ServerConnection, wire: SocketWire, address: str, url: str
    ) -> None:
        house, seconds = self._house, self._config.timers.sign_in
        late = Goodbye("sign_in_timeout", f"No hello came within {seconds:g} s.", retry=True)
        timer = self._clock.after(seconds, lambda: wire.dismiss(late))
        try:
            hello = await socket.recv(decode=False)
        finally:
            timer.cancel()
        if not (session := await self._sign_in(wire, hello, address, url)):
            await socket.wait_closed()
            return
        try:
            while True:
                frame = await socket.recv(decode=False)
                (self._pause.hold if self._pause.on else house.handle)(session, frame)
                if session.shares.requests.overdrawn or self._pause.on:
                    # Frames already read would otherwise be handled with no turn for anyone else.
                    await asyncio.sleep(0)
        finally:
            house.disconnect(session, cleanly=socket.protocol.close_rcvd is not None)

    async def _sign_in(
        self, wire: SocketWire, hello: bytes, address: str, url: str
    ) -> Session | None:
        if self._pause.on:
            wire.dismiss(COME_BACK)
            return None
        try:
            async with asyncio.timeout(None) as self._signing_in[wire]:
                return await self._house.sign_in(wire, hello, address, url)
        except TimeoutError:
            return None
        finally:
            del self._signing_in[wire]

    def _turn_away_newcomers(self) -> None:
        """A client takes nothing but a welcome or a goodbye for the answer to its hello."""
        for wire in self.wires:
            if not wire.answered:
                wire.dismiss(COME_BACK)
        # Or they would use up a sign-in link, and news, for a connection that has gone.
        for waiting in self._signing_in.values():
            waiting.reschedule(0)

    def _url(self, socket: ServerConnection, request: Request) -> str:
        if self._config.public_url:
            return self._config.public_base
        secure = bool(self._config.tls_certificate)
        if self._house.addresses.is_proxy(_peer(socket)):
            secure = secure or "https" in request.headers.get_all("X-Forwarded-Proto")
        return f"http{'s' * secure}://{_host(request) or 'localhost'}"


def _stagger_pings(socket: ServerConnection) -> None:
    """Or a crowd that came back together after a restart would be pinged together for ever."""
    if usual := socket.ping_interval:
        # The keep-alive task has not started yet, and reads this for its first wait only.
        socket.ping_interval = 1 + usual * random.random()
        asyncio.get_running_loop().call_soon(setattr, socket, "ping_interval", usual)


def _peer(socket: ServerConnection) -> str:
    return (socket.remote_address or ("",))[0]


def _host(request: Request) -> str:
    host = "".join(request.headers.get_all("Host")).lower()
    return host if re.fullmatch(r"[\w.:\[\]-]{1,255}", host, re.ASCII) else ""
