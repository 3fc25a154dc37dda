"""Tables of seven players, cheap enough that the server is what runs out of CPU first."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Callable

from upcard import protocol as p
from upcard.engine import events as ev

SEATS = 7
TEXT, PING, PONG = 1, 9, 10


class Socket(asyncio.Protocol):
    """Just enough of a WebSocket client."""

    def __init__(self, path: str) -> None:
        self.path, self.buffer, self.lost = path, b"", False
        self.opened = asyncio.get_running_loop().create_future()
        self.on_frame: Callable[[bytes], None] | None = None

    def connection_made(self, transport) -> None:
        self.transport = transport
        transport.write(
            f"GET {self.path} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )

    def connection_lost(self, error) -> None:
        self.lost = True

    def send(self, payload: bytes, opcode: int = TEXT) -> None:
        # Short payloads only, under a mask of zeros.
        self.transport.write(bytes((0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0)) + payload)

    def data_received(self, data: bytes) -> None:
        data = self.buffer + data
        if not self.opened.done():
            _, blank, data = data.partition(b"\r\n\r\n")
            assert blank
            self.opened.set_result(None)
        while len(data) >= 2:
            start, size = (4, int.from_bytes(data[2:4])) if data[1] == 126 else (2, data[1])
            if len(data) < start + size:
                break
            if data[0] & 15 == PING:
                self.send(data[start : start + size], PONG)
            elif self.on_frame and data[0] & 15 == TEXT:
                self.on_frame(data[start : start + size])
            data = data[start + size :]
        self.buffer = data


class Room:
    """Seven sockets on the bare server. The last to join is the last to be sent each frame."""

    def __init__(self, number: int) -> None:
        self.number, self.sockets = number, []
        self.actions = self.bytes = 0
        self.due: deque[float] = deque()
        """When each action still unanswered was scheduled for."""
        self.latencies: list[float] = []
        self.flat_out = False

    async def connect(self, port: int) -> None:
        loop = asyncio.get_running_loop()
        for _ in range(SEATS):
            _, socket = await loop.create_connection(
                lambda: Socket(f"/{self.number}"), "127.0.0.1", port
            )
            await socket.opened
            self.sockets.append(socket)
            await self.sit(socket)
        self.sockets[-1].on_frame = self.answered

    def schedule(self, due: float) -> None:
        self.due.append(due)
        if len(self.due) == 1:
            self.act()

    def answered(self, frame: bytes) -> None:
        self.read(frame)
        self.actions, self.bytes = self.actions + 1, self.bytes + len(frame)
        self.latencies.append(time.monotonic() - self.due.popleft())
        if self.flat_out:
            self.due.append(time.monotonic())
        if self.due:
            self.act()

    async def sit(self, socket: Socket) -> None:
        pass

    def read(self, frame: bytes) -> None:
        pass

    def act(self) -> None:
        self.sockets[self.actions % SEATS].send(b'{"type":"act","decision":1001,"action":"hit"}')


class Table(Room):
    """Seven players at one of upcard's tables. An action is a bet, a play or an insurance call."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.requests: deque[tuple[int, p.Request]] = deque()

    async def sit(self, socket: Socket) -> None:
        seat, seated = len(self.sockets), asyncio.get_running_loop().create_future()

        def on_frame(frame: bytes) -> None:
            assert b'"refused"' not in frame, frame
            if b'"done"' in frame:
                seated.set_result(None)
            elif b'"entered"' in frame and seat == SEATS:
                self.read(frame, seeding=False)

        socket.on_frame = on_frame
        socket.send(p.encode(p.Hello(p.VERSION, f"p{self.number}s{seat}", secrets.token_hex(16))))
        socket.send(p.encode(p.Enter(f"t{self.number}")))
        socket.send(p.encode(p.Sit(seat, id=1)))
        await seated
        socket.on_frame = None

    def read(self, frame: bytes, *, seeding: bool = True) -> None:
        for event in p.decode_frame(frame):
            if type(event) is ev.Turn:
                action = "hit" if event.total < 15 and not event.insurance else event.actions[0]
                self.requests.append((event.seat, p.Act(event.decision, action)))
            elif type(event) is ev.BettingOpened:
                self.requests += ((n, p.Bet(event.decision, n, 100)) for n in range(1, SEATS + 1))
            elif type(event) is ev.ShoeCommitted and seeding:
                for socket in self.sockets:
                    socket.send(p.encode(p.Seed(event.shoe, secrets.token_hex(16))))

    def act(self) -> None:
        seat, request = self.requests.popleft()
        self.sockets[seat - 1].send(p.encode(request))
