import asyncio

import pytest
from live import RawClient, as_host
from recorded_play import tamper

from upcard import protocol as p
from upcard.engine import events as ev
from upcard.refusal import Refusal
from upcard.server.config import Config, TournamentConfig

PEOPLE = "SELECT balance FROM accounts WHERE kind = 'person'"

FIRST_WINS = "10 10 10 10 7 8"
"""Twenty for the button and seventeen for the other, against eighteen."""


async def people(server, *names, **options):
    return [await RawClient.signed_in(server.url, name, **options) for name in names]


async def standings(client):
    return await client.must(p.GetTournament("cup"))


async def go_to_table(client):
    mine = next(each for each in (await standings(client)).entrants if each.name == client.name)
    return await client.must(p.Enter(mine.table))


async def a_final(server, **settings):
    """Two players at their table, the one with the button first."""
    both = ann, bob = await people(server, "ann", "bob")
    await ann.must(p.CreateTournament("cup", **settings))
    await bob.must(p.JoinTournament("cup"))
    await ann.must(p.StartTournament("cup"))
    for client in both:
        await go_to_table(client)
    return sorted(both, key=lambda client: client.seats)


async def let_the_clocks_play(server, client, until):
    for _ in range(600):
        if until(told := await standings(client)):
            return told
        server.clock.advance(4)
        await asyncio.sleep(0)
    raise AssertionError(told)


def finished(told):
    return told.info.status == "finished"


async def test_bets_go_in_turn_and_the_bigger_stack_wins_with_no_balance_touched(serve):
    server = await serve(cards=FIRST_WINS)
    first, second = await a_final(server, rounds=1)
    assert first.view.in_turn == ev.InTurn((1, 2), 1, 1)
    assert await second.refusal(p.Bet(second.view.betting, 2, 1000)) == "not_your_turn"
    for client, chips in ((first, 200), (second, 30)):
        await client.bet(chips)
    for client in (first, second):
        await client.act("stand")
    told = await standings(first)
    podium = [(each.name, each.place, each.stack) for each in told.entrants]
    assert finished(told) and podium == [(first.name, 1, 120_000), (second.name, 2, 97_000)]
    await first.must(p.Leave())
    assert first.seen(ev.Balances)[-1].balances == {first.name: 100_000}
    assert (await first.must(p.GetHistory())).rounds == ()
    assert (await first.must(p.GetLeaderboard())).leaders == ()


async def test_its_chips_and_seats_are_not_an_ordinary_tables(serve):
    server = await serve(cards=FIRST_WINS)
    first, _ = await a_final(server)
    for request in (p.TopUp(), p.Sit(), p.Vacate(1), p.SitOut(first.view.betting, 1)):
        assert await first.refusal(request) == "in_tournament"
    elsewhere = await RawClient.signed_in(server.url, first.name, "t")
    assert elsewhere.welcome.tables == ()
    await elsewhere.bet(300)
    await first.sync()
    assert first.balance == 100_000


@pytest.mark.parametrize("hints", [False, True])
async def test_hints_are_off_unless_it_allows_them(serve, hints):
    first, second = await a_final(await serve(cards=FIRST_WINS), hints=hints)
    await first.bet(), await second.bet(), await first.sync()
    for request in (p.GetHint(first.turn.decision), p.GetChart()):
        assert isinstance(await first.ask(request), p.Refused) is not hints
    await first.must(p.Act(first.turn.decision, "hit", coach=True))
    await first.must(p.GetLeaderboard())
    assert bool(first.seen(p.Coached)) is hints


async def test_someone_idle_bets_the_minimum_and_is_not_waited_for_long_again(serve):
    server = await serve(cards=FIRST_WINS)
    first, second = await a_final(server)
    server.clock.advance(20)
    assert (await second.next(ev.BetPlaced)).bet == 1000
    await second.bet()
    assert (second.seen(p.Clock)[-1].seconds, second.seen(p.Room)[-1].away) == (4, (first.name,))
    await first.act("hit")
    await second.sync()
    assert second.seen(p.Room)[-1].away == ()


