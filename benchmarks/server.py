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
from statistics import median

import uvloop
from load.evening import BOTS, PEOPLE, Evening
from load.players import Room, Table

from upcard.server.tuning import raise_file_limit

BARE_SERVER = Path(__file__).parent / "load" / "bare_server.py"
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


async def saturate(server: Running, seconds: float) -> float:
    """Returns the CPU time of an action."""
    cpu, actions = server.cpu(), server.actions()
    for room in server.rooms:
        room.flat_out = True
        room.schedule(time.monotonic())
    await asyncio.sleep(seconds)
    for room in server.rooms:
        room.flat_out = False
    while any(room.due for room in server.rooms):
        await asyncio.sleep(0.01)
    return (server.cpu() - cpu) / (server.actions() - actions)


async def keep_pace(rooms: list[Room], interval: float, seconds: float) -> None:
    """One action a table every `interval`, spread evenly, whether or not the server keeps up."""
    start, step = time.monotonic(), interval / len(rooms)
    for number in range(round(seconds / step)):
        due = start + number * step
        while (wait := due - time.monotonic()) > 0:
            await asyncio.sleep(max(wait, 0.001))
        rooms[number % len(rooms)].schedule(due)


async def cost() -> None:
    async with upcard(BUSY_TABLES) as ours:
        await ours.add(Table, BUSY_TABLES)
        await saturate(ours, 4)
        frame_bytes = sum(room.bytes for room in ours.rooms) // ours.actions()
        async with running(str(BARE_SERVER), str(frame_bytes)) as bare:
            await bare.add(Room, BUSY_TABLES)
            await saturate(bare, 2)
            # They take turns, so that a slow moment of the machine falls on both alike.
            runs = [(await saturate(ours, 1.5), await saturate(bare, 1.5)) for _ in range(15)]
    own, least = (1e6 * median(each) for each in zip(*runs, strict=True))
    print(
        f"An action: {own:.0f} us of CPU; bare, with frames of {frame_bytes} bytes, {least:.0f} us"
    )
    print(f"{median(one / other for one, other in runs):.2f} times the bare server's")


async def come_and_go(rooms: list[Evening], changes: list[bool]) -> None:
    for room in itertools.cycle(random.Random(1).sample(rooms, len(rooms))):
        if await room.change_a_player():
            changes.append(True)
            await asyncio.sleep(1 / CHANGES_A_SECOND)
        await asyncio.sleep(0)


def spread(seconds: list[float]) -> str:
    waits = sorted(1000 * each for each in seconds)
    p99 = waits[len(waits) * 99 // 100]
    return f"median {median(waits):.1f} ms, p99 {p99:.1f} ms, worst {waits[-1]:.0f} ms"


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
