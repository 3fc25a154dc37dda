"""The coach in games with a switch, free stakes, an exposed dealer or redoubles."""

import io
import sys

import pytest
from scripted_rounds import record

from upcard import Rules
from upcard.coach.board import play_of
from upcard.coach.review import reviewed_rounds
from upcard.solver.solver import solver_for
from upcard.store.database import open_database

MISTAKES = {
    "switch": ("10 5 6 6 K 10 K", "keep stand stand"),
    "free-bet": ("8 7 8 K K 9", "split stand stand"),
    "double-exposure": ("K K 9 9", "stand"),
    "spanish-redouble": ("2 6 3 K 6 K", "double stand"),
    "spanish": ("2 4 3 K 3 6 K", "hit hit stand"),
}


def reviewed(path, variant, played, model="infinite"):
    record(path, played, rules=Rules.load(variant))
    with open_database(path) as db:
        (found,) = reviewed_rounds(db, "Ann", model)
    return found


@pytest.mark.parametrize(
    ("variant", "hand", "best", "question"),
    [
        ("switch", "10,6 and 5,10 v 6", "switch", "(16) and 5"),
        ("free-bet", "free hard 17 v 7", "hit", "Free hand: 8"),
        ("double-exposure", "hard 19 v hard 19", "hit", "(19)   missed"),
        ("spanish-redouble", "raised hard 11 v 6", "double", "Doubled: 2"),
        ("spanish", "hard 14 v 4", "hit", "(14) against 4"),
    ],
)
def test_a_mistake_is_named_and_comes_back_in_a_drill(
    upcard, home, monkeypatch, variant, hand, best, question
):
    found = reviewed(home / "upcard.db", variant, MISTAKES[variant])
    assert [(v.hand, v.best) for v in found.verdicts if v.grade == "mistake"] == [(hand, best)]
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{best}\n"))
    out = upcard("train", "--variant", variant, "--model", "infinite", "--questions", 1).out
    assert question in out and "missed before" in out and "Right." in out


def test_both_of_a_seats_hands_count_towards_its_edge(tmp_path):
    found = reviewed(tmp_path / "a.db", "switch", MISTAKES["switch"])
    each_chip = solver_for(Rules.load("switch"), "infinite").expected_return()
    assert (found.bet, found.net) == (1000, 1000)
    assert found.edge == pytest.approx(1000 * each_chip)


def test_a_free_stake_is_no_part_of_the_bet_or_its_edge_on_a_board(tmp_path):
    found = reviewed(tmp_path / "a.db", "free-bet", ("5 9 6 9 K", "double"), "exact")
    play = play_of(tmp_path / "a.db", "Ann", [found.id])
    assert (found.bet, play.net, play.mistakes) == (500, 1000, 0)
    assert play.edge == pytest.approx(500 * -0.010143, abs=0.001)
    assert play.luck == pytest.approx(1000 - play.edge)