async def test_a_tie_for_the_win_plays_on(serve):
    first, second = await a_final(await serve(cards="10 10 10 9 9 8 " + FIRST_WINS), rounds=1)
    for order in ((first, second), (second, first)):
        assert not finished(await standings(first))
        for client in order:
            await client.sync()
            await client.bet()
        for client in order:
            await client.act("stand")
    assert first.seen(ev.InTurn)[1] == ev.InTurn((2, 1), 1, 1, playoff=True)
    assert [(each.name, each.place) for each in (await standings(first)).entrants] == [
        (second.name, 1),
        (first.name, 2),
    ]


async def test_forty_nine_play_down_to_a_podium_through_restarts(serve, upcard):
    cup = TournamentConfig(name="cup", rounds=2, advance=1, players=49)
    server = await serve(tournaments=(cup,))
    for client in await people(server, *(f"p{number}" for number in range(49))):
        await client.must(p.JoinTournament("cup"))
        await client.socket.close()
    moments = (
        lambda t: t.tables[0].played,
        lambda t: t.next_stage,
        lambda t: t.stage == 2,
        finished,
    )
    for moment in moments:
        (wes,) = await people(server, "wes")
        before = await let_the_clocks_play(server, wes, moment)
        await server.__aexit__()
        server = await serve(tournaments=(cup,))
        after = await standings((await people(server, "wes"))[0])
        assert (after.entrants, after.tables) == (before.entrants, before.tables)
    assert [each.stage for each in after.entrants] == [2] * 7 + [1] * 42
    assert [each.place for each in after.entrants[:3]] == [1, 2, 3]
    assert upcard("audit", "--db", server.database).status == 0
    assert {balance for (balance,) in tamper(server.database, PEOPLE)} == {100_000}


async def test_bots_fill_empty_seats_and_those_who_are_out_can_watch_and_replay(serve, upcard):
    server = await serve()
    ann, wes = await people(server, "ann", "wes")
    await ann.must(p.CreateTournament("cup", seats=3, rounds=1, bots=("mimic",) * 3))
    told = await ann.must(p.StartTournament("cup"))
    assert sorted(each.name for each in told.entrants) == ["ann", "mimic#1", "mimic#2"]
    assert await wes.refusal(p.JoinTournament("cup")) == "too_late"
    assert (await wes.must(p.Enter("CUP/Final"))).tournament == "cup"
    await let_the_clocks_play(server, wes, finished)
    rounds = (await wes.must(p.GetHistory(tournament="cup"))).rounds
    assert [each.id for each in rounds] == [e.round for e in wes.seen(ev.RoundEnded)][::-1]
    assert (await wes.must(p.GetRound(rounds[0].id))).table == "cup/final"
    listing = "history", "--tournament", "CUP", "--db", server.database
    assert [each["id"] for each in upcard(*listing, "--json").json] == [each.id for each in rounds]
    assert f"1       {(await standings(wes)).entrants[0].name}" in upcard(*listing).out
    assert "cup/final" in upcard("replay", rounds[0].id, "--plain", "--db", server.database).out


async def test_a_private_one_and_its_tables_and_rounds_take_the_code(serve):
    server = await serve()
    ann, bob, eve = await people(server, "ann", "bob", "eve")
    code = (await ann.must(p.CreateTournament("cup", rounds=1, private=True))).code
    await bob.must(p.JoinTournament("cup", code))
    assert await bob.refusal(p.StartTournament("cup")) == "not_host"
    await ann.must(p.StartTournament("cup"))
    await let_the_clocks_play(server, bob, finished)
    for request in (p.GetTournament("cup"), p.Enter("cup/final"), p.GetHistory(tournament="cup")):
        assert await eve.refusal(request) == "wrong_code"
    assert await eve.refusal(p.GetRound(1)) == "no_such_round"
    assert (await eve.must(p.GetTournaments())).tournaments == ()
    assert (await bob.must(p.GetTournaments())).mine == ("cup",)


async def test_an_entrant_is_told_where_to_play_without_asking(serve):
    server = await serve()
    first, _ = await a_final(server)
    (again,) = await people(server, first.name)
    assert {each.table for each in (await again.next(p.Tournament)).entrants} == {"cup/final"}
    (old,) = await people(server, first.name, features=())
    assert await old.refusal(p.Enter("cup/final")) == "needs_upgrade"
    assert old.seen(p.Tournament) == []


