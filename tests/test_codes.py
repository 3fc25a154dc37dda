"""pyright holds each use of a code to `codes.py`. These close what it leaves open."""

import ast
import re
from pathlib import Path
from typing import get_args

from upcard import protocol
from upcard.codes import Local, Sent

ROOT = Path(__file__).parents[1]
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for package in ROOT.glob("*/__init__.py")
    for path in package.parent.rglob("*.py")
    if "node_modules" not in path.parts
}


def given(*places):
    text = "".join(source for name, source in SOURCES.items() if name.startswith(places))
    return set(re.findall(r'(?:Refusal|Refused|Goodbye|Left|Notice|__init__)\(\s*"(\w+)"', text))


def test_the_codes_listed_as_sent_are_those_that_the_server_gives():
    for_the_host = {"port_in_use", "cannot_listen", "bad_certificate"}
    forestalled = {"in_round", "betting_closed"}
    places = ("server/", "protocol/", "engine/play/table", "store/accounts")
    places += ("files/names", "files/settings", "engine/play/tournament")
    places += ("coach/drills", "coach/methods", "coach/sittings")
    found = given(*places)
    assert found - for_the_host - forestalled == set(get_args(Sent))


def test_no_code_is_listed_that_nothing_gives():
    assert set(get_args(Local)) - given("") == set()


def test_a_code_is_looked_for_only_in_a_set_that_is_typed():
    """pyright passes `code in ("banned", "typo")`, since one of the two could match."""
    sets = [
        (name, ast.unparse(node.comparators[0]))
        for name, source in SOURCES.items()
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn)
        if ast.unparse(node.left).endswith(".code")
    ]
    assert sets
    assert [each for each in sets if f"{each[1]}: set[Code] =" not in SOURCES[each[0]]] == []


def test_the_protocol_page_has_every_code_that_is_sent():
    page = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
    assert set(get_args(Sent)) - set(re.findall(r"`(\w+)`", page)) == set()


def test_a_later_releases_code_still_reaches_the_player():
    frame = '[{"type": "goodbye", "code": "new", "message": "Bye."}]'
    assert protocol.decode_frame(frame) == [protocol.Goodbye("new", "Bye.")]
