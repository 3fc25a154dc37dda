import pytest
from own_bots import write_bot

from upcard import Refusal, Rules
from upcard.bots.seat import BotSeat
from upcard.bots.specs import check_spec, label, load_bot, parse_bots

KEEPS = "def __init__(self, first=0, *, path='', more=()):\n    self.got = first, path, more"


def made(spec):
    return BotSeat(spec, Rules(), "infinite", 1, 100, 100).bot


def test_literals_reach_the_bot_and_are_its_own(tmp_path):
    spec = write_bot(tmp_path, KEEPS) + """(-1.5, path="C:\\\\a,b:c(.csv", more=[1, {2: None}])"""
    assert parse_bots(f"basic, {spec} ,{spec},hilo") == ("basic", spec, spec, "hilo")
    check_spec(spec)
    assert made(spec).got == (-1.5, "C:\\a,b:c(.csv", [1, {2: None}]) and label(spec) == "MyBot"
    assert made(spec).got[2] is not made(spec).got[2]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("(path=q.json)", "Text needs quotes"),
        ("(open('ran', 'w'))", "are literals"),
        ("(*[1])", "are literals"),
        ("(**{'first': 1})", "Cannot read"),
        ("(first=1, first=2)", "Cannot read"),
        ("(1)(2)", "Cannot read"),
        ("(1,basic", "Cannot read"),
        ("(firts=1)", "takes first, path, more"),
    ],
)
def test_other_arguments_are_refused_and_never_run(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Refusal, match=words):
        (spec,) = parse_bots(write_bot(tmp_path, KEEPS) + arguments)
        load_bot(spec)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("text", ["hilo(3)", "hilo(1,2)", "mine.py(1)"])
def test_only_a_class_takes_arguments(text):
    with pytest.raises(Refusal, match="only a class of your own"):
        check_spec(parse_bots(text)[0])


def test_a_path_may_have_commas_brackets_and_quotes(tmp_path):
    (folder := tmp_path / "ann's (old, odd), bots").mkdir()
    spec = write_bot(folder, KEEPS)
    assert parse_bots(f"{spec},basic,{spec}(1, more=2)") == (spec, "basic", f"{spec}(1, more=2)")
    assert made(f"{spec}(1, more=2)").got == (1, "", 2)