async def test_the_host_can_pause_it_remove_a_player_and_cancel_it(serve, upcard):
    server = await as_host(await serve(hosts=("hal",)), "hal")
    first, second = await a_final(server, bots=("mimic",), rounds=50)
    (hal,) = await people(server, "hal")
    await hal.must(p.Moderate("pause", tournament="cup"))
    server.clock.advance(600)
    assert (await standings(hal)).tables[0].played == 0
    await hal.must(p.Moderate("remove", "bob", "cup"))
    bob = first if first.name == "bob" else second
    assert (await bob.next(p.Left)).code == "removed"
    assert await bob.refusal(p.Enter("cup/final")) == "removed"
    await hal.must(p.Moderate("resume", tournament="cup"))
    told = await let_the_clocks_play(server, hal, lambda told: told.tables[0].played > 1)
    assert (told.entrants[-1].name, told.entrants[-1].status) == ("bob", "out")
    await hal.must(p.Moderate("close", tournament="cup"))
    told = await let_the_clocks_play(server, hal, lambda told: not told.tables)
    assert told.info.status == "cancelled"
    listed = upcard("history", "--tournament", "cup", "--db", server.database).out
    assert "the final, cancelled" in listed and "the final, withdrew" in listed
    assert "still in" not in listed
    assert upcard("audit", "--db", server.database).status == 0


async def test_one_of_the_configurations_follows_it_until_it_starts_and_comes_round_again(serve):
    server = await serve(tournaments=(TournamentConfig(name="cup", players=3),))
    await (await people(server, "ann"))[0].must(p.JoinTournament("cup"))
    await server.__aexit__()
    server = await serve(tournaments=(TournamentConfig(name="cup", players=2, rounds=1),))
    (bob,) = await people(server, "bob")
    assert (await bob.must(p.JoinTournament("cup"))).info.status == "playing"
    await let_the_clocks_play(server, bob, finished)
    server.clock._start += 12 * 3_600_000
    assert ((told := await standings(bob)).info.status, told.entrants) == ("waiting", ())


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"stack": 500}, "covers the minimum bet"),
        ({"stack": 100_050}, "whole chips"),
        ({"rounds": 0}, "rounds"),
        ({"advance": 7}, "1 to 6 advance"),
        ({"advance": 0}, "advance"),
        ({"seats": 1}, "seats"),
        ({"players": 1}, "needs bots"),
        ({"players": 101}, "players"),
        ({"name": "a/b"}, "solidus"),
        ({"variant": "switch", "seats": 7}, "1 to 3 seats"),
        ({"bots": ("./bot.py:Bot",)}, "no bot"),
    ],
)
async def test_bad_settings_are_refused_with_their_cause(serve, asked, cause):
    (ann,) = await people(await serve(), "ann")
    assert cause in (await ann.ask(p.CreateTournament(**asked))).message
    assert (await ann.must(p.GetTournaments())).tournaments == ()


async def test_one_player_cannot_start_and_a_configured_one_needs_someone_who_can(serve):
    (ann,) = await people(await serve(), "ann")
    made = await ann.must(p.CreateTournament())
    assert await ann.refusal(p.StartTournament(made.info.name)) == "bad_entrants"
    with pytest.raises(Refusal, match="no one could start cup"):
        Config(tournaments=(TournamentConfig(name="cup"),))


@pytest.mark.parametrize(
    ("sql", "fault"),
    [
        ("UPDATE tournaments SET state = replace(state, '120000', '130000')", "do not give"),
        (
            """UPDATE tournaments SET state = replace(state, 'max_bet":50000', 'max_bet":5000')""",
            "limits",
        ),
        ("UPDATE tables SET tournament = NULL", "other tables"),
    ],
)
async def test_the_audit_finds_a_stack_that_was_altered(serve, upcard, sql, fault):
    server = await serve(cards=FIRST_WINS)
    first, second = await a_final(server, rounds=1)
    await first.bet(200), await second.bet(30), await first.act("stand"), await second.act("stand")
    await server.__aexit__()
    tamper(server.database, sql)
    assert fault in "".join(upcard("audit", "--db", server.database)[1:])
