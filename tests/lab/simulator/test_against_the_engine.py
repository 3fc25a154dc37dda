"""The simulator plays rounds a second way, so it is held to the engine on the very same shoes."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from kernel_shoes import kernel_shoe
from msgspec.structs import replace
from random_rules import random_rules

from upcard import Action, Rules, events
from upcard.lab.headless.table import BotTable
from upcard.lab.plan import Plan
from upcard.lab.simulator.blocks import SIMULATED
from upcard.lab.simulator.game import Game
from upcard.lab.simulator.kernels.shoe import random_word
from upcard.lab.tally import ROW
from upcard.reports.charts.exports import chart_csv
from upcard.solver.advice import rank
from upcard.solver.questions import turn_for
from upcard.solver.solver import solver_for
from upcard.strategy.counts import Count
from upcard.strategy.files import built_in_counts, built_in_strategy, load_strategy
from upcard.strategy.ramp import Ramp
from upcard.strategy.strategy import Strategy


def each_round(played):
    return played.rows[played.places]


class HandsApart:
    """The strategy that the manual says the simulator plays where a seat has two hands."""

    def __init__(self, rules):
        self.solver = solver_for(rules)

    def price(self, turn):
        if not turn.switching:
            return self.solver.price(replace(turn, other=()))
        kept = sum(self.worth(cards, turn.up, 1) for cards in (turn.cards, turn.other))
        made = sum(self.worth(hand.cards, turn.up, 2) for hand in turn.if_switched)
        return rank({Action.KEEP: kept, Action.SWITCH: made})

    def best(self, turn):
        return self.price(turn).best

    def worth(self, cards, up, hands_if_21):
        turn = turn_for(self.solver.rules, sorted(cards, key=lambda card: card.points), up)
        if turn.total == 21:
            turn = replace(turn, actions=(Action.STAND,), hands=hands_if_21)
        return max(self.solver.price(turn).evs.values())


def play_both_ways(rules, bots, rounds, model="exact", seed=1, **strategies):
    """Checks every figure of every seat's every round, and says what came up."""
    plan = Plan(rules, bots, rounds, "", model, strategies=strategies)
    simulated = Game(plan, bots).play(seed, plan.shoes_for(rounds), rounds)
    table, dealt, met = BotTable(plan, bots, ""), [], Counter()
    if rules.switch and model == "exact" and rules.decks != "infinite":
        table._solver = HandsApart(rules)
    for number, length in enumerate(simulated.lengths):
        shoe = kernel_shoe(rules, seed, number)
        for _ in range(length):
            assert not shoe.spent
            history, rows = table.play_round(shoe)
            dealt.append(rows)
            met.update(happenings(history))
        assert shoe.spent or len(dealt) == rounds
        table.show([events.ShoeRetired(number, "", (), "")])
    expected = np.array(dealt, ROW)
    met["sat out"] = int((expected["bet"] == 0).sum())
    met["all sat out"] = int((expected["bet"] == 0).all(axis=1).sum())
    for figure in ROW.names:
        np.testing.assert_allclose(each_round(simulated)[figure], expected[figure], 0, 1e-9, figure)
    return met


def happenings(history):
    for event in history:
        if isinstance(event, events.Acted):
            yield event.action
            if event.free:
                yield f"free {event.action}"
            if event.action == "double" and event.staked == 2 * history[0].wagers[0].bet:
                yield "redouble"
        elif isinstance(event, events.Settled):
            yield from (result.outcome for result in event.results)
        elif isinstance(event, events.Reshuffled):
            yield "reshuffled"


# Each of these is drawn too seldom to be left to chance.
PINNED = [
    {},
    {"switch": True},
    {"dealer_exposed": True},
    {"free_splits": True, "max_hands": 4},
    {"free_double_on": [7, 9, 10, 11, 12], "double_on": "any"},
    {"redoubles": 2, "double_on": "any"},
    {"late_blackjack_takes": "original", "peek_under_tens": False},
]


