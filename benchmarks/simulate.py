"""The simulator's speed on `classic`, its gain from two jobs, and its memory.

Speeds are warm, and medians of runs that alternate, so that a slow moment of the machine falls on
all of them alike. A peer is any command that simulates the same game on one core, and prints its
hands per CPU second as the last word of its output.
"""

import argparse
import os
import shlex
import subprocess
import time
from functools import partial
from statistics import median

from headless import peak_megabytes

from upcard import Rules
from upcard.lab.plan import Plan
from upcard.lab.simulator.run import play_simulated
from upcard.lab.tally import Tally

CLASSIC = Rules.load("classic")
ROUNDS = 30_000_000
RUNS = 3
TABLES = {"basic, 1 seat": ("basic",), "hilo, 1 seat": ("hilo",), "basic, 7 seats": ("basic",) * 7}


def speed(clock, jobs=1, bots=("basic",), rounds=ROUNDS):
    tally, start = Tally(Plan(CLASSIC, bots, rounds, "1")), clock()
    list(play_simulated(tally, jobs))
    return len(bots) * rounds / (clock() - start)


def peer_speed(command):
    ran = subprocess.run(shlex.split(command), stdout=subprocess.PIPE, check=True)
    return float(ran.stdout.split()[-1])


def print_memory(*arguments, rounds):
    """Call it before playing: on Linux, a child's peak is never less than its parent's size."""
    if hasattr(os, "wait4"):
        command = ("simulate", *arguments, "--jobs", 2, "--rounds")
        peak_megabytes(*command, 1)  # Compiles, if need be.
        for each in rounds:
            print(f"memory: {peak_megabytes(*command, each):.0f} MB for {each:,} rounds")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="COMMAND", help="another simulator to run beside ours")
    peer = parser.parse_args().peer
    print_memory(rounds=(10**7, 10**9))
    works = {"the peer": partial(peer_speed, peer)} if peer else {}
    for name, bots in TABLES.items():
        works[name] = partial(speed, time.process_time, 1, bots, ROUNDS // len(bots))
        works[name]()
    runs = [[work() for work in works.values()] for _ in range(RUNS)]
    rates = [median(each) for each in zip(*runs, strict=True)]
    for name, rate in zip(works, rates, strict=True):
        beside = f": {rate / rates[0]:.2f} times the peer" if peer else ""
        print(f"{name:16}{rate / 1e6:5.1f} million hands per CPU second{beside}")
    one, two = (speed(time.perf_counter, jobs) for jobs in (1, 2))
    print(f"{'two jobs':16}{two / one:5.2f} times one, by the wall clock")


if __name__ == "__main__":
    main()
