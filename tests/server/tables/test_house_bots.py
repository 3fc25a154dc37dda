import asyncio
import json
import os
import re
import stat
import subprocess
import sys

import pytest
from live import RawClient
from own_bots import write_bot

from upcard import protocol as p
from upcard.bots.runner import RunnerError
from upcard.engine import events as ev
from upcard.refusal import Refusal
from upcard.server.config import Limits, TableConfig, load_config
from upcard.server.workers import Worker

BOT = """
import os, pathlib
from upcard import Bot

class Mine(Bot):
    def bet(self):
        print("a bot may print")
        return 7

    def act(self, turn):
        pathlib.Path(__file__).with_suffix(".asked").touch()
        {}
"""


@pytest.mark.parametrize(
    ("body", "source"),
    [
        ("return 'stand'", "bot"),
        ("1 / 0", "timer"),
        ("return 'split'", "timer"),
        ("os._exit(1)", "timer"),
        ("while True: pass", "timer"),
    ],
)
async def test_a_bot_that_fails_gets_the_default_and_play_goes_on(serve, tmp_path, body, source):
    (tmp_path / "mine.py").write_text(BOT.format(body))
    table = TableConfig(name="t", bots=(f"{tmp_path / 'mine.py'}:Mine",), model="infinite")
    server = await serve(table, cards="10 10 9 10 6 9", worker=Worker)
    ann = await RawClient.signed_in(server.url, "ann", "t")
    await ann.bet()
    await ann.act("stand")
    if "while" in body:
        async with asyncio.timeout(30):
            while not (tmp_path / "mine.asked").exists():
                await asyncio.sleep(0.01)
        await ann.must(p.GetTables())
        server.clock.advance(5)
    await ann.next(ev.RoundEnded)
    assert (ann.seen(ev.Acted)[1].action, ann.seen(ev.Acted)[1].source) == ("stand", source)
    await ann.until(lambda: ann.view.seats[7].next_bet)
    assert ann.view.seats[7].next_bet.bet == 700


async def test_a_strategy_that_sits_out_holds_up_no_one_and_starts_no_clock(serve, tmp_path):
    (tmp_path / "shy.toml").write_text('count = "hilo"\nsit_out_at = 0')
    table = TableConfig(name="t", bots=(str(tmp_path / "shy.toml"), "basic"), model="infinite")
    server = await serve(table, cards="10 10 10 9 10 10 " * 2)
    ann = await RawClient.signed_in(server.url, "ann", "t")
    await RawClient.signed_in(server.url, "bob", "t", seats=0)
    await ann.until(lambda: ann.seen(p.SatOut) and ann.seen(ev.BetPlaced))
    server.clock.advance(60)
    await ann.play_round()
    (started,) = ann.seen(ev.RoundStarted)
    assert sorted(wager.name for wager in started.wagers) == ["ann", "basic#2"]


async def test_a_table_of_bots_deals_on_while_one_of_them_sits_out(serve, tmp_path):
    (tmp_path / "shy.toml").write_text('count = "hilo"\nsit_out_at = 0')
    table = TableConfig(name="t", bots=(str(tmp_path / "shy.toml"), "basic"), model="infinite")
    server = await serve(table, cards="10 10 10 9")
    bob = await RawClient.signed_in(server.url, "bob", "t", seats=0)
    await bob.until(lambda: bob.seen(p.SatOut) and bob.seen(ev.BetPlaced))
    assert not bob.seen(ev.RoundStarted)
    server.clock.advance(1)
    assert [wager.name for wager in (await bob.next(ev.RoundStarted)).wagers] == ["basic#2"]


async def test_the_log_calls_a_failed_bot_what_its_table_does(serve, tmp_path, caplog):
    (tmp_path / "mine.py").write_text(BOT.format("1 / 0"))
    table = TableConfig(name="t", bots=(f"{tmp_path / 'mine.py'}:Mine",), model="infinite")
    server = await serve(table, cards="10 10 9 10 6 9", worker=Worker)
    ann = await RawClient.signed_in(server.url, "ann", "t")
    await ann.play_round()
    assert re.findall(r"Mine#\d", caplog.text) == [ann.view.seats[7].name] == ["Mine#1"]


