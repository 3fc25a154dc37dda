import asyncio
import io
import json
import sys

import pytest
from live import RawClient
from scripted_rounds import record

from upcard import protocol as p
from upcard.clients.connection.address import Address
from upcard.clients.connection.connection import Connection
from upcard.clients.connection.sign_ins import SignIns

STANDS_ON_ELEVEN = ("5S 6H 6S 10H 2D", "stand")

RELEASED = {
    "version": 1,
    "strategy": {
        "classic": {
            "score": {"asked": 700, "right": 600},
            "missed": {
                f"hard {total} v {up}": {
                    "spot": {"cards": [str(total - 10), "10"], "up": str(up)},
                    "right_since": up % 3,
                    "due": 3,
                }
                for total in range(12, 18)
                for up in range(2, 11)
            },
        }
    },
    "counting": {"true count": {"asked": 9, "right": 4}},
    "played_until": {},
}
"""More than one frame holds."""


@pytest.fixture
def train(upcard, monkeypatch):
    def run(answers, *options):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answers))
        return upcard("train", "--ascii", *options)

    return run


def scores(document):
    return {each["name"]: (each["right"], each["asked"]) for each in document["skills"]}


def with_released_file(home, **changes):
    home.mkdir(exist_ok=True)
    (home / "training.json").write_text(json.dumps(RELEASED | changes))


def test_a_newcomer_is_shown_an_empty_chart(upcard):
    ran = upcard("progress")
    assert ran.status == 0
    assert "0 known" in ran.out and "No round yet." in ran.out
    assert "--server" in ran.out and "--server" in upcard("train", "--only", "mistakes").out


def test_the_chart_is_marked_without_colour_too_and_mistakes_are_priced(upcard, home):
    record(home / "upcard.db", STANDS_ON_ELEVEN, ("10S 6H 10D 10H 2D", "stand"))
    out = upcard("progress", "--ascii").out
    assert "hard 11  Dh Dh Dh Dh!Dh Dh" in out and "S +S  S" in out
    assert "upcard train --variant classic --only mistakes" in out
    (stretch,) = upcard("progress", "--json").json["stretches"]
    assert stretch["cost"] == pytest.approx(upcard("review", "--json").json["ev_lost"])


def test_a_released_file_loads_whole_and_stays_so(upcard, train, home):
    with_released_file(home)
    train("3\n", "tray")
    found = upcard("progress", "--json").json
    assert found["cells"] == {"known": 0, "learning": 36, "missed": 18, "unmet": 306}
    assert scores(found).items() >= {"strategy": (600, 700), "Hi-Lo: true count": (4, 9)}.items()
    kept = json.loads((home / "training.json").read_text())
    assert kept["strategy"]["classic"]["missed"] == RELEASED["strategy"]["classic"]["missed"]


def test_a_hand_that_the_first_release_had_taught_does_not_come_back(upcard, home):
    db = record(home / "upcard.db", STANDS_ON_ELEVEN)
    with_released_file(home, played_until={f"@{db.resolve()}": 2**50})
    assert "hard 11 v 6" not in upcard("progress", "--json").json["missed"]


def test_a_host_answers_for_a_guest_only_by_naming_them(upcard, train, home):
    record(home / "upcard.db", STANDS_ON_ELEVEN)
    assert "--player Ann would keep it" in " ".join(train("3\n", "tray").out.split())
    assert scores(upcard("progress", "--player", "Ann", "--json").json) == {}
    train("d\n", "--player", "ann")
    (home / "training.json").unlink()
    assert scores(upcard("progress", "--player", "Ann", "--json").json) == {"strategy": (1, 1)}


def test_what_was_drilled_with_no_account_reaches_ones_own_once(upcard, train, home):
    with_released_file(home)
    train("99\n", "tray")
    db = record(home / "upcard.db", STANDS_ON_ELEVEN)
    SignIns.for_database(db).worked("Ann", "token", person=True)
    train("99\n", "tray")
    before = upcard("progress", "--json").json
    assert (scores(before)["decks left"], scores(before)["strategy"]) == ((0, 2), (600, 700))
    (home / "training.json").unlink()
    assert upcard("progress", "--json").json == before


async def sign_in(server):
    async with Connection(Address.parse(server.url), "Ann") as connection:
        return connection._hello


async def test_a_terminal_and_a_server_have_the_same_progress(serve, upcard, train, home):
    with_released_file(home)
    server = await serve()
    hello = await sign_in(server)
    await asyncio.to_thread(train, "99\n", "tray", "--server", server.url)
    phone = await RawClient.open(server.url)
    await phone.must(hello)
    await phone.must(p.Answer((await phone.must(p.StartDrill("tray"))).number, guess=99))
    theirs = await phone.must(p.GetProgress())
    ours = (await asyncio.to_thread(upcard, "progress", "--server", server.url, "--json")).json
    assert scores(ours) == {each.name: (each.right, each.asked) for each in theirs.skills}
    assert (ours["missed"], scores(ours)["decks left"]) == (list(theirs.missed), (0, 2))
    assert len(theirs.missed) == 54


async def test_answers_outlast_a_server_that_goes_in_mid_drill(serve, upcard, monkeypatch):
    server, loop = await serve(), asyncio.get_running_loop()
    await sign_in(server)

    class Answers(io.StringIO):
        def readline(self, _):
            if not self.tell():
                asyncio.run_coroutine_threadsafe(server.__aexit__(), loop).result()
            return super().readline()

    monkeypatch.setattr(sys, "stdin", Answers("99\n99\n"))
    ran = await asyncio.to_thread(upcard, "train", "tray", "--server", server.url)
    assert (ran.status, "saved here" in ran.err) == (0, True)
    again = await serve(port=server.port)
    ran = await asyncio.to_thread(upcard, "progress", "--server", again.url, "--json")
    assert scores(ran.json) == {"decks left": (0, 2)}
