"""Whatever a table stores, every reader opens: forced choices, timeouts and void rounds too."""

import random
import re

import pytest
from exported import export_agrees
from random_rules import random_rules
from recorded_play import open_casino

from upcard import Rules
from upcard.coach.grading import round_prices
from upcard.engine import CHIP
from upcard.engine.cards import parse_cards
from upcard.engine.events import Acted, Settled
from upcard.engine.play.shoe import Shoe


def hard_evening(path, seed, rounds=25, **keys):
    """Ann, at two seats, and Bob can seldom pay for more than their bets. Some rounds end void."""
    rng = random.Random(seed)
    rules = random_rules(rng, **keys)
    with open_casino(path, seed) as casino:
        table = casino.table("t", *("Ann", "Bob", "Ann")[: rules.max_seats], rules=rules)
        for _ in range(rounds):
            for name, bets in ("Ann", 10), ("Bob", 5):
                needed = bets * rules.hands_dealt + 50 * bool(rules.side_bets)
                casino.players[name].balance = (needed + rng.choice([0, 0, 2, 3, 5, 50])) * CHIP
            played = table.deal()
            if rng.random() < 0.2:
                if turn := table.engine.turn(min(played.turns, default=0)):
                    table.engine.act(turn.seat, rng.choice(turn.actions), "player", casino.now)
                table.engine.void(casino.now)
            table.finish(rng.choice(["player", "timer", "bot"]))
    return rules, casino.rounds


def test_insurance_that_the_table_declined_is_priced_as_the_only_choice(tmp_path):
    with open_casino(tmp_path / "a.db") as casino:
        table = casino.table("t", "Ann")
        table._shuffle()
        table.cards = Shoe(parse_cards("KS AH 9S KH"), cut=1000)
        casino.players["Ann"].balance = 7 * CHIP
        table.play()
    for model in ("exact", "infinite"):
        (prices,) = round_prices(Rules.load(), model, casino.rounds[1])
        assert (prices.best, prices.evs) == ("decline", {"decline": 0})


KEYS = [{"insurance": True, "side_bets": {}}] * 4 + [
    {"dealer_exposed": True},
    {"switch": True},
    {"free_splits": True, "free_double_on": list(range(4, 21)), "max_hands": 4},
    {"redoubles": 2, "double_rescue": True, "double_on": "any"},
    {"dealer_peeks": False, "late_blackjack_takes": "original"},
    {"dealer_exposed": True, "free_splits": True, "dealer_wins_ties": True},
]


@pytest.mark.parametrize("seed", range(len(KEYS)))
def test_every_stored_round_opens_in_every_reader(upcard, tmp_path, seed):
    path, model = tmp_path / "a.db", ("exact", "infinite")[seed % 2]
    rules, rounds = hard_evening(path, seed, **KEYS[seed])
    for form in ("table", "json", "jsonl", "csv"):
        for whose in ([], ["--player", "Ann"]):
            assert upcard("history", "--db", path, "--format", form, *whose).status == 0
    for number, events in rounds.items():
        told = upcard("replay", number, "--db", path)
        outcomes = [r.outcome for e in events if isinstance(e, Settled) for r in e.results]
        assert told.status == 0 and "_" not in told.out
        assert len(re.findall(r"(?m)^\w+ (\(.*?\) )?pushes", told.out)) == outcomes.count("push")
        for seat in upcard("replay", number, "--db", path, "--json").json["seats"]:
            assert all(-hand["stake"] <= hand["net"] for hand in seat["hands"])
        actions = [event.action for event in events if isinstance(event, Acted)]
        prices = round_prices(rules, model, events)
        assert all(action in each.evs for action, each in zip(actions, prices, strict=True))
        if number % 5 == 0:
            asked = "replay", number, "--db", path, "--model", model, "--evs", "--bot", "mimic"
            told = upcard(*asked).out
            chosen = sum(isinstance(e, Acted) and e.source != "table" for e in events)
            assert told.count("  EVs: ") == len(actions)
            assert len(re.findall(r"mimic would (?!bet)", told)) == chosen
    export_agrees(upcard, path, model)
    for player in ("Ann", "Bob"):
        asked = "review", "--db", path, "--player", player, "--model", model, "--each"
        assert upcard(*asked).status == 0
        assert upcard(*asked, "--json").json["rounds"] == sum(
            not events[-1].void for events in rounds.values()
        )
