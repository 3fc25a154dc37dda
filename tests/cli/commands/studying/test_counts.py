"""The commands that take a count: indices, ramp, and hint and chart at a true count."""

import csv
import re
from pathlib import Path

import pytest

from upcard.reports.strategies import ramp_words
from upcard.strategy.files import load_strategy
from upcard.strategy.ramp import Ramp

QUICK = ("--rounds", "3e6", "--variant", "downtown", "--model", "infinite")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_indices_that_it_writes_read_back(upcard):
    listed = upcard("indices", "--count", "zen", "--json").json
    Path("zen.csv").write_text(upcard("indices", "--count", "zen", "--format", "csv").out)
    Path("mine.toml").write_text('count = "zen"\nindices = "zen.csv"')
    read = load_strategy("mine.toml").indices
    assert [[getattr(each, key) for key in each.__struct_fields__] for each in read] == [
        [each[key] for key in read[0].__struct_fields__] for each in listed
    ]
    assert upcard("indices", "--count", "zen", "--top", 3, "--json").json == listed[:3]


def test_a_card_of_indices_says_how_to_count_and_keeps_a_name_as_text(upcard):
    tags = "A=-1, 2=1, 3=1, 4=1, 5=1, 6=1, 7=0, 8=0, 9=0, 10=-1, red-7=1"
    Path("mine.toml").write_text(f'name = "<b>[red]"\npivot = 0\ntags = {{ {tags} }}')
    page, text = (
        upcard("indices", "--count", "mine.toml", "--format", f).out for f in ("html", "table")
    )
    assert "&lt;b&gt;[red] running count" in page and "<b>[red] running count" in text
    for shown in (page, text):
        assert "+1 for 2, 3, 4, 5, 6, red 7" in shown and "Start each shoe at -12" in shown


@pytest.mark.parametrize("count", ["hilo", "zen", "ko"])
def test_a_hint_and_the_chart_change_their_play_at_the_index(upcard, count):
    listed = upcard("indices", "--count", count, "--json").json
    least = next(each["index"] for each in listed if (each["hand"], each["up"]) == ("pair 10", "6"))
    for at, best, code in [(least - 1, "stand", "S"), (least, "split", "P")]:
        asked = ("--true-count", at, "--count", count)
        assert upcard("hint", "K K", "--up", 6, *asked, "--json").json["best"] == best
        rows = csv.DictReader(upcard("chart", *asked, "--format", "csv").out.splitlines())
        assert next(row["6"] for row in rows if row["hand"] == "pair 10") == code


def test_insurance_follows_the_count_which_is_rounded_as_its_player_does(upcard):
    for at, best in [("+2.9", "decline"), (3, "insure")]:
        found = upcard("hint", "10 7", "--up", "A", "--true-count", at, "--json").json
        assert found["insurance"]["best"] == best
    shown = upcard("chart", "--true-count", 4).out
    assert "at a Hi-Lo true count of +4" in shown and "insurance gains" in shown


def test_a_ramp_is_a_strategy_file_that_wins_what_was_said(upcard):
    Path("in").mkdir()
    Path("in/few.csv").write_text("hand,up,play,otherwise,index\ninsurance,A,insure,decline,3\n")
    Path("in/mine.toml").write_text('count = "hilo"\nindices = "few.csv"\nrounding = "nearest"')
    asked = ("ramp", "--count", "in/mine.toml", "--bankroll", "10,000", "--spread", 8, *QUICK)
    advised = upcard(*asked, "--sit-out-at", -2, "--json").json
    Path("in/best.toml").write_text(upcard(*asked, "--sit-out-at", -2, "--format", "toml").out)
    best, mine = load_strategy("in/best.toml"), load_strategy("in/mine.toml")
    assert (best.count, best.indices, best.ramp.sit_out_at) == (mine.count, mine.indices, -2)
    assert {str(count): units for count, units in best.ramp.steps} == advised["ramp"]
    (seat,) = upcard("simulate", "--bots", "in/best.toml", "--seed", 1, *QUICK, "--json").json[
        "seats"
    ]
    unit = advised["unit"]
    assert 10 * unit * seat["sd_per_round"] == pytest.approx(advised["sd_per_100"], rel=0.02)
    margin = 4 * advised["win_per_100_error"]
    assert 100 * unit * seat["ev_per_round"] == pytest.approx(advised["win_per_100"], abs=margin)
    assert advised["win_per_100"] > margin


def test_a_ramp_says_when_it_cannot_win_and_draws_its_plot(upcard):
    asked = ("ramp", "--bankroll", 100, "--spread", 2, *QUICK, "--set", "blackjack_pays=1:1")
    assert "No such ramp beats this game" in upcard(*asked, "--plot", "ramp.png").out
    assert Path("ramp.png").read_bytes().startswith(b"\x89PNG")
    assert "No such ramp beats this game" in upcard(*asked, "--format", "toml").err
    assert "sits out nearly every round" in upcard(*asked, "--sit-out-at", 50).out


def test_a_ramps_table_skips_no_count_and_says_that_switch_bets_twice(upcard):
    game = "--variant", "switch", "--set", "penetration=0.85"
    printed = upcard("ramp", "--bankroll", 9000, "--spread", 8, *QUICK, *game).out
    counts = [int(count) for count in re.findall(r"(?m)^ *([+-]?\d+)\D+\d+\.\d%", printed)]
    assert counts == list(range(-10, 11))
    assert "+10 or more" in printed and "on both hands" in printed


def test_a_ramp_in_words_names_no_bet_that_is_sat_out():
    steps = ((4, 3), (5, 8))
    assert ramp_words(Ramp(steps, 2)).startswith("Bet 1 unit below +4, 3 from +4, 8 from +5.")
    assert ramp_words(Ramp(steps, 3)).startswith("Bet 3 units from +4, 8 from +5.")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("indices --variant simple", "nothing to count"),
        ("ramp --variant simple --bankroll 9 --spread 4", "nothing to count"),
        ("chart --variant simple --true-count 2", "nothing to count"),
        ("indices --count totals", "has no count"),
        ("indices --count zem", "Did you mean zen?"),
        ("indices --count gone.toml", "gone.toml"),
        ("chart --count zen", "--true-count"),
        ("chart --true-count nan", "-200 to 200"),
        ("chart --true-count 60", "too rare"),
        ("hint 10,6 --up 10 --true-count 1 --seen 5", "only one"),
    ],
)
def test_a_question_with_no_answer_is_refused(upcard, words, cause):
    ran = upcard(*words.split())
    assert ran.status == 2 and cause in ran.err
