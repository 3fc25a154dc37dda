import asyncio
import random
import re
import sys
from ipaddress import ip_address
from urllib.parse import parse_qsl

import pytest
from live import RawClient
from websockets.exceptions import ConnectionClosed

from upcard import protocol as p
from upcard.cli.views.serving import lan_addresses
from upcard.engine import events as ev


@pytest.fixture
async def start(tmp_path):
    """Starts `upcard serve` as a process of its own."""
    processes = []

    async def start(*flags):
        command = ("-m", "upcard", "serve", "--port", "0", "--pace", "0", "--db", "live.db")
        process = await asyncio.create_subprocess_exec(
            sys.executable, *command, *flags, cwd=tmp_path, stdout=asyncio.subprocess.PIPE
        )
        processes.append(process)
        line = await asyncio.wait_for(process.stdout.readline(), 60)
        return process, re.search(r"http://\S+", line.decode())[0]

    yield start
    for process in processes:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def play_until_cut_off(client):
    with pytest.raises(ConnectionClosed):
        while True:
            if client.turn:
                await client.act(client.turn.actions[0])
            else:
                await client.play_round(1)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
async def test_no_kill_loses_what_was_acknowledged(start, upcard, tmp_path):
    rng, told = random.Random(1), {}
    for how in ("kill", "kill", "terminate", "kill"):
        process, url = await start("--variant", "classic", "--bots", "0")
        ann = await RawClient.signed_in(url, "ann", "classic", seats=3)
        for seat in ann.seats:
            if ann.view.betting and not ann.view.seats[seat].next_bet:
                await ann.must(p.Bet(ann.view.betting, seat, 100))
        playing = asyncio.create_task(play_until_cut_off(ann))
        enough = len(ann.log) + rng.randrange(50, 300)
        while len(ann.log) < enough and not playing.done():
            await asyncio.sleep(0)
        getattr(process, how)()
        await playing
        assert await asyncio.wait_for(process.wait(), 10) == (-9 if how == "kill" else 0)
        assert upcard("audit", "--db", tmp_path / "live.db").status == 0
        for event in ann.seen(ev.RoundEvent):
            if isinstance(event, ev.RoundStarted):
                earlier, events = told.get(event.round, []), []
                told[event.round] = events
            assert earlier[len(events) :][:1] in ([], [event])
            events.append(event)

    _, url = await start("--variant", "classic", "--bots", "0")
    ann = await RawClient.signed_in(url, "ann", "classic", seats=0)
    await ann.must(p.Leave())
    assert len(told) >= 10
    for round_id, events in told.items():
        stored = upcard("replay", round_id, "--db", tmp_path / "live.db", "--json").json["events"]
        cards = [event.card for event in events if isinstance(event, ev.Dealt)]
        actions = [event.action for event in events if isinstance(event, ev.Acted)]
        assert [each["card"] for each in stored if "card" in each][: len(cards)] == cards
        assert [each["action"] for each in stored if "action" in each][: len(actions)] == actions


def test_the_addresses_for_friends_are_not_this_machines_loopback():
    assert not any(ip_address(each).is_loopback for each in lan_addresses())


async def test_it_serves_its_example_configuration(start, upcard, tmp_path):
    (tmp_path / "server.toml").write_text(upcard("serve", "--example-config").out)
    _, url = await start("--config", "server.toml")
    ann = await RawClient.signed_in(url, "ann")
    assert (await ann.must(p.Enter("back room", "change-me"))).table.min_bet == 2500


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--port", "99999"], "port"),
        (["--host", "a..b"], "a..b"),
        (["--pace", "-1"], "pace"),
        (["--config", "no.toml"], "no.toml"),
    ],
)
def test_a_wrong_flag_is_named(upcard, flags, words):
    ran = upcard("serve", *flags)
    assert (ran.status, words in ran.err) == (2, True)


NIGHT = """
database = "data/night.db"
hosts = ["Hal"]
registration_code = "open sesame"
[[tables]]
name = "back room"
code = "1234"
[[tournaments]]
name = "cup"
"""


async def test_it_prints_links_that_work_and_plays_on_the_configured_database(tmp_path):
    (tmp_path / "server.toml").write_text(NIGHT)
    command = "-m", "upcard", "serve", "--port", "0", "--config", tmp_path / "server.toml"
    process = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=-1)
    try:
        said = (await asyncio.wait_for(process.stdout.readuntil(b"Ctrl-C"), 60)).decode()
        lobby, cup, table, host = (dict(parse_qsl(x)) for x in re.findall(r"/#([^\s\"]+)\n", said))
        assert lobby == {"register": "open sesame"} and cup == {"tournament": "cup"} | lobby
        assert "The tournament cup, for a phone's camera:\n\u2588" in said
        ann, hal = [await RawClient.open(re.search(r"http://\S+", said)[0]) for _ in range(2)]
        await ann.must(p.Hello(1, "ann", "a" * 30, registration=table["register"]))
        await ann.must(p.Enter(table["table"], table["code"]))
        await hal.must(p.Hello(1, host["name"], "h" * 30, code=host["signin"]))
        assert (await hal.must(p.Enter("back room"))).host
    finally:
        process.terminate()
        await process.communicate()
    assert (tmp_path / "data/night.db").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", None),
        ('metrics_from = ["lan"]', "'lan' is not an IP address"),
        ("registration_open = false", "does nothing while registration is closed"),
        ('tls_certificate = "none.pem"', "none.pem"),
        ('[[tables]]\nbots = ["broken.py:Bot"]', "broken.py"),
        ('[[tournaments]]\nname = "big"\nmin_bet = 2000\nmax_bet = 2000', "covers the minimum"),
    ],
)
def test_a_check_says_what_is_wrong_and_makes_nothing(upcard, tmp_path, line, cause):
    (tmp_path / "broken.py").write_text("raise OSError")
    (file := tmp_path / "server.toml").write_text(NIGHT + line if "[[" in line else line + NIGHT)
    ran = upcard("serve", "--config", file, "--check")
    assert ran.status == (2 if cause else 0)
    assert (cause or "open 1 table and 1 tournament") in ran.out + ran.err
    assert not (tmp_path / "data").exists()


def test_a_check_refuses_a_database_that_is_not_ours_or_cannot_be_made(upcard, tmp_path):
    (other := tmp_path / "other.db").write_text("words " * 100)
    assert "not an upcard database" in upcard("serve", "--check", "--db", other).err
    assert "cannot be written" in upcard("serve", "--check", "--db", other / "a.db").err
