"""Records what this release stores and says, for every later one to open and serve.

python tests/support/record_release.py VERSION makes tests/fixtures/releases/VERSION.
"""

import asyncio
import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from fakes import FakeClock, InlineWorker, SeededShuffler
from live import RawClient

from upcard import protocol as p
from upcard.engine import events as ev
from upcard.server.config import Config, TableConfig
from upcard.server.server import Server

RELEASES = Path(__file__).resolve().parents[1] / "fixtures" / "releases"

COMMANDS = [
    "audit",
    "history",
    "history --player ann",
    *(f"replay {number}" for number in range(1, 7)),
    "review --player ann",
    "account show ann",
    "variants",
    "hint 8,8 --up A --seen K",
    "odds --variant spanish --set decks=8 --model infinite",
    "deal --cards A,9,K,8",
    "history --player cy",
    "review --player cy",
    "progress --player cy",
    "leaderboard",
    "history --run last",
    "odds --variant free-bet.toml --strategy chart.csv --model infinite",
    "indices --count plan.toml --top 3",
]

FILES = {
    "free-bet.toml": "variants free-bet",
    "chart.csv": "chart --variant free-bet --format csv",
    "indices.csv": "indices --count zen --top 18 --format csv",
    "server.toml": "serve --example-config",
}
"""What users save from a command, and keep."""

PLAN = 'count = "zen"\nchart = "totals"\nindices = "indices.csv"\nramp = { 3 = 2, 5 = 4 }\n'


def serving(db, seed):
    config = Config(port=0, pace=0, tables=(TableConfig(name="t", bots=("basic", "hilo")),))
    parts = {"clock": FakeClock(), "shuffler": SeededShuffler(seed), "worker": InlineWorker}
    return Server(config, db, **parts)


def run(*words, typed=""):
    command = [sys.executable, "-m", "upcard", *map(str, words)]
    return subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout


async def make_database(db):
    """Rounds with bots and side bets, and then one at a player's table, cut off in mid-hand."""
    async with serving(db, 1) as server:
        await asyncio.to_thread(run, "join", server.url, "--name", "bob", typed="quit\n")
        ann = await RawClient.signed_in(server.url, "ann", "t")
        await ann.must(p.Seed(1, "ab" * 16))
        for _ in range(5):
            await ann.play_round()
        await ann.must(p.CreateTable("den", "spanish", private=True))
        await ann.must(p.Enter("den"))
        for _ in range(2):
            await ann.must(p.Sit())
        await ann.bet(20, match_dealer=5)
        await ann.until(lambda: ann.turn)
        while ann.turn or not ann.view.betting:
            await ann.act(ann.turn.actions[0])
        await ann.bet(20, match_dealer=5)
        await ann.act(ann.turn.actions[0])
        assert ann.turn
        await keep_busy(await RawClient.signed_in(server.url, "cy"))


async def keep_busy(cy):
    """Other games, a drill, a whole tournament, and another that is cut off after one round."""
    for variant in ("free-bet", "switch", "double-exposure"):
        await cy.must(p.CreateTable(variant, variant, private=True))
        await cy.must(p.Enter(variant))
        await cy.must(p.Sit())
        for _ in range(3):
            await cy.play_round()
    await cy.must(p.Moderate("pause"))
    drilled = await cy.must(p.StartDrill())
    for _ in range(3):
        drilled = await cy.must(p.Answer(drilled.number))
    for name, rounds in (("cup", 1), ("plate", 3)):
        await cy.must(p.CreateTournament(name, rounds=rounds, bots=("basic", "leader")))
        await cy.must(p.StartTournament(name))
        (final,) = (await cy.must(p.GetTournament(name))).tables
        await cy.must(p.Enter(final.name))
        await cy.until(lambda: cy.view.to_bet in cy.seats)
        ended = len(cy.seen(ev.RoundEnded))
        await cy.bet(77)
        while len(cy.seen(ev.RoundEnded)) == ended:
            await (cy.act(cy.turn.actions[0]) if cy.turn else cy.receive())
        await cy.sync()


class Recording(RawClient):
    def __init__(self, socket, name):
        super().__init__(socket, name)
        self.exchanges = []
        send, receive = socket.send, socket.recv

        async def sending(frame, **options):
            self.exchanges.append({"send": json.loads(frame), "receive": []})
            await send(frame, **options)

        async def receiving():
            frame = await receive()
            self.exchanges[-1]["receive"] += json.loads(frame)
            return frame

        socket.send, socket.recv = sending, receiving


async def converse(db):
    async with serving(db, 2) as server:
        ann = await Recording.signed_in(server.url, "ann", "den")
        await ann.must(p.GetHint(ann.turn.decision))
        await ann.refusal(p.Act(ann.turn.decision - 1, "hit"))
        while ann.turn:
            await ann.act(ann.turn.actions[0])
        await ann.must(p.Seed(ann.seen(ev.ShoeCommitted)[-1].shoe, "cd" * 16))
        await ann.play_round()
        await ann.refusal(p.TopUp())
        for request in (p.Say("hello"), p.Vacate(1), p.Vacate(2), p.GetShoe(1), p.Leave()):
            await ann.must(request)
        for request in (p.GetHistory(), p.GetRound(7), p.GetLeaderboard(), p.GetReview()):
            await ann.must(request)
        return ann.exchanges


def record(folder, home):
    # Relative, so that no path of the recording machine is kept.
    os.environ["UPCARD_HOME"] = "."
    for name, command in FILES.items():
        (home / name).write_text(run(*command.split()), encoding="utf-8")
    (home / "plan.toml").write_text(PLAN, encoding="utf-8")
    run("headless", "--bots", "plan.toml,basic", "--rounds", 20, "--seed", 1)
    run("train", "--seed", 1, "--questions", 5, typed="stand\n" * 5)
    asyncio.run(make_database(home / "upcard.db"))
    shutil.copytree(home, folder / "home", ignore=shutil.ignore_patterns("*.lock"))
    printed = {command: json.loads(run(*command.split(), "--json")) for command in COMMANDS}
    exchanges = asyncio.run(converse(home / "upcard.db"))
    (folder / "game.toml").write_text(run("variants", "spanish"), encoding="utf-8")
    for name, lines in (("commands", printed.items()), ("conversation", exchanges)):
        text = "".join(f"{json.dumps(line)}\n" for line in lines)
        (folder / f"{name}.jsonl").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        record(RELEASES / sys.argv[1], Path(scratch))