@pytest.mark.parametrize("seed", range(3 * len(PINNED)))
def test_a_random_rule_set_is_played_as_the_engine_plays_it(seed):
    rng = Random(seed)
    rules = random_rules(rng, **PINNED[seed % len(PINNED)])
    bots = tuple(rng.choices(SIMULATED, k=rng.randint(1, rules.max_seats)))
    play_both_ways(rules, bots, 240 // len(bots), rng.choice(["exact", "exact", "infinite"]), seed)


@pytest.mark.parametrize("name", built_in_counts())
def test_each_count_is_kept_and_played_as_on_the_engine_beside_another(name):
    listed = replace(built_in_strategy(name), chart="totals", indices=30)
    rules, bots = Rules(decks=2, surrender=True, penetration=0.85), (name, "hilo", "listed")
    assert play_both_ways(rules, bots, 400, listed=listed)["insure"]


def random_strategy(rng, charts):
    black = [rng.randint(-8, 8) / 2 for _ in range(10)]
    red = [tag + rng.choice([0, 0, 0, 1]) for tag in black]
    count = rng.choice([Count("own", tuple(black), tuple(red)), *built_in_counts().values()])
    count = replace(count, rounding=rng.choice(["down", "nearest", "toward-zero"]))
    count = replace(count, deck_estimate=rng.choice(["exact", "quarter", "half", "whole"]))
    ramp = Ramp(((rng.randint(-3, 2), 3), (rng.randint(3, 30), 7)), rng.choice([None, -1, 0]))
    return Strategy("own", rng.choice(charts), count, rng.choice(["all", 12, ()]), ramp)


@pytest.mark.parametrize("seed", range(2 * len(PINNED)))
def test_random_strategies_at_one_table_are_played_as_the_engine_plays_them(seed, tmp_path):
    rng = Random(seed)
    rules = random_rules(rng, **PINNED[seed % len(PINNED)])
    (tmp_path / "chart.csv").write_text(chart_csv(rules, "infinite"))
    charts = ["solver", "totals", load_strategy(str(tmp_path / "chart.csv")).chart]
    strategies = {name: random_strategy(rng, charts) for name in ("one", "two")}
    bots = tuple(
        rng.choices([*strategies, *strategies, "basic"], k=rng.randint(1, rules.max_seats))
    )
    play_both_ways(rules, bots, 300 // len(bots), "infinite", seed, **strategies)


@pytest.mark.parametrize("seed", range(8))
def test_a_lone_seats_plain_rounds_are_played_as_any_others(seed):
    rng = Random(seed)
    hidden = {"dealer_peeks": True, "dealer_exposed": False, "switch": False}
    rules = random_rules(rng, **hidden)
    strategies = {"own": random_strategy(rng, ["solver", "totals"])}
    bots = ("own" if seed % 4 else "basic",)
    play_both_ways(rules, bots, 100, "infinite", seed, **strategies)
    plan = Plan(rules, bots, 20_000, "", "infinite", strategies=strategies)
    game, shoes = Game(plan, bots), plan.shoes_for(plan.rounds)
    assert game._record["solo"]
    quickly = game.play(seed, shoes, plan.rounds)
    game._record["solo"] = False
    in_full = game.play(seed, shoes, plan.rounds)
    assert quickly.lengths.tolist() == in_full.lengths.tolist()
    for figure in ROW.names:
        np.testing.assert_allclose(
            each_round(quickly)[figure], each_round(in_full)[figure], 0, 1e-9, figure
        )


@pytest.mark.parametrize(("variant", "seats"), [("downtown", 1), ("classic", 7), ("switch", 2)])
def test_a_stand_in_keeps_the_cards_coming_while_everyone_sits_out(variant, seats):
    out = {name: replace(built_in_strategy(name), ramp=Ramp((), -1)) for name in ("hilo", "zen")}
    bots = (("hilo", "zen") * 4)[:seats]
    met = play_both_ways(Rules.load(variant), bots, 500, "infinite", **out)
    assert (
        50 < met["all sat out"] < 450 and met["sat out"] - seats * met["all sat out"] >= seats - 1
    )


def test_every_action_and_outcome_is_met_and_agrees():
    met = Counter()
    met += play_both_ways(Rules.load("spanish"), ("basic",) * 6 + ("hilo",), 500)
    met += play_both_ways(Rules.load("redraw", charlie_cards=5), ("basic",) * 3, 200)
    met += play_both_ways(Rules.load("triple-down", decks=1), ("hilo",) * 3, 200)
    met += play_both_ways(Rules.load("quad-down"), ("basic",), 200)
    outcomes = {"win", "push", "lose", "bust", "blackjack", "charlie", "bonus", "rescued"}
    assert {*Action, *outcomes} - {"keep", "switch"} <= met.keys()


@pytest.mark.parametrize(
    ("variant", "bots", "rounds", "wanted"),
    [
        ("free-bet", ("basic",) * 6 + ("hilo",), 300, {"free double", "free split"}),
        ("double-exposure", ("basic", "hilo", "mimic"), 200, {"lost_tie", "split"}),
        ("switch", ("basic", "hilo", "mimic"), 600, {"keep", "switch", "insure", "split"}),
        ("spanish-redouble", ("basic",) * 7, 300, {"redouble", "rescue"}),
        ("macau", ("basic",) * 7, 400, {"returned", "surrender"}),
        ("live-dealer", ("basic",) * 7, 400, {"charlie"}),
    ],
)
def test_what_is_particular_to_a_casino_game_is_met_and_agrees(variant, bots, rounds, wanted):
    assert wanted <= play_both_ways(Rules.load(variant), bots, rounds).keys()


def test_on_an_infinite_deck_a_switch_is_played_just_as_the_solver_plays_it():
    rules = Rules.load("switch", decks="infinite", blackjack_pays="3:2")
    assert play_both_ways(rules, ("basic", "infinite", "mimic"), 300)["switch"]


def test_free_and_spared_hands_are_resplit_as_the_engine_does():
    # Fewer ranks make more pairs.
    rules = Rules.load("free-bet", removed_ranks=["2", "3", "4", "5"], decks=8)
    rules = rules.replace(dealer_peeks=False, late_blackjack_takes="original")
    assert play_both_ways(rules, ("basic",) * 7, 400)["returned"] > 10


@pytest.mark.parametrize("peeks", [True, False])
def test_dry_shoes_and_void_rounds_agree(peeks):
    low = Rules(decks=1, removed_ranks=["10", "J", "Q", "K"], dealer_peeks=peeks, penetration=0.9)
    assert play_both_ways(low, ("hilo", "basic"), 150)["reshuffled"]
    greedy = low.replace(penetration=0, redraw_on=list(range(4, 21)), double_on="none")
    assert play_both_ways(greedy, ("basic",) * 5, 100, "infinite")["void"]


def test_a_lone_counters_shoe_runs_dry_alike():
    low = Rules(decks=1, removed_ranks=["10", "J", "Q", "K"], penetration=0.9)
    assert play_both_ways(low, ("hilo",), 1500, "infinite")["reshuffled"] > 50


@pytest.mark.parametrize("keys", [{"switch": True}, {"dealer_exposed": True, "insurance": False}])
def test_a_shoe_runs_dry_alike_with_two_hands_or_an_exposed_dealer(keys):
    low = Rules(decks=1, removed_ranks=["10", "J", "Q", "K"], penetration=0.9, **keys)
    assert play_both_ways(low, ("hilo", "basic"), 150, "infinite")["reshuffled"]


def test_the_random_numbers_are_splitmix64():
    # The generator's well-known first outputs for the seed 0.
    words = [random_word(np.uint64(0), number) for number in range(2)]
    assert words == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]
