import io
import re
import shlex
import sys
from types import SimpleNamespace

import pytest
from scripted_rounds import record

from upcard import Rules
from upcard.cli.views import flashing
from upcard.server.config import TableConfig

STANDS_ON_ELEVEN = ("5S 6H 6S 10H 2D", "stand")


@pytest.fixture
def train(upcard, monkeypatch):
    def run(answers, *options):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answers))
        return upcard("train", "--ascii", "--seed", 1, *options)

    return run


def asked(out):
    return [re.sub(r"[SHDC]\b", "", line) for line in re.findall(r"(?m)^\d+/\d+  (.*)", out)]


def test_a_hand_missed_at_the_table_comes_first_until_it_is_learnt(upcard, train, home):
    record(home / "upcard.db", STANDS_ON_ELEVEN)
    ran = train("double\n", "--questions", 1)
    assert asked(ran.out) == ["5 6 (11) against 6   missed before"]
    assert "Right." in ran.out
    # The same round is not taken in twice.
    train("quit\n")
    assert upcard("progress", "--json").json["cells"]["learning"] == 1


def test_with_json_the_questions_go_to_stderr_and_the_score_to_stdout(train, home):
    record(home / "upcard.db", STANDS_ON_ELEVEN)
    ran = train("double\n?\n", "--json")
    assert ran.json == {"asked": 2, "right": 1}
    assert "missed before" in ran.err


def test_a_hand_missed_in_a_drill_returns_soon_and_in_the_next_sitting(train):
    questions = asked(train("?\n" * 5, "--questions", 5).out)
    assert [("missed before" in question) for question in questions] == [0, 0, 0, 0, 1]
    assert questions[4].split(")")[0].split("(")[1] == questions[0].split(")")[0].split("(")[1]
    assert asked(train("").out)[0].endswith("missed before")


def test_a_wrong_answer_is_priced_and_shown_on_the_chart(train, home):
    record(home / "upcard.db", STANDS_ON_ELEVEN)
    out = train("S\n").out
    assert "Double is best: stand gives up 83.3% of the bet." in out
    assert "hard 11  Dh Dh" in out


def test_an_answer_that_is_no_choice_is_asked_again_and_not_scored(train, home):
    ran = train("\nfold\x1b[2J\nq\nhit\n")
    assert (ran.status, len(asked(ran.out))) == (0, 1)
    assert "is no choice here" in ran.out
    assert "\x1b" not in ran.out
    assert "So far" not in train("").out


def test_a_missed_hand_that_the_rules_cannot_deal_is_passed_over(train, home, tmp_path):
    (file := tmp_path / "mine.toml").write_text("decks = 8")
    record(home / "upcard.db", STANDS_ON_ELEVEN, rules=Rules.load(file))
    assert "missed before" in train("", "--variant", file).out
    assert "missed before" not in train("", "--variant", file, "--set", "removed_ranks=[5]").out


def test_mistakes_at_a_table_with_set_reach_the_drill_with_the_same_set(train, home):
    table = TableConfig(rules=Rules.load(decks=8))
    record(home / "upcard.db", STANDS_ON_ELEVEN, rules=table.rules)
    usual = train("").out
    assert "missed before" not in usual and "You missed hands in classic-custom" in usual
    assert asked(train("", "--set", "decks=8").out) == ["5 6 (11) against 6   missed before"]


@pytest.mark.parametrize(
    "rules",
    [
        TableConfig(rules={"decks": 8}).rules,
        TableConfig(name="high", variant="spanish", rules={"decks": 8}).rules,
        TableConfig(rules={"side_bets.three_card.flush": 4}).rules,
        Rules.load(decks=8),
        Rules(name="Ann's 21", bonus=({"cards": 5, "pays": 2},)),
    ],
    ids=lambda rules: rules.name,
)
def test_the_command_that_a_review_suggests_drills_its_mistakes(upcard, train, home, rules):
    record(home / "upcard.db", STANDS_ON_ELEVEN, rules=rules)
    (command,) = re.findall("upcard train (.*)", upcard("review").out)
    assert asked(train("", *shlex.split(command)).out) == ["5 6 (11) against 6   missed before"]


def test_a_wrong_count_is_put_right_and_remembered(train):
    assert "No. It is" in train("99\nmany\n", "count").out
    assert "running count 0 of 2" in train("99\n", "count").out


