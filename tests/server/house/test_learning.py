import asyncio
import sqlite3
from contextlib import closing

import pytest
from live import RawClient

from upcard import Action
from upcard import protocol as p
from upcard.server.config import TableConfig
from upcard.server.house.learning import REVIEWS_COST
from upcard.server.workers import Worker
from upcard.store import learning

ELEVEN = "5 6 6 10 2"
TWELVE_AT_A_HIGH_COUNT = "2 2 3 3 4 4 5 5 6  10 3 2 10 9"
ONE_DECK = TableConfig(name="t", rules={"decks": 1})
BY_ONE_INDEX = p.Method(indices=(("hard 12", "3", Action.STAND, Action.HIT, 2),))


async def after_a_mistake(server):
    ann = await RawClient.signed_in(server.url, "Ann", "t")
    await ann.bet()
    await ann.act("stand")
    return ann


async def test_a_mistake_is_summed_up_drilled_and_learnt_across_a_restart(serve):
    server = await serve(cards=ELEVEN, worker=Worker)
    ann = await after_a_mistake(server)
    summary = await ann.must(p.GetSummary())
    (mistake,), play = summary.mistakes, summary.play
    assert (mistake.verdict.hand, summary.kinds["hard"]) == ("hard 11 v 6", (1, 1))
    assert summary.habits == (p.Habit(mistake, pytest.approx(mistake.verdict.cost), 1),)
    assert play.net == pytest.approx(play.edge - play.ev_lost + play.luck)
    assert not (await ann.must(p.GetSummary(since=mistake.at + 1))).play.rounds

    drilled = await ann.must(p.StartDrill(only="mistakes"))
    for _ in range(3):
        assert drilled.question.again
        drilled = await ann.must(p.Answer(drilled.number, Action.DOUBLE))
    assert (drilled.mark.right, drilled.question) == (True, None)

    await server.__aexit__()
    ann = await RawClient.signed_in((await serve()).url, "Ann")
    progress = await ann.must(p.GetProgress())
    assert (progress.missed, progress.skills[0].lately) == ((), (True, True, True))


async def test_one_players_progress_is_no_one_elses(serve):
    server = await serve(cards=ELEVEN)
    ann, bob = await after_a_mistake(server), await RawClient.signed_in(server.url, "Bob")
    first = await ann.must(p.StartDrill())
    assert await bob.refusal(p.Answer(first.number)) == "stale_decision"
    await ann.must(p.Answer(first.number))
    assert (
        (await bob.must(p.GetProgress())).missed == (await bob.must(p.GetAttempts())).attempts == ()
    )


async def test_an_answer_counts_once_and_only_for_its_own_question(serve):
    ann = await RawClient.signed_in((await serve()).url, "Ann")
    first = await ann.must(p.StartDrill("tray"))
    assert await ann.refusal(p.Answer(first.number, Action.HIT)) == "illegal_action"
    second = await ann.must(p.Answer(first.number, guess=0))
    assert await ann.refusal(p.Answer(first.number, guess=0)) == "stale_decision"
    await ann.must(p.StartDrill("flash"))
    assert await ann.refusal(p.Answer(second.number, guess=0)) == "stale_decision"
    assert len((await ann.must(p.GetAttempts())).attempts) == 1


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        (p.StartDrill(variant="/etc/passwd"), "unknown_variant"),
        (p.GetProgress("clasic"), "unknown_variant"),
        (p.StartDrill("count", method=p.Method("mine.toml")), "unknown_strategy"),
        (p.StartDrill("count", "simple"), "nothing_to_count"),
        (p.StartDrill("flash", method=p.Method(tags=((1,) * 10,) * 2)), "nothing_to_count"),
        (p.StartDrill("indices", method=p.Method(indices=0)), "nothing_to_drill"),
        (p.CheckCount(), "not_at_table"),
    ],
)
async def test_what_cannot_be_drilled_is_refused_with_its_cause(serve, asked, code):
    ann = await RawClient.signed_in((await serve()).url, "Ann")
    assert await ann.refusal(asked) == code


async def test_a_private_tables_own_rules_are_drilled_only_by_those_who_played_them(serve):
    den = TableConfig(name="t", rules={"decks": 2}, code="secret")
    server = await serve(den, cards=ELEVEN)
    ann, bob = [await RawClient.signed_in(server.url, name) for name in ("Ann", "Bob")]
    await ann.must(p.Enter("t", "secret"))
    await ann.must(p.Sit())
    await ann.bet()
    await ann.act("stand")
    await ann.must(p.Leave())
    variant = (await ann.must(p.GetProgress())).variant
    assert (await ann.must(p.StartDrill(variant=variant))).question.again
    assert await bob.refusal(p.StartDrill(variant=variant)) == "unknown_variant"


