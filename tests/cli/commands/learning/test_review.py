import asyncio

import pytest
from live import RawClient
from recorded_play import alter_event, an_evening
from scripted_rounds import record

from upcard import Rules
from upcard import protocol as wire
from upcard.clients.connection.address import Address
from upcard.clients.connection.connection import Connection
from upcard.coach import review as reviewing
from upcard.engine.events import BettingOpened, Settled, Turn
from upcard.reports.times import local_time
from upcard.server.config import TableConfig
from upcard.solver.solver import solver_for

# The seat's first card, the up card, its second, the hole card, and then the draws.
STANDS_ON_ELEVEN = ("5S 6H 6S 10H 2D", "stand")
HITS_TWENTY = ("KS 7H QS 10H 9D", "hit")
STANDS_ON_TWENTY = ("KS 7H QS 10H", "stand")


def cost(cards, up, action):
    advice = solver_for(Rules.load()).advise(cards, up)
    return 5 * (advice.evs[advice.best] - advice.evs[action])


@pytest.fixture
def db(home):
    timed_out = (*STANDS_ON_ELEVEN, "timer")
    rounds = (STANDS_ON_ELEVEN, HITS_TWENTY, STANDS_ON_TWENTY, STANDS_ON_ELEVEN, timed_out)
    return record(home / "upcard.db", *rounds)


def test_known_mistakes_cost_what_the_hint_says_and_the_parts_add_up(upcard, db):
    found = upcard("review", "--json").json
    eleven, twenty = cost("5 6", "6", "stand"), cost("K Q", "7", "hit")
    assert (found["rounds"], found["decisions"], found["mistakes"], found["net"]) == (5, 5, 3, -15)
    assert found["grades"] == {"mistake": 3, "best": 1, "timeout": 1}
    assert found["ev_lost"] == pytest.approx(2 * eleven + twenty)
    assert found["edge"] == pytest.approx(25 * -0.004028643)
    assert found["edge"] - found["ev_lost"] + found["luck"] == pytest.approx(found["net"])
    habits = [(each["hand"], each["rounds"], each["cost"]) for each in found["costliest"]]
    assert habits == [
        ("hard 11 v 6", [4, 1], pytest.approx(2 * eleven)),
        ("pair 10 v 7", [2], pytest.approx(twenty)),
    ]


def test_the_costliest_mistake_links_to_its_replay(upcard, db):
    out = upcard("review", "--db", db, "--ascii").out
    assert f"upcard replay 4 --db {db}" in out
    assert out.isascii()
    assert "*" in out.partition("Bankroll")[2]


def test_the_command_to_practise_takes_the_mistakes_of_the_player_reviewed(upcard, db):
    assert "upcard train --variant classic --player ann" in upcard("review", "--player", "ann").out


def test_each_lists_every_decision_of_the_latest_rounds(upcard, db):
    verdicts = upcard("review", "--each", "--limit", 2, "--json").json["verdicts"]
    assert [(each["round"], each["grade"]) for each in verdicts] == [(5, "timeout"), (4, "mistake")]
    assert verdicts[0]["cost"] == pytest.approx(cost("5 6", "6", "stand"))
    assert "mistake  KS QS v 7H" in upcard("review", "--each", "--ascii").out


def test_a_seat_that_was_given_up_is_not_said_to_have_timed_out(upcard, db):
    assert "1 timed out" in upcard("review").out
    events = upcard("replay", 5, "--json").json["events"]
    place = [event["type"] for event in events].index("acted")
    alter_event(db, 5, place, left=True)
    out = upcard("review", "--each").out
    assert "1 made after the seat was given up" in out and "time" not in out
    verdict = upcard("review", "--each", "--json").json["verdicts"][0]
    assert (verdict["grade"], verdict["left"]) == ("timeout", True)
    assert verdict["comment"].startswith("The seat was given up on hard 11 v 6")
    assert upcard("history", "--format", "jsonl", "--limit", 1).json["events"][place]["left"]


def test_a_shoes_earlier_rounds_can_make_a_play_right(upcard, tmp_path):
    low_cards = ("2S 4H 3S 5H 2H 3H 4S 5S 2D 3D 4D", "hit hit hit hit stand")
    insures = ("9S AH 9H KH", "insure")
    for name, rounds, grade in (
        ("rich", [low_cards, insures], "count"),
        ("fresh", [insures], "mistake"),
    ):
        db = record(tmp_path / name, *rounds, rules=Rules(decks=1))
        found = upcard("review", "--db", db, "--limit", 1, "--json").json
        assert found["grades"] == {grade: 1}


def test_only_the_players_own_seats_are_judged(upcard, tmp_path):
    both = ("KS 5S 7H QS 6S 10H", "stand stand")
    db = record(tmp_path / "two.db", both, players=("Ann", "Bob"))
    for name, mistakes, net in (("ann", 0, 5), ("BOB", 1, -5)):
        found = upcard("review", "--db", db, "--player", name, "--json").json
        assert (found["decisions"], found["mistakes"], found["net"]) == (1, mistakes, net)


