"""A table as people use one: five of them beside two bots, with hints and a changing seat."""

import asyncio
import itertools
import secrets
import time

from upcard import protocol as p
from upcard.engine import events as ev

from .players import Room, Socket

PEOPLE = 5
BOTS = 2

_guests = itertools.count()


class Evening(Room):
    """The person in the last seat is sent each frame last, and reads it for all."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.requests: dict[int, p.Request] = {}
        """By seat, what the table waits for."""
        self.hints: list[float] = []
        self._seated: set[int] = set()
        self._betting = self._sent = 0
        self._hinted = 2 if number % 2 else 0
        """The seat that asks before each play: one person in ten."""
        self._asked_at = 0.0

    async def connect(self, port: int) -> None:
        self._port = port
        for seat in range(1, PEOPLE + 1):
            self.sockets.append(await self._arrive(seat))

    async def change_a_player(self) -> bool:
        """If the first seat has yet to bet, its player leaves, and a new one signs up and sits."""
        if self._sent == 1 or type(self.requests.get(1)) is not p.Bet:
            return False
        del self.requests[1]
        self._seated.remove(1)
        leaving, gone = self.sockets[0], asyncio.get_running_loop().create_future()
        leaving.on_frame = lambda frame: b'"done"' in frame and gone.set_result(None)
        leaving.send(p.encode(p.Leave(id=1)))
        await asyncio.shield(gone)
        leaving.transport.close()
        self.sockets[0] = await self._arrive(1)
        self._seated.add(1)
        if self._betting:
            self.requests[1] = p.Bet(self._betting, 1, 100)
            self.act()
        return True

    def schedule(self, due: float) -> None:
        self.due.append(due)
        self.act()

    def act(self) -> None:
        """A wait for a bot, or for a newcomer, counts against the server."""
        if self.due and self.requests and not self._sent:
            self._sent = seat = next(iter(self.requests))
            self.sockets[seat - 1].send(p.encode(self.requests.pop(seat)))

    async def _arrive(self, seat: int) -> Socket:
        loop = asyncio.get_running_loop()
        _, socket = await loop.create_connection(lambda: Socket("/ws"), "127.0.0.1", self._port)
        await socket.opened
        seated = loop.create_future()

        def on_frame(frame: bytes) -> None:
            assert b'"refused"' not in frame, frame
            if seat == PEOPLE:
                self._read(frame)
            if b'"done"' in frame:
                seated.set_result(None)
            elif b'"hint"' in frame:
                self.hints.append(time.monotonic() - self._asked_at)

        socket.on_frame = on_frame
        socket.send(p.encode(p.Hello(p.VERSION, f"guest{next(_guests)}", secrets.token_hex(16))))
        socket.send(p.encode(p.Enter(f"t{self.number}")))
        socket.send(p.encode(p.Sit(seat, id=1)))
        if seat != 1 or not self.sockets:
            self._seated.add(seat)
        await asyncio.shield(seated)
        return socket

    def _read(self, frame: bytes) -> None:
        for event in p.decode_frame(frame):
            if type(event) in (ev.Acted, ev.BetPlaced) and event.seat == self._sent:
                self._sent, self.actions = 0, self.actions + 1
                self.latencies.append(time.monotonic() - self.due.popleft())
            elif type(event) is ev.Turn and event.seat <= PEOPLE:
                self._take_turn(event)
            elif type(event) is ev.BettingOpened:
                self._betting = event.decision
                self.requests = {n: p.Bet(event.decision, n, 100) for n in sorted(self._seated)}
            elif type(event) is ev.RoundStarted:
                self._betting = 0
        self.act()

    def _take_turn(self, turn: ev.Turn) -> None:
        action = "hit" if turn.total < 15 and not turn.insurance else turn.actions[0]
        self.requests[turn.seat] = p.Act(turn.decision, action)
        if turn.seat == self._hinted:
            self._asked_at = time.monotonic()
            self.sockets[turn.seat - 1].send(p.encode(p.GetHint(turn.decision)))
