import asyncio

import pytest
from live import RawClient

from upcard import protocol as p
from upcard.bots.seat import BotSeat
from upcard.engine import events as ev
from upcard.engine.play.proof import check_shoe
from upcard.server.config import TableConfig
from upcard.server.tables import shoes


async def test_a_shoe_is_committed_to_seeded_and_then_revealed(serve):
    server = await serve(TableConfig(name="t", rules={"decks": 1, "penetration": 0.3}))
    ann = await RawClient.signed_in(server.url, "ann", "t")
    committed = ann.seen(ev.ShoeCommitted)[0]
    await ann.must(p.Seed(committed.shoe, "ab" * 16))
    await ann.play_round()
    assert await ann.refusal(p.Seed(committed.shoe, "ef" * 16)) == "too_late"
    assert await ann.refusal(p.GetShoe(committed.shoe)) == "not_retired"
    while not ann.seen(ev.ShoeRetired):
        await ann.play_round()
    (retired,) = ann.seen(ev.ShoeRetired)
    assert (retired.commitment, retired.seeds) == (committed.commitment, ("ab" * 16,))
    seen = {dealt.place: dealt.card for dealt in ann.seen(ev.Dealt)}
    assert len(seen) >= 16
    assert check_shoe(retired, "t", ann.seen(p.Entered)[0].rules, seen) is None
    assert (await ann.must(p.GetShoe(committed.shoe))).shoe == retired


async def test_a_watcher_sends_no_seed(serve):
    wes = await RawClient.signed_in((await serve()).url, "wes", "t", seats=0)
    assert await wes.refusal(p.Seed(1, "ab" * 16)) == "not_seated"


async def test_the_shoe_is_retired_when_the_last_person_leaves(serve):
    server = await serve(TableConfig(name="t", bots=("mimic",)))
    ann, bob = [await RawClient.signed_in(server.url, name, "t") for name in ("ann", "bob")]
    await asyncio.gather(ann.play_round(), bob.play_round())
    await ann.must(p.Leave())
    assert not ann.seen(ev.ShoeRetired)
    await bob.must(p.Leave())
    assert bob.seen(ev.ShoeRetired)


async def all_that_is_told(serve, upcard, monkeypatch, db, cards):
    """Plays up to the last decision before the hole card is turned, and then on to the end."""
    told_bots, see = [], BotSeat.see
    monkeypatch.setattr(BotSeat, "see", lambda bot, new: (told_bots.extend(new), see(bot, new)))
    tables = TableConfig(name="t", bots=("perfect",))
    server = await serve(tables, cards=cards, db=db, seed=1, public_url="http://cards.example")
    ann = await RawClient.signed_in(server.url, "ann", "t")
    await ann.until(lambda: ann.view.seats[7].next_bet)
    wes = await RawClient.signed_in(server.url, "wes", "t", seats=0)
    await ann.bet()
    await ann.until(lambda: 7 not in ann.view.turns)
    for action in ("decline", "hit"):
        await ann.must(p.GetHint(ann.turn.decision))
        await ann.must(p.Act(ann.turn.decision, action, coach=True))
        await ann.next(p.Coached)
    again = await RawClient.signed_in(server.url, "ann", "t")
    for request in (p.GetHistory(), p.GetRound(1), p.GetReview(), p.GetShoe(1), p.GetShoe(2)):
        await again.ask(request)
    await again.must(p.GetHint(again.turn.decision))
    await wes.sync()
    commands = [upcard(*words, "--db", db, "--json") for words in (["history"], ["replay", "1"])]
    before = [ann.log[:], again.log[:], wes.log[:], [ran.out for ran in commands]]
    await again.act("stand")
    await again.next(ev.RoundEnded)
    monkeypatch.undo()
    return [*before, told_bots[: told_bots.index(again.seen(ev.Turn)[-1]) + 1]], again.log


async def test_nothing_told_depends_on_a_card_that_is_not_shown(serve, upcard, tmp_path):
    deal = "5H 10S AD 4C 9S"
    with pytest.MonkeyPatch.context() as patch:
        one = await all_that_is_told(serve, upcard, patch, tmp_path / "a.db", f"{deal} 6H 7C 2D KD")
        two = await all_that_is_told(serve, upcard, patch, tmp_path / "b.db", f"{deal} 2D 7C KD 6H")
    assert one[0] == two[0]
    assert one[1] != two[1]


async def test_one_who_comes_back_may_seed_the_same_shoe_but_not_fill_it(serve):
    server = await serve()
    for visit in range(8):
        ann = await RawClient.signed_in(server.url, "ann", "t")
        await ann.must(p.Seed(1, f"{visit:016x}"))
    assert await ann.refusal(p.Seed(1, "f" * 16)) == "too_many_seeds"
    await ann.play_round()
    assert len(ann.seen(ev.ShoeStarted)[0].seeds) == 8
    await ann.must(p.Seed(2, "f" * 16))


async def test_a_shoe_takes_only_so_many_seeds_from_everyone_together(serve, monkeypatch):
    monkeypatch.setattr(shoes, "MAX_SEEDS", 1)
    server = await serve()
    ann, bob = [await RawClient.signed_in(server.url, name, "t") for name in ("ann", "bob")]
    await ann.must(p.Seed(1, "a" * 16))
    assert await bob.refusal(p.Seed(1, "b" * 16)) == "too_many_seeds"


def test_the_servers_own_secrets_are_long_and_never_repeat():
    secrets = {shoes.Shuffler().secret() for _ in range(1000)}
    assert (len(secrets), {*map(len, secrets)}) == (1000, {32})