def test_pages_hold_every_round_once_and_side_bets_count_in_the_edge(upcard, tmp_path, monkeypatch):
    db = tmp_path / "evening.db"
    casino = an_evening(db)
    monkeypatch.setattr(reviewing, "_PAGE", 20)
    pages = [reviewing.review_page(db, "Ann", None, frozenset())]
    while pages[-1].cursor:
        pages.append(reviewing.review_page(db, "Ann", pages[-1].cursor, frozenset()))
    rounds = [each for page in pages for each in page.rounds]
    assert len(pages) > 2
    assert [each.id for each in rounds] == list(range(30, 0, -1))
    settled = [e for events in casino.rounds.values() for e in events if isinstance(e, Settled)]
    assert sum(each.net for each in rounds) == sum(e.net for e in settled if e.seat == 1)
    evs = {"perfect_pairs": 292 / 311 - 1, "three_card": 597707 / 626665 - 1}
    six_decks = [each for each in rounds if each.id % 2 == 0]
    placed = [name for each in six_decks for name in casino.rounds[each.id][0].wagers[0].side_bets]
    worth = 15 * 500 * -0.004028643 + sum(100 * evs[name] for name in placed)
    assert placed
    assert sum(each.edge for each in six_decks) == pytest.approx(worth)


async def test_a_server_gives_the_review_that_its_database_does(upcard, serve, tmp_path):
    server = await serve(TableConfig(name="t", rules={"decks": 8}), cards=STANDS_ON_ELEVEN[0])
    async with Connection(Address.parse(server.url), "Ann") as ann:
        await ann.ask(wire.Enter("t"), wire.Entered)
        await ann.ask(wire.Sit())
        while not isinstance(news := await asyncio.wait_for(ann.news.get(), 30), Settled):
            if isinstance(news, BettingOpened):
                await ann.ask(wire.Bet(news.decision, 1, 500))
            elif isinstance(news, Turn):
                await ann.ask(wire.Act(news.decision, "stand"))
    remote = await asyncio.to_thread(upcard, "review", "--server", server.url, "--json")
    assert remote.json["mistakes"] == 1
    assert remote.json == upcard("review", "--db", tmp_path / "live.db", "--json").json
    told = await asyncio.to_thread(upcard, "review", "--server", server.url)
    assert "upcard train --variant classic --set name=t --set decks=8 --server" in told.out
    stranger = await asyncio.to_thread(upcard, "review", "--server", server.url, "--player", "Bob")
    assert stranger.status == 2
    assert "no saved sign-in" in stranger.err


def test_a_round_with_an_action_that_was_never_legal_is_called_damaged(upcard, db):
    events = upcard("replay", 1, "--json").json["events"]
    alter_event(db, 1, [event["type"] for event in events].index("acted"), action="rescue")
    ran = upcard("review")
    assert (ran.status, "Round 1 is damaged" in ran.err) == (2, True)


def test_an_empty_history_is_said_and_is_no_error(upcard):
    ran = upcard("review")
    assert (ran.status, ran.out) == (0, "")
    assert "no round" in ran.err
    assert upcard("review", "--json").json["decisions"] == 0


def test_the_plot_is_saved_as_a_png(upcard, db, tmp_path):
    assert upcard("review", "--plot", tmp_path / "bankroll.png").status == 0
    assert (tmp_path / "bankroll.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--player", "Anne"], "Did you mean Ann?"),
        (["--plot", "upcard.db"], ".png"),
        (["--plot", "nowhere/bankroll.png"], "no such folder"),
        (["--server", "127.0.0.1:1", "--db", "other.db"], "Leave out --db"),
        (["--server", "127.0.0.1:1", "--model", "infinite"], "Leave out --model"),
    ],
)
def test_bad_options_are_refused_with_the_fix(upcard, db, options, words):
    ran = upcard("review", *options)
    assert ran.status == 2
    assert words in ran.err


def test_every_decision_is_of_one_kind_and_one_day(upcard, home):
    an_evening(home / "upcard.db")
    found = upcard("review", "--json").json
    assert {"hard", "soft", "pair"} <= found["by_kind"].keys()
    for parts in (list(found["by_kind"].values()), found["by_day"]):
        for key in ("decisions", "mistakes", "ev_lost"):
            assert sum(part[key] for part in parts) == pytest.approx(found[key])
    assert found["mistakes"]


@pytest.mark.parametrize("by_server", [False, True])
async def test_a_review_is_of_the_rounds_that_its_filters_pick(serve, upcard, home, by_server):
    games = {"t": "classic", "den": "european"}
    tables = [TableConfig(name=name, variant=game) for name, game in games.items()]
    home.mkdir()
    server = await serve(*tables, cards="10 7 10 10 10 7 10 10", db=home / "upcard.db")
    async with Connection(Address.parse(server.url), "Ann") as connection:
        ann = await RawClient.open(server.url, "Ann")
        await ann.must(connection._hello)
    days = []
    for table in ("t", "den", "t"):
        await ann.must(wire.Enter(table))
        await ann.must(wire.Sit())
        await ann.play_round()
        await ann.must(wire.Leave())
        days.append(f"{local_time(server.clock.now()):%Y-%m-%d}")
        server.clock._start += 86_400_000

    async def days_of(*filters):
        where = ["--server", server.url] * by_server
        found = (await asyncio.to_thread(upcard, "review", "--json", *filters, *where)).json
        return [each["day"] for each in found["by_day"]]

    assert await days_of() == days
    assert await days_of("--since", days[1]) == days[1:]
    assert await days_of("--since", days[1], "--until", days[1]) == [days[1]]
    assert await days_of("--table", "DEN") == await days_of("--variant", "european") == [days[1]]
    assert await days_of("--variant", "classic", "--limit", 1) == [days[2]]
    assert await days_of("--variant", "spanish") == await days_of("--table", "attic") == []
