"""A bot's run: in the command's own process, with arguments, and told of its end."""

import os
from contextlib import closing

from own_bots import write_bot

from upcard import Rules
from upcard.lab.headless.run import play_headless
from upcard.lab.plan import Plan
from upcard.lab.tally import Tally

QUICK = "--model", "infinite", "--seed", 1
SAVES = """
    def __init__(self, path):
        self.path, self.rounds = path, 0
    def bet(self):
        self.rounds += 1
        return self.min_bet
    def see_end(self):
        with open(self.path, "a") as file:
            print(self.rounds, file=file)
"""


def saver(folder, name="saved"):
    return f"{write_bot(folder, SAVES)}(path={str(folder / name)!r})"


def test_in_process_plays_here_and_gives_the_same_run(upcard, tmp_path):
    body = "def act(self, turn):\n    print(os.getpid())\n    return random.choice(turn.actions)"
    run = "headless", *QUICK, "--rounds", 50, "--no-save", "--json", "--bots"
    spec = write_bot(tmp_path, body, above="import os, random")
    here = upcard(*run, spec, "--in-process")
    assert here.json == upcard(*run, spec).json and str(os.getpid()) in here.err
    assert "Leave out --jobs" in upcard(*run, spec, "--in-process", "--jobs", 2).err


def test_in_process_keeps_the_rounds_before_a_fault(upcard, tmp_path):
    body = "n = 0\ndef bet(self):\n    self.n += 1\n    return 1 + 0 // (8 - self.n)"
    ran = upcard("headless", *QUICK, "--bots", write_bot(tmp_path, body), "--in-process")
    assert ran.status == 2 and "ZeroDivisionError" in ran.err and "finished: 7." in ran.err


def test_a_bot_that_is_to_be_told_lasts_across_blocks_tables_and_jobs(upcard, tmp_path):
    bots = "--bots", f"basic,{saver(tmp_path)}", "--against", saver(tmp_path, "rival")
    run = "--rounds", 30, "--tables", 3, "--jobs", 2, "--no-save"
    assert upcard("headless", *QUICK, *bots, *run).status == 0
    assert (tmp_path / "saved").read_text() == (tmp_path / "rival").read_text() == "90\n"


def test_it_is_told_when_the_run_is_cut_short(tmp_path):
    tally = Tally(Plan(Rules(), (saver(tmp_path),), 10**9, "1", "infinite"))
    with closing(play_headless(tally)) as steps:
        done = next(filter(None, steps))
    assert int((tmp_path / "saved").read_text()) >= done == tally.rounds


def test_a_fault_at_the_end_is_reported_and_loses_no_round_and_no_others_save(upcard, tmp_path):
    broken = write_bot(tmp_path, "def see_end(self): 1 / 0", "Broken")
    ran = upcard("headless", *QUICK, "--rounds", 9, "--bots", f"{broken},{saver(tmp_path)}")
    assert ran.status == 2 and "raised ZeroDivisionError as its run ended" in ran.err
    assert "finished: 9." in ran.err and (tmp_path / "saved").read_text() == "9\n"


def test_it_lasts_a_whole_series_of_tournaments(upcard, tmp_path):
    run = "--rounds", 2, "--repeat", 5, "--jobs", 2, "--bots", f"{saver(tmp_path)},basic"
    assert upcard("tournament", *QUICK, *run).status == 0
    assert int((tmp_path / "saved").read_text()) >= 10
