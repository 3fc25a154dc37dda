"""Times `upcard play` from its start to its first prompt, in both clients.

    python benchmarks/startup.py

The first run, which may compile the solver, is not counted. It needs a pseudo-terminal, so it does
not run on Windows.
"""

import os
import pty
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time

RUNS = 7
PATIENCE_SECONDS = 120

CASES = {
    "Python with nothing to do": (["-c", "print('ready', flush=True); input()"], b"ready"),
    "play --plain": (["-m", "upcard", "play", "--plain"], b"Your bet"),
    "play, full screen": (["-m", "upcard", "play"], b"Your bet"),
}


def read(terminal):
    """Empty once the other side has closed."""
    if not select.select([terminal], [], [], PATIENCE_SECONDS)[0]:
        raise TimeoutError("The command has gone quiet.")
    try:
        return os.read(terminal, 65536)
    except OSError:
        return b""


def seconds_to_prompt(arguments, prompt, home):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    environment = os.environ | {"UPCARD_HOME": home, "TERM": "xterm-256color"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    start, shown = time.perf_counter(), b""
    with subprocess.Popen(
        [sys.executable, *arguments], env=environment, cwd=home, **streams
    ) as run:
        os.close(theirs)
        try:
            while prompt not in shown:
                if not (more := read(ours)):
                    raise RuntimeError(f"It ended with no prompt: {shown.decode()}")
                shown += more
            return time.perf_counter() - start
        finally:
            run.terminate()
            while read(ours):
                pass
            os.close(ours)


def main():
    with tempfile.TemporaryDirectory() as home:
        seconds_to_prompt(*CASES["play, full screen"], home)
        runs = [[seconds_to_prompt(*case, home) for case in CASES.values()] for _ in range(RUNS)]
    medians = [statistics.median(times) for times in zip(*runs, strict=True)]
    print(f"Wall time to the first prompt, the median of {RUNS}")
    for name, median in zip(CASES, medians, strict=True):
        print(f"  {name:<28}{median:5.2f} s  {median / medians[0]:5.1f} times bare Python")


if __name__ == "__main__":
    main()