async def test_reviews_wait_for_the_accounts_allowance(serve):
    server = await serve()
    ann = await RawClient.signed_in(server.url, "Ann")
    for _ in range(100 // REVIEWS_COST):
        await ann.must(p.GetSummary())
    await ann.socket.send(p.encode(p.GetSummary(id=999)), text=True)
    await ann.sync()
    await ann.sync()
    assert all(each.re != 999 for each in ann.seen(p.Summary))
    answered = asyncio.create_task(ann.until(lambda: ann.seen(p.Summary)[-1].re == 999))
    server.clock.advance(10)
    await answered


async def test_attempts_are_kept_once_and_up_to_a_limit(serve, monkeypatch):
    monkeypatch.setattr(learning, "MAX_ATTEMPTS", 5)
    ann = await RawClient.signed_in((await serve()).url, "Ann")
    attempts = tuple(p.Attempt(at, "decks left") for at in range(7))
    for some in (attempts[:4], attempts[:4], attempts[2:]):
        await ann.must(p.SaveAttempts(some))
    assert (await ann.must(p.GetAttempts())).attempts == attempts[2:]


async def at_twelve(serve):
    server = await serve(ONE_DECK, cards=TWELVE_AT_A_HIGH_COUNT)
    ann = await RawClient.signed_in(server.url, "Ann", "t")
    await ann.bet()
    await ann.act("hit", "hit", "stand")
    return server, ann


@pytest.mark.parametrize("method", [BY_ONE_INDEX, None])
async def test_a_missed_departure_is_a_mistake_only_for_one_who_asked(
    serve, upcard, tmp_path, method
):
    _, ann = await at_twelve(serve)
    await ann.bet()
    await ann.until(lambda: ann.turn)
    await ann.must(p.Act(ann.turn.decision, Action.HIT, True, method))
    said = (await ann.next(p.Coached)).verdict
    assert (said.grade, said.best) == (("mistake", "stand") if method else ("best", "hit"))
    await ann.until(lambda: ann.view.betting)
    assert (await ann.must(p.GetReview())).rounds[0].verdicts == (said,)
    upcard("export", tmp_path / "out.db", "--db", tmp_path / "live.db")
    with closing(sqlite3.connect(tmp_path / "out.db")) as out:
        assert [*out.execute("SELECT grade, best FROM decisions")][-1] == (said.grade, said.best)
    departures = (await ann.must(p.GetProgress())).departures
    assert departures == ({"Hi-Lo": ("hard 12 v 3",)} if method else {})


async def test_the_count_and_the_bet_are_checked_and_remembered(serve):
    _, ann = await at_twelve(serve)
    await ann.until(lambda: ann.view.betting)
    told = await ann.must(p.CheckCount())
    assert (told.right, len(told.earlier), "+9" in told.text) == (None, 9, True)
    assert [(await ann.must(p.CheckCount(guess=each))).right for each in (8, 9)] == [False, True]
    await ann.must(p.Bet(ann.view.betting, ann.seats[0], 1000, method=p.Method(unit=1000)))
    await ann.until(lambda: ann.seen(p.Checked)[-1].unit)
    assert ann.seen(p.Checked)[-1].text.endswith("your ramp bets 12 units: 120.")
    # The hole card is a ten, and is not in it.
    assert "+10" in (await ann.must(p.CheckCount())).text
    skills = {each.name: each.lately for each in (await ann.must(p.GetProgress())).skills}
    assert skills == {"Hi-Lo: count at a table": (False, True), "Hi-Lo: bets at a table": (False,)}


@pytest.mark.parametrize(
    ("variant", "cards", "actions", "cells"),
    [
        ("classic", "8 A 8 5", "", []),
        ("classic", "8 6 8 5", "", [("", "pair 8", "6")]),
        ("double-exposure", "10 A 9 7", "", [("", "hard 19", "soft 18")]),
        ("spanish", "5 K 6 7 3", "double", [("after double", "hard 14", "10")]),
        ("free-bet", "8 6 8 5 10 9", "split stand", [("free", "hard 17", "6")]),
    ],
)
async def test_a_hint_says_where_its_turn_is_on_the_chart(serve, variant, cards, actions, cells):
    server = await serve(TableConfig(name="t", variant=variant, model="infinite"), cards=cards)
    ann = await RawClient.signed_in(server.url, "Ann", "t")
    await ann.bet()
    await ann.act(*actions.split())
    await ann.until(lambda: ann.turn)
    assert list((await ann.must(p.GetHint(ann.turn.decision, cells=True))).cells) == cells
    on_chart = {
        (part.key, row.label, f"{part.dealer} {up}".strip())
        for part in (await ann.must(p.GetChart())).parts
        for row in part.rows
        for up in part.ups
    }
    assert on_chart >= set(cells)
