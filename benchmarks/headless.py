"""Headless speed in hands per CPU second, disk for each round, and memory as a run grows.

A hand here is one seat's round. Speeds are warm. The yardstick is the barest use of the engine's
table: seven seats that hit to 15, with no solver, no score and no store.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

from upcard import Action, Rules
from upcard.engine.play.proof import proven_shoe
from upcard.engine.play.table import Player, Table
from upcard.lab.headless.run import play_headless
from upcard.lab.headless.saving import open_archive
from upcard.lab.plan import Plan
from upcard.lab.tally import Tally

CLASSIC = Rules.load("classic")
SEATS = range(1, 8)
RUNS = ("basic, 7 seats, unsaved", "basic, 7 seats, saved", "perfect, 1 seat", "perfect, 7 seats")


def bare_table(rounds):
    table, shoe = Table(CLASSIC), None
    for seat in SEATS:
        table.sit(Player(str(seat), 10**12), seat)
    start = time.process_time()
    for number in range(rounds):
        if not shoe or shoe.spent:
            shoe = proven_shoe(CLASSIC, b"", str(number), ())
        for seat in SEATS:
            table.bet(seat, 100)
        table.deal(shoe, number, 0)
        while table.round:
            if turn := next(iter(table.round.turns.values()), None):
                hits = turn.total < 15 and Action.HIT in turn.actions
                table.act(turn.seat, Action.HIT if hits else turn.actions[0], "bot", 0)
            else:
                table.step(0)
    return len(SEATS) * rounds / (time.process_time() - start)


def speed(bots, rounds, db=None):
    plan, start = Plan(CLASSIC, bots, rounds, str(rounds)), time.process_time()
    with open_archive(plan, db) if db else nullcontext() as archive:
        list(play_headless(Tally(plan), archive=archive))
    return len(bots) * rounds / (time.process_time() - start)


def peak_megabytes(*arguments):
    """Of the command, in a process of its own."""
    command = [sys.executable, "-P", "-m", "upcard", *map(str, arguments)]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main(folder):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-memory", action="store_true", help="skip the part that takes minutes")
    arguments, basic = parser.parse_args(), ("basic",) * 7
    speed(basic, 5000)
    speed(("perfect",), 200)
    # The runs alternate, so that a slow moment of the machine falls on all of them alike.
    runs = [
        (
            bare_table(10_000),
            speed(basic, 20_000),
            speed(basic, 20_000, folder / f"{number}.db"),
            speed(("perfect",), 4000),
            speed(("perfect",) * 7, 600),
        )
        for number in range(5)
    ]
    bare, *rates = map(statistics.median, zip(*runs, strict=True))
    print(f"{'bare table, 7 seats':24}{bare:9,.0f} hands per CPU second, the median of 5")
    for rate, name in zip(rates, RUNS, strict=True):
        print(f"{name:24}{rate:9,.0f} ({rate / bare:.2f} of the bare table)")
    disk = (folder / "0.db").stat().st_size / 20_000
    print(f"{'disk, 7 seats':24}{disk:9,.0f} bytes a round")
    if not arguments.no_memory and hasattr(os, "wait4"):
        few, many = (
            peak_megabytes("headless", "--bots", 7, "--rounds", n, "--db", folder / f"{n}.db")
            for n in (100_000, 1_000_000)
        )
        print(f"memory, saved: {few:.0f} MB for 100,000 rounds, {many:.0f} MB for 1,000,000")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
