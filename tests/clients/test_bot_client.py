import asyncio

import pytest
from live import PATIENCE, RawClient
from visits import drop_all, eventually, visiting

from upcard.clients.bot_client import BotClient, spare_name
from upcard.clients.connection.sign_ins import SignIns
from upcard.engine import events as ev
from upcard.refusal import Refusal
from upcard.server.config import TableConfig

TABLE = TableConfig(name="t", model="infinite", min_bet=5, max_bet=1000)


@pytest.fixture
def own_bot(tmp_path):
    def write(body):
        path = tmp_path / "mine.py"
        path.write_text(f"import time, upcard\nclass Mine(upcard.Bot):\n {body}", encoding="utf-8")
        return f"{path}:Mine"

    return write


async def test_a_bot_plays_its_rounds_and_no_more(serve):
    server, reports = await serve(TABLE, cards="5 6 6 10 10 10 " * 3), []
    async with visiting(server, "robot", sit=False, bot=True) as visit:
        await BotClient(visit, "basic", reports.append).run(2)
        assert (visit.table.balance, reports) == (102_000, [])


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("def act(self, turn): 1 / 0", "raised ZeroDivisionError"),
        ("def act(self, turn): return 'redraw'", "not one of its choices"),
        ("def act(self, turn): time.sleep(1)", "stalled"),
        ("def bet(self): return -1", "bet -1"),
        ("def __init__(self): raise SystemExit", "as it was made"),
    ],
)
async def test_a_faulty_bot_is_reported_and_play_goes_on(serve, own_bot, body, problem):
    server = await serve(TABLE, cards="10 9 10 9 " * 3)
    async with visiting(server, "robot", sit=False, bot=True) as visit:
        reports, seconds = [], 0.3 if problem == "stalled" else PATIENCE
        await BotClient(visit, own_bot(body), reports.append, seconds).run(2)
        assert problem in reports[0]
        assert len(reports) > 1, "each round's fault is reported, not just the first"
        assert visit.table.balance == 101_000


async def test_a_bot_that_bets_0_sits_out_and_still_sees_the_cards(serve, own_bot):
    table = TableConfig(name="t", model="infinite")
    server = await serve(table, cards="10 10 9 10  10 10 10 9 10 10")
    ann = await RawClient.signed_in(server.url, "ann", "t")
    waits = "seen = 0\n def see_card(self, card): self.seen += 1\n def bet(self): return self.seen"
    async with visiting(server, "robot", sit=False, bot=True) as visit:
        playing = asyncio.create_task(BotClient(visit, own_bot(waits), print).run(1))
        await eventually(lambda: visit.table.sitting_out)
        await ann.play_round()
        await ann.play_round()
        await asyncio.wait_for(playing, PATIENCE)
    bets = [[wager.bet for wager in each.wagers] for each in ann.seen(ev.RoundStarted)]
    assert bets == [bets[0][:1], [bets[0][0], 400]]


async def test_a_bot_that_sits_out_alone_says_what_it_waits_for(serve, own_bot):
    said = []
    async with visiting(await serve(TABLE), "robot", sit=False, bot=True) as visit:
        bot = BotClient(visit, own_bot("def bet(self): return 0"), said.append)
        playing = asyncio.create_task(bot.run())
        await eventually(lambda: visit.table.sitting_out)
        playing.cancel()
    assert "until someone else" in said[0]


async def test_a_broke_bot_tops_up(serve, own_bot):
    server = await serve(TABLE, cards="10 10 7 10  10 9 10 9")
    async with visiting(server, "robot", sit=False, bot=True) as visit:
        await BotClient(visit, own_bot("def bet(self): return 1000"), print).run(2)
        assert visit.table.balance == 200_000


async def test_a_bot_plays_on_through_drops(serve):
    server, reports = await serve(TABLE), []
    async with visiting(server, "robot", sit=False, bot=True) as visit:
        playing = asyncio.create_task(BotClient(visit, "hilo", reports.append).run(12))
        for round_id in (2, 5):
            await eventually(lambda round_id=round_id: (visit.table.round or 0) >= round_id)
            drop_all(server)
        await asyncio.wait_for(playing, PATIENCE)
        # A drop can hide a round that is over at the deal, which the bot then cannot count.
        assert visit.tally.dealt == 12 <= server.house.floor.ids.round <= 14
        assert "Reconnected." in reports and not any("FAILED" in report for report in reports)


def test_bots_without_names_never_share_one_and_use_them_again():
    sign_ins = SignIns("a:1")
    with spare_name(sign_ins) as first:
        sign_ins.tokens(first)
        with spare_name(sign_ins) as second:
            assert second != first
    with spare_name(sign_ins) as third:
        assert third == first


async def refusal_of(server, strategy="basic", table="t"):
    async with visiting(server, "robot", table, sit=False, bot=True) as visit:
        with pytest.raises(Refusal) as refused:
            await asyncio.wait_for(BotClient(visit, strategy, print).run(), PATIENCE)
        return refused.value.message, visit.table


async def test_a_bot_takes_no_seat_at_a_table_that_it_cannot_afford(serve):
    why, table = await refusal_of(await serve(TableConfig(name="t", min_bet=2000, max_bet=5000)))
    assert "minimum of 2,000 is more than you have" in why and not table.seats


async def test_a_bot_that_falls_under_a_high_minimum_stops_and_says_why(serve):
    high = TableConfig(name="high", model="infinite", min_bet=1500, max_bet=5000)
    server = await serve(TABLE, high, cards="10 10 7 10")
    async with visiting(server, "robot", sit=False, bot=True):
        server.house.bank.grant(server.house.bank.purse("robot"), 100_000, "top_up")
        why, table = await refusal_of(server, table="high")
    assert "minimum of 1,500" in why and table.balance == 50_000


async def test_a_bot_does_not_wait_at_a_full_table(serve):
    server = await serve(TableConfig(name="t", seats=1))
    await RawClient.signed_in(server.url, "bo", "t")
    assert (await refusal_of(server))[0] == "Every seat at t is taken."


async def test_a_bot_is_told_when_it_leaves(serve, own_bot):
    server, reports = await serve(TABLE, cards="10 9 10 9 " * 3), []
    async with visiting(server, "robot", sit=False, bot=True) as visit:
        await BotClient(visit, own_bot("def see_end(self): 1 / 0"), reports.append).run(1)
    (report,) = reports
    assert "raised ZeroDivisionError as its run ended" in report
