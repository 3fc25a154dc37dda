"""Strategies from files beside `hilo` in the simulator, and a counter's commands on `classic`."""

import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from statistics import median

from simulate import print_memory, speed

RUNS = 3
RAMP = "ramp = { 3 = 2, 5 = 4, 7 = 8, 9 = 12 }"
FILES = {
    "zen.toml": f'count = "zen"\n{RAMP}',
    "listed.toml": f'count = "zen"\nchart = "chart.csv"\nindices = 18\n{RAMP}\nsit_out_at = -3',
}
COMMANDS = (
    "indices",
    "odds --removal",
    "odds --strategy chart.csv",
    "ramp --bankroll 10000 --spread 12",
)


def upcard(words):
    command = [sys.executable, "-P", "-m", "upcard", *words.split()]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, text=True).stdout


def seconds(words):
    start = time.perf_counter()
    upcard(words)
    return time.perf_counter() - start


def main():
    for name, text in (FILES | {"chart.csv": upcard("chart --format csv")}).items():
        Path(name).write_text(text)
    print_memory("--bots", "listed.toml", rounds=(10**7, 5 * 10**8))
    bots = ("hilo", *FILES, "chart.csv")
    speed(time.process_time, bots=bots, rounds=10**6)
    runs = [
        [speed(time.process_time, bots=(bot,), rounds=30_000_000) for bot in bots]
        for _ in range(RUNS)
    ]
    rates = [median(each) for each in zip(*runs, strict=True)]
    for bot, rate in zip(bots, rates, strict=True):
        print(f"{bot:36}{rate / 1e6:5.1f} million rounds a CPU second: {rate / rates[0]:.2f}")
    for words in COMMANDS:
        print(f"{words:36}{median(seconds(words) for _ in range(RUNS)):5.1f} s by the wall clock")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main()
