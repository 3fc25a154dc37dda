"""A tournament's rounds are played for its own chips, and every reader must know that."""

import asyncio
import csv

from exported import export_agrees, query
from live import RawClient

from upcard import protocol as p
from upcard.reports.times import local_time

PEOPLE = "ann", "bob", "cat", "dan"


async def a_cup_after_one_round_for_real(serve):
    """Two tables and a final. The people never answer, so the timer plays for them."""
    server = await serve()
    ann = await RawClient.signed_in(server.url, "ann", "t")
    await ann.play_round()
    await ann.must(p.Leave())
    bots = ("leader",) * 2
    await ann.must(p.CreateTournament("cup", seats=3, advance=1, rounds=3, bots=bots))
    for name in PEOPLE[1:]:
        await (await RawClient.signed_in(server.url, name)).must(p.JoinTournament("cup"))
    await ann.must(p.StartTournament("cup"))
    while (await ann.must(p.GetTournament("cup"))).info.status != "finished":
        server.clock.advance(4)
        await asyncio.sleep(0)
    return server.database


async def test_they_are_marked_in_exports_and_a_bot_sees_the_stacks_again(serve, upcard, tmp_path):
    db = await a_cup_after_one_round_for_real(serve)
    file = export_agrees(upcard, db)
    real = query(file, "SELECT sum(net) AS net FROM hands WHERE tournament IS NULL")
    shown = upcard("account", "show", "ann", "--db", db, "--json").json
    assert real == [{"net": shown["winnings"]}]

    cup = "--tournament", "cup", "--db", db
    ids = [played["id"] for played in upcard("history", *cup, "--json").json]
    assert upcard("export", tmp_path / "cup.db", *cup).status == 0
    marked = query(tmp_path / "cup.db", "SELECT id, tournament FROM rounds ORDER BY id DESC")
    assert marked == [{"id": each, "tournament": "cup"} for each in ids]
    assert upcard("history", *cup, "--with", "timeout", "--format", "csv").out.endswith(",cup\n")

    bets = set()
    for number in ids:
        played = upcard("replay", number, "--db", db, "--bot", "leader", "--json").json
        for seat, would in zip(played["seats"], played["bot"]["bets"], strict=True):
            if seat["name"] not in PEOPLE:
                assert (would["seat"], would["bet"]) == (seat["seat"], seat["bet"])
                bets.add(seat["bet"])
    assert len(bets) > 2


async def test_a_guests_rounds_are_found_by_naming_the_tournament(serve, upcard, tmp_path):
    db = await a_cup_after_one_round_for_real(serve)
    assert "--tournament" in upcard("history", "--player", "bob", "--db", db).err
    assert "outside a tournament" in upcard("replay", "last", "--player", "bob", "--db", db).err
    cup = "--tournament", "cup", "--db", db
    every = upcard("history", *cup, "--limit", 999, "--json").json
    his = [each for each in every if any(seat["name"] == "bob" for seat in each["seats"])]
    assert 0 < len(his) < len(every)
    assert upcard("history", *cup, "--player", "bob", "--limit", 999, "--json").json == his
    seats = upcard("history", *cup, "--player", "bob", "--format", "csv").out.splitlines()
    assert [seat["player"] for seat in csv.DictReader(seats)] == ["bob"] * len(his)
    assert "bob:" in upcard("history", *cup, "--player", "bob").out
    assert "No stored round matches" in upcard("history", *cup, "--with", "rescue").err
    mistyped = upcard("history", *cup, "--player", "bobb")
    assert (mistyped.out, "Did you mean bob?" in mistyped.err) == ("", True)
    assert upcard("export", tmp_path / "bob.db", *cup, "--player", "bob").status == 0
    assert query(tmp_path / "bob.db", "SELECT DISTINCT player FROM hands") == [{"player": "bob"}]


async def test_a_rematch_under_one_name_leaves_the_first_to_be_found_by_its_date(
    serve, upcard, tmp_path
):
    server = await serve()
    ann, days = await RawClient.signed_in(server.url, "ann"), []
    for rival in ("mimic", "basic"):
        await ann.must(p.CreateTournament("cup", rounds=1, bots=(rival,)))
        await ann.must(p.StartTournament("cup"))
        while (await ann.must(p.GetTournament("cup"))).info.status != "finished":
            server.clock.advance(4)
            await asyncio.sleep(0)
        days.append(f"{local_time(server.clock.now()):%Y-%m-%d}")
        server.clock._start += 3 * 86_400_000
    cup = "history", "--tournament", "cup", "--db", server.database
    latest, first = upcard(*cup), upcard(*cup, "--until", days[0])
    assert "basic" in latest.out and "mimic" not in latest.out and "latest of 2" in latest.err
    assert "mimic" in first.out and "basic" not in first.out and not first.err
    assert "no round then" in upcard(*cup, "--until", "2001-01-01").err
    assert "latest of 2" in upcard("export", tmp_path / "cup.db", *cup[1:]).err
    never = upcard("export", tmp_path / "none.db", *cup[1:], "--until", "2001-01-01")
    assert never.status and "no round then" in never.err
