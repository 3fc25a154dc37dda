import io
import sys

import pytest


def test_it_gives_the_figures_that_headless_does_and_stores_nothing(upcard, home):
    options = ("--rounds", "3,000", "--bots", "hilo,mimic", "--against", "basic", "--seed", 1)
    simulated = upcard("simulate", *options, "--json").json
    dealt = upcard("headless", *options, "--json", "--no-save").json
    assert simulated.keys() == dealt.keys() - {"db", "replay"} and not home.exists()
    assert simulated["rounds"] == 3000
    for ours, theirs in zip(simulated["seats"], dealt["seats"], strict=True):
        assert ours.keys() == theirs.keys()
        for figure in ("ev", "ev_lost"):
            assert abs(ours[figure] - theirs[figure]) < 5 * theirs[f"{figure}_error"]


def test_the_summary_has_a_counters_figures_a_comparison_and_a_plot(upcard, tmp_path):
    plot = tmp_path / "bankroll.png"
    options = ("--bots", "hilo", "--against", "mimic", "--bankroll", 400, "--plot", plot)
    out = upcard("simulate", "--rounds", "1e6", "--seed", 1, *options).out
    for told in ("1,000,000 rounds", "true count", "N0:", "with 400 chips", "hilo does better"):
        assert told in out
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_a_limit_of_one_chip_makes_hilo_bet_flat(upcard):
    (seat,) = upcard("simulate", "--rounds", 5000, "--bots", "hilo", "--max-bet", 1, "--json").json[
        "seats"
    ]
    assert seat["first_bets"] == 5000


def test_a_single_round_prints_on_an_ascii_terminal(upcard, monkeypatch):
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert upcard("simulate", "--rounds", 1, "--bots", "hilo", "--against", "basic").status == 0
    assert b"+/- ?" in out.buffer.getvalue()


@pytest.mark.parametrize("bots", ["--bots perfect", "--bots basic,random", "--against random"])
def test_any_other_bot_is_sent_to_headless(upcard, bots):
    ran = upcard("simulate", *bots.split())
    assert ran.status == 2 and "use upcard headless" in ran.err
