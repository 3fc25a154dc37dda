import pytest
from own_bots import write_bot

from upcard import Refusal
from upcard.bots.specs import bot_class, check_spec, label, parse_bots


@pytest.mark.parametrize(
    ("text", "specs"),
    [
        ("2", ("basic", "basic")),
        ("0", ()),
        (" HiLo, mimic,", ("hilo", "mimic")),
        (r"C:\My Bots\a.py:Ace,basic", (r"C:\My Bots\a.py:Ace", "basic")),
    ],
)
def test_bots_are_a_count_or_a_list(text, specs):
    assert parse_bots(text) == specs


@pytest.mark.parametrize("text", ["", ",", "8", "-1", "1.5", "9" * 5000, "basic," * 8])
def test_a_count_or_list_that_no_table_takes_is_refused(text):
    with pytest.raises(Refusal, match="bots"):
        parse_bots(text)


def test_a_label_is_short_enough_for_a_seat():
    assert label("Basic") == "basic"
    assert label(r"C:\a.py:AVeryLongNameForABot") == "AVeryLongNameF"


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("hillo", "Did you mean hilo"),
        ("gone.py:MyBot", "Cannot read the bot file 'gone.py'"),
        ("mybot.py", "as in mybot.py:MyBot"),
        ("mybot.py:MyBoot", "Did you mean MyBot"),
        ("mybot.py:Rules", "no class 'Rules' that extends upcard.Bot"),
        ("broken.py:Broken", r'(?s)broken.py", line 4.*SyntaxError'),
    ],
)
def test_a_spec_that_names_no_bot_says_why(tmp_path, monkeypatch, spec, message):
    monkeypatch.chdir(tmp_path)
    write_bot(tmp_path, "pass")
    write_bot(tmp_path, "def act(self turn): pass", "Broken")
    with pytest.raises(Refusal, match=message):
        bot_class(spec)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_loads_as_windows_saves_it(tmp_path, encoding):
    source = "import upcard\r\nclass A(upcard.Bot):\r\n    suit = '♠'\r\n"
    (tmp_path / "a.py").write_bytes(source.encode(encoding))
    assert bot_class(f"{tmp_path}/a.py:A").suit == "♠"


def test_a_file_imports_its_neighbours_and_prints_to_stderr(tmp_path, capsys):
    (tmp_path / "beside_my_bot.py").write_text("UNIT = 7")
    spec = write_bot(tmp_path, "unit = UNIT", above="from beside_my_bot import UNIT; print('hi')")
    assert bot_class(spec).unit == 7
    assert capsys.readouterr() == ("", "hi\n")


def test_an_edit_does_not_count_in_mid_run(tmp_path):
    assert bot_class(spec := write_bot(tmp_path, "unit = 1")).unit == 1
    write_bot(tmp_path, "unit = 2")
    assert bot_class(spec).unit == 1


def test_checking_a_spec_finds_its_file_and_does_not_run_it(tmp_path):
    check_spec(write_bot(tmp_path, "pass", above="raise SystemExit"))
    with pytest.raises(Refusal, match="Cannot read"):
        check_spec(f"{tmp_path}/gone.py:MyBot")