async def test_a_workers_stdin_is_not_the_pipe_that_it_waits_on():
    """On Windows that makes `import numpy` hang: https://github.com/numpy/numpy/issues/24290"""
    worker = Worker()
    assert not stat.S_ISFIFO((await worker.call(os.fstat, 0)).st_mode)
    await worker.close()


async def test_play_goes_on_when_no_process_can_be_started(serve, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    table = TableConfig(name="t", bots=("mimic",), model="infinite")
    server = await serve(table, cards="10 10 9 10 6 9", worker=Worker)
    ann = await RawClient.signed_in(server.url, "ann", "t")
    await ann.bet()
    await ann.act("stand")
    assert await ann.next(ev.RoundEnded)


async def test_a_house_bot_refills_by_itself(serve):
    table = TableConfig(name="t", min_bet=1, max_bet=1, bots=("mimic",))
    server = await serve(table, cards="10 10 10 9 7 10 " * 12)
    ann = await RawClient.signed_in(server.url, "ann", "t")
    for _ in range(12):
        await ann.play_round(1)
    assert sum(s.net for s in ann.seen(ev.Settled) if s.seat == 7) == -1200
    assert all(len(started.wagers) == 2 for started in ann.seen(ev.RoundStarted))


async def test_a_worker_passes_on_results_refusals_and_faults():
    from upcard.engine.cards import parse_card

    worker = Worker()
    assert await worker.call(os.getpid) != os.getpid()
    with pytest.raises(Refusal, match="not a card"):
        await worker.call(parse_card, "X")
    with pytest.raises(RunnerError, match="ZeroDivisionError"):
        await worker.call(divmod, 1, 0)
    await worker.close()


async def test_a_bots_prints_are_not_flushed_over_a_full_screen_table(capfd, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    worker = Worker()
    await worker.call(print, "thinking")
    await worker.close()
    assert capfd.readouterr() == ("", "")


def test_the_servers_own_process_never_loads_numba():
    code = "import sys, upcard.server.server; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
async def test_a_worker_is_killed_with_the_children_that_a_bot_forked():
    worker = Worker()
    await worker.call(exec, "import os, time\nif not os.fork(): time.sleep(20); os._exit(0)")
    await asyncio.wait_for(worker.close(), 10)
    assert await worker.call(abs, -1) == 1
    await worker.close()


async def test_closing_a_table_while_its_bot_thinks_is_no_fault(serve, caplog):
    server = await serve(limits=Limits(tables_per_player=1), worker=Worker)
    ann = await RawClient.signed_in(server.url, "ann")
    for name in ("first", "second"):
        await ann.must(p.CreateTable(name, bots=("mimic",), model="infinite"))
        await ann.must(p.Enter(name))
        await ann.must(p.Leave())
    await ann.must(p.Enter("second"))
    await ann.until(lambda: ann.view.seats[7].next_bet)
    assert "failed" not in caplog.text


async def test_a_house_bot_takes_arguments_and_is_told_when_the_server_stops(serve, tmp_path):
    body = """
        def __init__(self, path, text): self.save = lambda: pathlib.Path(path).write_text(text)
        def see_end(self): self.save()
    """
    spec = write_bot(tmp_path, body, above="import pathlib")
    spec += f"({str(tmp_path / 'saved')!r}, 'a//b,c')"
    (tmp_path / "server.toml").write_text(
        f"[[tables]]\nname = 't'\nmodel = 'infinite'\nbots = {json.dumps([spec])}"
    )
    server = await serve(*load_config(tmp_path / "server.toml").tables, worker=Worker)
    await (await RawClient.signed_in(server.url, "ann", "t")).play_round()
    await server.__aexit__()
    assert (tmp_path / "saved").read_text() == "a//b,c"
