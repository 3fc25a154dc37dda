"""`replay --evs` and `replay --bot`."""

import json

import pytest
from live import RawClient
from own_bots import write_bot
from scripted_rounds import record

from upcard.server.config import TableConfig

SPY = """
def note(self, *what):
    with open({log!r}, "a") as file:
        print(json.dumps(what, default=repr), file=file)

def see_event(self, event):
    self.note(type(event).__name__, event)

def see_card(self, card):
    self.note("card", card)

def bet(self):
    self.note("bet", self.seat, self.min_bet, self.max_bet, self.balance)
    return 3

def act(self, turn):
    self.note("act", turn)
    return super().act(turn)
"""


@pytest.fixture
def path(home):
    return home / "upcard.db"


@pytest.fixture
def spy(tmp_path):
    """A bot's spec, and a function that takes what it has noted so far."""
    log = tmp_path / "log"

    def take():
        noted = [json.loads(line) for line in log.read_text().splitlines()]
        log.unlink()
        return noted

    return write_bot(tmp_path, SPY.format(log=str(log)), above="import json"), take


def test_evs_follow_each_action_in_the_text_and_are_the_hints(upcard, path):
    record(path, ("KS 10H 2C 9C 5D", "hit stand"))
    hints = [upcard("hint", cards, "--up", "10H", "--json").json for cards in ("K 2", "K 2 5")]
    played = upcard("replay", 1, "--evs", "--json").json
    assert [(each["best"], each["evs"]) for each in played["decisions"]] == [
        (hint["best"], hint["evs"]) for hint in hints
    ]
    assert [played["events"][d["event"]]["action"] for d in played["decisions"]] == ["hit", "stand"]
    assert "decisions" not in upcard("replay", 1, "--json").json
    lines = upcard("replay", 1, "--plain", "--evs").out.splitlines()
    after_the_hit = lines[next(n for n, line in enumerate(lines) if " hits " in line) + 1]
    assert after_the_hit.startswith(f"  EVs: hit {hints[0]['evs']['hit']:+.3f}, stand ")
    assert [line for line in lines if "EVs" not in line] == upcard("replay", 1).out.splitlines()


def test_a_bot_says_where_it_would_differ_in_a_terminal_too(upcard, path, monkeypatch):
    monkeypatch.setattr("upcard.cli.commands.rounds.replay.has_screen", lambda: True)
    record(path, ("KS 10S 10H 2C 9S 9C", "stand stand"), players=("Ann", "Bob"))
    lines = upcard("replay", 1, "--bot", "basic").out.splitlines()
    assert [line for line in lines if "basic" in line] == [
        *["  basic would bet 1."] * 2,
        "  basic would hit.",
        "  basic would stand too.",
        "basic differs on 1 of 2 decisions.",
    ]
    played = upcard("replay", 1, "--bot", "basic", "--player", "ann", "--json").json
    assert [each["bot"] for each in played["decisions"]] == ["hit", None]
    assert played["bot"] == {"name": "basic", "bets": [{"seat": 1, "bet": 1, "side_bets": {}}]}


def test_a_counter_repeats_its_own_bets_and_plays_since_it_sees_its_shoe(upcard):
    game = "--set", "decks=2", "--tables", 2, "--seed", 1
    assert upcard("headless", "--bots", "hilo", "--rounds", 30, *game).status == 0
    bets = set()
    for number in range(1, 61, 2):
        played = upcard("replay", number, "--run", "last", "--bot", "hilo", "--json").json
        assert all(each["bot"] == each["action"] for each in played["decisions"])
        assert played["bot"]["bets"][0]["bet"] == played["seats"][0]["bet"]
        bets.add(played["seats"][0]["bet"])
    assert len(bets) > 2


async def test_a_bot_is_shown_and_asked_just_what_it_was_at_the_live_table(serve, upcard, spy):
    spec, take = spy
    server = await serve(
        TableConfig(name="t", bots=(spec,), min_bet=2, max_bet=40, model="infinite")
    )
    ann = await RawClient.signed_in(server.url, "Ann", "t")
    for _ in range(7):
        await ann.play_round()
    live, name = take(), next(s.name for s in ann.view.seats.values() if s.bot)
    upcard(
        "replay", 6, "--db", server.database, "--bot", spec, "--player", name, "--model", "infinite"
    )
    again = take()

    def of_rounds(noted):
        # Nothing is stored of who sat when, or of the order in which bets came.
        skipped = ("Sat", "BetPlaced", "ShoeCommitted", "ShoeStarted", "Balances", "BettingOpened")
        return [each for each in noted if each[0] not in skipped]

    assert of_rounds(again)[-1] == ["RoundEnded", "RoundEnded(round=6, void=False)"]
    assert of_rounds(again) == of_rounds(live)[: len(of_rounds(again))]
    assert again[0][0] == "ShoeStarted" and again[0] in live


def test_at_a_decision_a_bot_has_seen_neither_the_hole_card_nor_what_follows(upcard, path, spy):
    record(path, ("KS 9H 8C 9C", "stand"), ("KD 10H 2C 7C 5D", "hit stand"), ("AS 2H KC 3C", ""))
    upcard("replay", 2, "--bot", spy[0])
    told = " ".join(
        each[1] if each[0] == "card" else "?" for each in spy[1]() if each[0] in ("card", "act")
    )
    assert told == "KS 9H 8C ? 9C KD 10H 2C ? 5D ? 7C"


def test_a_bots_prints_and_its_refused_bet_stay_out_of_the_json(upcard, path, tmp_path):
    record(path, ("KS 10H 2C 9C", "stand"))
    spec = write_bot(tmp_path, "def bet(self):\n    print('hello')\n    return 10**6")
    ran = upcard("replay", 1, "--bot", spec, "--json")
    assert (ran.json["bot"]["bets"], ran.json["decisions"][0]["bot"]) == ([], "hit")
    assert "hello" in ran.err and "Warning: The bot MyBot bet 1000000" in ran.err


def test_a_bot_that_cannot_be_asked_is_refused_with_the_cause(upcard, path, tmp_path):
    record(path, ("KS 10H 2C 9C", "stand"))
    causes = {
        (write_bot(tmp_path, "def act(self, turn):\n    return 1 / 0"),): "ZeroDivisionError",
        ("hillo",): "Did you mean hilo?",
        ("",): "There is no bot",
        ("hilo", "--server", "localhost"): "without --server",
    }
    for args, words in causes.items():
        ran = upcard("replay", 1, "--bot", *args)
        assert (ran.status, ran.out, words in ran.err) == (2, "", True), ran.err
