"""Times `history`, `replay`, the server's start and its boards on 1,000,000 stored rounds.

The big file is a server's own, filled with copies of a short headless run at seven seats. It has
the size and the indexes of a real one, though it would not pass an audit. It takes about 1 GB in
the temporary folder, and is in the page cache when it is read.

With `--export` it times the commands that read every round instead, which takes 1 GB more.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from timeit import repeat

from upcard.coach.board import play_of
from upcard.reports.times import parse_span
from upcard.store.replies.board import GRADED, Asked, read_board

ROUNDS, SAMPLE, PEOPLE = 1_000_000, 1_000, 10_000
UPCARD = (sys.executable, "-P", "-m", "upcard")

COMMANDS = [
    "history",
    "history --player basic#1",
    "history --table classic",
    "history --since 2001-01-01",
    "history --until 2001-01-02",
    "history --player basic#1 --table spanish",
    "replay last",
    "replay 500000",
]

READING_ALL = [
    "export out.db --limit 10000",
    "export out.db --limit 100000",
    "export out.csv --limit 100000",
    "export out.db --player basic#1 --limit 100000",
    "export out.db --player basic#1",
    "history --with void",
]

LAST_NIGHT = "2001-04-26T12:00Z"
TONIGHT = Asked(since=parse_span(LAST_NIGHT)[0], ends=5)
BOARDS = {
    "all time": Asked(),
    "tonight (2,081 rounds)": TONIGHT,
    "tonight, at the table": TONIGHT._replace(table="classic"),
    "since the first round": TONIGHT._replace(since=0),
}

# A round every ten seconds from 2001-01-01, all at the server's first table.
FILL = f"""
CREATE TEMP TABLE copies AS WITH RECURSIVE upto (n) AS (
    SELECT 0 UNION ALL SELECT n + 1 FROM upto LIMIT {max(ROUNDS // SAMPLE, PEOPLE)}
) SELECT n FROM upto;
DELETE FROM accounts;
INSERT INTO accounts SELECT * FROM sample.accounts;
UPDATE accounts SET kind = 'person' WHERE kind = 'bot';
INSERT INTO accounts (name, key, kind, rounds) SELECT 'p' || n, 'p' || n, 'person', 1 FROM copies;
DELETE FROM copies WHERE n >= {ROUNDS // SAMPLE};
CREATE TEMP TABLE sizes AS SELECT (SELECT max(id) FROM sample.transfers) AS transfers,
    (SELECT max(number) FROM sample.shoes) AS shoes;
UPDATE shoes SET number = number + {ROUNDS} WHERE table_id = 1;
INSERT INTO shoes SELECT 1, n * shoes + number, secret, commitment, seeds, dealt, state
    FROM sizes CROSS JOIN copies CROSS JOIN sample.shoes;
INSERT INTO rounds SELECT n * {SAMPLE} + id, 1, n * shoes + shoe,
    978307200000 + 10000 * (n * {SAMPLE} + id), engine, n * transfers + first_transfer, events
    FROM sizes CROSS JOIN copies CROSS JOIN sample.rounds;
INSERT INTO plays SELECT account, n * {SAMPLE} + round, net, plays.balance
    FROM sample.accounts CROSS JOIN copies CROSS JOIN sample.plays ON account = id;
INSERT INTO transfers SELECT NULL, source, target, amount, kind, n * {SAMPLE} + round, at
    FROM copies CROSS JOIN sample.transfers;
"""


def start_server(db: Path) -> float:
    """Seconds until it says that it is serving."""
    began = time.perf_counter()
    command = (*UPCARD, "serve", "--port", "0", "--db", db)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout and b"serving" in server.stdout.readline()
        took = time.perf_counter() - began
        server.terminate()
    return took


def run(command: str, db: Path) -> float:
    began = time.perf_counter()
    done = subprocess.run((*UPCARD, *command.split(), "--db", db), capture_output=True)
    # There is nothing to replay in the empty file.
    assert done.returncode == 0 or b"no round" in done.stderr, done.stderr
    return time.perf_counter() - began


def fill(big: Path, sample: Path) -> None:
    run(f"headless --rounds {SAMPLE} --bots 7 --seed 1 --model infinite", sample)
    with closing(sqlite3.connect(big, isolation_level=None)) as db:
        db.execute("ATTACH ? AS sample", [str(sample)])
        db.executescript(f"PRAGMA main.journal_mode = OFF; BEGIN; {FILL} COMMIT;")
        db.execute("PRAGMA main.journal_mode = WAL")
        assert db.execute("SELECT count(*) FROM rounds").fetchone() == (ROUNDS,)


def report(title: str, work: Callable[[], object], times: int = 3) -> None:
    def cpu_time() -> float:
        return time.process_time() + os.times().children_user + os.times().children_system

    print(f"{title:42}{min(repeat(work, timer=cpu_time, number=1, repeat=times)):7.3f}", flush=True)


def time_boards(big: Path) -> None:
    """What the server does for each, in a thread or a worker, and then the command."""

    def grade() -> None:
        assert sum(play_of(big, *each).rounds for each in to_grade.items()) == 7 * GRADED

    print("Boards, in seconds of CPU time:")
    for title, asked in BOARDS.items():
        report(title, partial(read_board, big, asked))
    to_grade = read_board(big, TONIGHT._replace(graded=True)).to_grade
    report("grading seven, with the solver's start", grade, times=1)
    report("grading them again", grade)
    command = f"leaderboard --since {LAST_NIGHT}"
    report(command, partial(run, command, big))


def time_exports(big: Path) -> None:
    print(f"{'':48}{'CPU s':>8}{'peak MB':>9}{'file MB':>9}")
    for command in READING_ALL:
        with tempfile.TemporaryDirectory() as folder:
            words = (*UPCARD, *command.split(), "--db", big)
            child = subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL)
            _, status, used = os.wait4(child.pid, 0)
            assert status == 0
            size = sum(file.stat().st_size for file in Path(folder).iterdir())
        peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        cpu = used.ru_utime + used.ru_stime
        print(f"{command:48}{cpu:8.1f}{peak / 1e6:9.0f}{size / 1e6:9.0f}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["UPCARD_HOME"] = folder
        empty, big = Path(folder, "empty.db"), Path(folder, "big.db")
        start_server(empty)
        shutil.copy(empty, big)
        fill(big, Path(folder, "sample.db"))
        if "--export" in sys.argv:
            time_exports(big)
            return
        print(f"{ROUNDS:,} rounds in {big.stat().st_size / 1e6:,.0f} MB. Seconds, best of 3:")
        print(f"{'':42}{'empty':>7}{'full':>7}{'more':>7}")
        worst = 0.0
        for command in (*COMMANDS, "serve"):
            timer = start_server if command == "serve" else lambda db, c=command: run(c, db)
            pairs = [(timer(empty), timer(big)) for _ in range(3)]
            few, many = map(min, zip(*pairs, strict=True))
            worst = max(worst, many - few)
            print(f"{command:42}{few:7.2f}{many:7.2f}{many - few:+7.2f}", flush=True)
        print(f"At worst {worst:.2f} s more.")
        time_boards(big)


if __name__ == "__main__":
    main()