def test_an_infinite_deck_cannot_be_counted(train):
    ran = train("", "count", "--variant", "simple")
    assert ran.status == 2
    assert "nothing to count" in ran.err


@pytest.mark.parametrize(
    ("content", "words"), [('{"version": 1, "stra', "is damaged"), ('{"version": 2}', "newer")]
)
def test_progress_that_cannot_be_read_is_named_and_left_alone(train, home, content, words):
    home.mkdir()
    (home / "training.json").write_text(content)
    ran = train("hit\n")
    assert (ran.status, (home / "training.json").read_text()) == (2, content)
    assert words in ran.err
    assert "training.json" in ran.err


def test_a_damaged_database_does_not_stop_a_drill(train, home):
    home.mkdir()
    (home / "upcard.db").write_text("no database" * 100)
    ran = train("hit\n")
    assert ran.status == 0
    assert "left out" in ran.err


def test_asking_to_be_told_is_not_answered_with_no(train, home):
    record(home / "upcard.db", STANDS_ON_ELEVEN)
    assert "> ?\nDouble is best.\n" in train("?\n", "--questions", 1).out


@pytest.mark.parametrize(("only", "shown"), [("soft", "(soft "), ("pairs", " split")])
def test_the_strategy_drill_can_be_aimed(train, only, shown):
    questions = re.split(r"(?m)^\d+/20  ", train("?\n" * 20, "--only", only).out)[1:]
    assert len(questions) == 20
    assert all(shown in each.partition(">")[0] for each in questions)


def test_only_mistakes_ends_when_they_are_learnt(train, home):
    record(home / "upcard.db", STANDS_ON_ELEVEN)
    ran = train("d\n" * 20, "--only", "mistakes")
    assert asked(ran.out) == ["5 6 (11) against 6   missed before"] * 3
    ran = train("", "--only", "mistakes")
    assert (ran.status, asked(ran.out)) == (0, [])
    assert "No missed hand is left." in ran.out


def test_the_indices_drill_gives_the_count_and_the_index(train):
    out = train("?\n" * 2, "indices", "--top", 1, "--model", "infinite", "--questions", 2).out
    assert len(re.findall(r"At a true count of \S+: .* against ", out)) == 2
    assert len({*re.findall(r"the play on .* is (\w+)\.", out)}) == 2
    assert re.search(r"\w+ from \S+, and \w+ below", " ".join(out.split()))


@pytest.mark.parametrize(
    "words",
    ["count --only soft", "tray --count zen", "--pairs", "deck --pace 1", "flash --pace nan"],
)
def test_an_option_that_would_do_nothing_is_refused(train, words):
    ran = train("", *words.split())
    assert (ran.status, ran.out) == (2, "")
    assert re.search("--[a-z]+", words)[0] in ran.err


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def at_a_terminal(monkeypatch):
    """Each key takes half a second. Returns the pauses."""
    pauses, ticks = [], []
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stdin", Terminal("?\n"))
    monkeypatch.setattr(flashing.click, "getchar", lambda: ticks.append(0.5) or " ")
    clock = SimpleNamespace(sleep=pauses.append, monotonic=lambda: sum(ticks))
    monkeypatch.setattr(flashing, "time", clock)
    return pauses


def test_flashed_pairs_come_one_at_a_time_at_their_pace(upcard, at_a_terminal):
    out = upcard("train", "flash", "--pairs", "--pace", 0.4, "--questions", 1, "--ascii").out
    tags = out.partition("the cards count ")[2].partition(".")[0].split()
    assert at_a_terminal == [0.4] * (len(tags) // 2) and len(tags) >= 20


def test_a_deck_is_turned_by_hand_and_timed(upcard, at_a_terminal):
    out = " ".join(upcard("train", "deck", "--questions", 1, "--ascii").out.split())
    cards = int(re.search(r"turn the (\d+) cards", out)[1])
    assert f"You took {cards / 2:.1f} s" in out
    assert not at_a_terminal


def test_ctrl_c_still_gives_the_score(upcard, monkeypatch):
    class Interrupted(io.StringIO):
        def readline(self, _):
            if self.tell():
                raise KeyboardInterrupt
            return super().readline()

    monkeypatch.setattr(sys, "stdin", Interrupted("99\n"))
    ran = upcard("train", "tray")
    assert (ran.status, "You had 0 of 1" in ran.out) == (130, True)
