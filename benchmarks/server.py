"""The server under load on loopback, with storage on. Linux only; give it two idle cores.

python benchmarks/server.py [cost] [crowd] [idle]
"""

import asyncio
import contextlib
import gc
import itertools
import os
import random
import re
import sys
import tempfile
import time
from pathlib import Path

import uvloop
from load.evening import BOTS, PEOPLE, Evening
from load.players import Room, Table

from upcard.server.tuning import raise_file_limit

BUSY_TABLES = 200
CROWD_TABLES, CROWD_SECONDS = 2000, 120
SECONDS_BETWEEN_ACTIONS = 2.8
"""At each table, which makes 714 a second in all."""
CHANGES_A_SECOND = 10
KEEPALIVE_SECONDS = 20

CONFIG = """
port = 0
pace = 0
timers = { bet = 3600, insurance = 3600, turn = 3600 }
limits = { connections_per_address = 20000, new_accounts_per_hour = 20000 }
"""


class Running:
    def __init__(self, pid: int, port: int) -> None:
        self.proc, self.port = Path(f"/proc/{pid}"), port
        self.rooms: list[Room] = []

    def cpu(self) -> float:
        user, system = (self.proc / "stat").read_text().split()[13:15]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        return int(re.search(r"VmHWM:\s+(\d+)", (self.proc / "status").read_text())[1]) / 1024

    def actions(self) -> int:
        return sum(room.actions for room in self.rooms)

    async def add(self, kind: type[Room], count: int) -> list[Room]:
        new = [kind(len(self.rooms) + number) for number in range(count)]
        self.rooms += new
        for start in range(0, count, 50):
            await asyncio.gather(*(room.connect(self.port) for room in new[start : start + 50]))
        return new


@contextlib.asynccontextmanager
async def running(*command: str):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.DEVNULL}
    process = await asyncio.create_subprocess_exec(sys.executable, *command, **pipes)
    server = None
    try:
        port = re.search(rb":(\d+)$", (await process.stdout.readline()).strip())[1]
        async with asyncio.timeout(600):
            yield (server := Running(process.pid, int(port)))
    finally:
        for room in server.rooms if server else ():
            for socket in room.sockets:
                socket.transport.abort()
        process.terminate()
        await process.communicate()


@contextlib.asynccontextmanager
async def upcard(tables: int, bots: int = 0):
    # Not /tmp, which may be memory: a commit has to reach a disk.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        config = Path(folder, "server.toml")
        each = (f'[[tables]]\nname = "t{n}"\nbots = {bots}\n' for n in range(tables))
        config.write_text(CONFIG + "".join(each))
        flags = ("--config", str(config), "--db", f"{folder}/load.db")
        async with running("-m", "upcard", "serve", *flags) as server:
            yield server


async def saturate(server: Running, kind: type[Room]) -> float:
    for room in await server.add(kind, BUSY_TABLES):
        room.flat_out = True
        room.schedule(time.monotonic())
    await asyncio.sleep(2)
    cpu, actions = server.cpu(), server.actions()
    await asyncio.sleep(10)
    cpu, actions = server.cpu() - cpu, server.actions() - actions
    print(
        f"{1e6 * cpu / actions:.0f} us an action, {actions / 10:,.0f} a second, {cpu / 10:.0%} busy"
    )
    return cpu / actions


async def keep_pace(rooms: list[Room], interval: float, seconds: float) -> None:
    """One action a table every `interval`, spread evenly, whether or not the server keeps up."""
    start, step = time.monotonic(), interval / len(rooms)
    for number in range(round(seconds / step)):
        due = start + number * step
        while (wait := due - time.monotonic()) > 0:
            await asyncio.sleep(max(wait, 0.001))
        rooms[number % len(rooms)].schedule(due)


async def cost() -> None:
    async with upcard(BUSY_TABLES) as server:
        print("upcard: ", end="")
        ours = await saturate(server, Table)
        frame_bytes = sum(room.bytes for room in server.rooms) // server.actions()
    bare_server = str(Path(__file__).parent / "load" / "bare_server.py")
    async with running(bare_server, str(frame_bytes)) as server:
        print(f"bare, with frames of {frame_bytes} bytes: ", end="")
        bare = await saturate(server, Room)
    print(f"CPU for an action: {ours / bare:.2f} times the bare server's")


async def come_and_go(rooms: list[Evening], changes: list[bool]) -> None:
    for room in itertools.cycle(random.Random(1).sample(rooms, len(rooms))):
        if await room.change_a_player():
            changes.append(True)
            await asyncio.sleep(1 / CHANGES_A_SECOND)
        await asyncio.sleep(0)


def spread(seconds: list[float]) -> str:
    waits = sorted(1000 * each for each in seconds)
    median, p99 = waits[len(waits) // 2], waits[len(waits) * 99 // 100]
    return f"median {median:.1f} ms, p99 {p99:.1f} ms, worst {waits[-1]:.0f} ms"


async def crowd() -> None:
    async with upcard(CROWD_TABLES, BOTS) as server:
        rooms, changes = await server.add(Evening, CROWD_TABLES), []
        # The bots' process starts, and every table's bots sit down.
        await asyncio.sleep(10)
        cpu, churn = server.cpu(), asyncio.create_task(come_and_go(rooms, changes))
        await keep_pace(rooms, SECONDS_BETWEEN_ACTIONS, CROWD_SECONDS)
        busy = (server.cpu() - cpu) / CROWD_SECONDS
        await asyncio.sleep(1)
        churn.cancel()
        waits = [seconds for room in rooms for seconds in room.latencies]
        hints = [seconds for room in rooms for seconds in room.hints]
        print(f"{PEOPLE * len(rooms):,} players, of whom {len(changes):,} changed; {busy:.0%} busy")
        print(f"{len(waits):,} actions: {spread(waits)}\n{len(hints):,} hints: {spread(hints)}")
        dropped = sum(socket.lost for room in rooms for socket in room.sockets)
        unanswered = sum(len(room.due) for room in rooms)
        print(f"{server.peak_megabytes():.0f} MB; {dropped} dropped, {unanswered} unanswered")


async def idle() -> None:
    async def cpu_for_an_action() -> float:
        # A whole period of keep-alives is measured alone, and taken off.
        start = server.cpu()
        await asyncio.sleep(KEEPALIVE_SECONDS)
        resting, actions = server.cpu(), server.actions()
        await keep_pace(active, 0.15, KEEPALIVE_SECONDS)
        return (server.cpu() - 2 * resting + start) / (server.actions() - actions)

    costs = []
    for tables in (100, 1100):
        async with upcard(tables) as server:
            active = (await server.add(Table, tables))[:100]
            await asyncio.sleep(KEEPALIVE_SECONDS)
            costs.append(await cpu_for_an_action())
    few, many = (1e6 * seconds for seconds in costs)
    print(
        f"100 tables: {few:.0f} us an action; with 1,000 more, full and idle: {many:.0f} us, "
        f"{many / few - 1:+.0%}"
    )


if __name__ == "__main__":
    raise_file_limit()
    # A pause in the generator would be counted against the server.
    gc.disable()
    for part in sys.argv[1:] or ("cost", "crowd", "idle"):
        uvloop.run({"cost": cost, "crowd": crowd, "idle": idle}[part]())
