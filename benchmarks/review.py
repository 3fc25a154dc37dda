"""Times a review of 10,000 stored rounds, from opening the file to the summary.

Only a choice that differs from the hint costs a solve of the shoe as it stood, so the time is
given for three players. Each is also a ratio to the time that reading their rounds takes.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from upcard import Rules
from upcard.coach.reckoning import Reckoning
from upcard.coach.review import reviewed_rounds
from upcard.reports.charts.chart import table_chart
from upcard.solver.solver import solver_for
from upcard.store.database import open_database
from upcard.store.history import Among, find_ids, rounds_with_seen
from upcard.store.names import player_names

ROUNDS = 10_000

CARELESS = """
from upcard import Bot

class Careless(Bot):
    def act(self, turn):
        if self.rng.random() < {share}:
            return self.rng.choice(turn.actions)
        return super().act(turn)
"""


def play(folder, share):
    """A database of the careless player at a table with three good ones."""
    bot, db = folder / "careless.py", folder / f"{share}.db"
    bot.write_text(CARELESS.format(share=share), encoding="utf-8")
    table = ["--bots", f"{bot}:Careless,basic,basic,basic", "--seed", "1", "--db", str(db)]
    command = [sys.executable, "-m", "upcard", "headless", "--rounds", str(ROUNDS), *table]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return db


def timed(path, work):
    start = time.process_time()
    with open_database(path) as db:
        player = next(name for name in player_names(db) if not name.startswith("basic"))
        result = work(db, player)
    return result, time.process_time() - start


def read(db, player):
    return sum(1 for _ in rounds_with_seen(db, player, find_ids(db, Among(player))))


def review(db, player):
    reckoning = Reckoning()
    for each in reviewed_rounds(db, player, "exact"):
        reckoning.add(each)
    return reckoning.document()


def main():
    # Warm: its return may come from the disk, and that alone would solve nothing.
    solver_for(Rules.load()).expected_return()
    table_chart(Rules.load(), "exact")
    print(f"{ROUNDS:,} rounds of four seats, in CPU time.")
    with tempfile.TemporaryDirectory() as folder:
        for share in (0, 0.2, 1):
            path = play(Path(folder), share)
            _, reading = timed(path, read)
            found, seconds = timed(path, review)
            print(
                f"{share:4.0%} of choices at random: {found['mistakes']:6,} mistakes in "
                f"{found['decisions']:,} decisions, {seconds:.2f} s, "
                f"{seconds / reading:.1f} times the reading alone"
            )


if __name__ == "__main__":
    main()
