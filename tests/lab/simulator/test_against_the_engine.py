"""The simulator plays rounds a second way, so it is held to the engine on the very same shoes."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from random_rules import random_rules

from upcard import Action, Rules, events
from upcard.engine.play.shoe import shuffled_shoe
from upcard.lab.headless.table import BotTable
from upcard.lab.plan import Plan
from upcard.lab.simulator import kernels
from upcard.lab.simulator.game import Game
from upcard.lab.simulator.run import SIMULATED
from upcard.lab.tally import ROW


def kernel_shoe(rules, seed, number):
    """The engine's own shoe, given the kernel's random numbers."""
    key = np.uint64(kernels.random_word(np.uint64(seed), number))
    shoe = shuffled_shoe(rules, iter(()))
    shoe._below = lambda bound: int(kernels.pick(key, shoe.dealt, bound))
    return shoe


def play_both_ways(rules, bots, rounds, model="exact", seed=1):
    """Checks every figure of every seat's every round, and says what came up."""
    plan = Plan(rules, bots, rounds, "", model)
    simulated = Game(plan, bots).play(seed, plan.shoes_for(rounds), rounds)
    table, dealt, met = BotTable(plan, bots, ""), [], Counter()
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
    for figure in ROW.names:
        np.testing.assert_allclose(simulated.rows[figure], expected[figure], 0, 1e-9, figure)
    return met


def happenings(history):
    for event in history:
        if isinstance(event, events.Acted):
            yield event.action
        elif isinstance(event, events.Settled):
            yield from (result.outcome for result in event.results)
        elif isinstance(event, events.Reshuffled):
            yield "reshuffled"


@pytest.mark.parametrize("seed", range(12))
def test_a_random_rule_set_is_played_as_the_engine_plays_it(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    bots = tuple(rng.choices(SIMULATED, k=rng.randint(1, rules.max_seats)))
    play_both_ways(rules, bots, 240 // len(bots), rng.choice(["exact", "exact", "infinite"]), seed)


def test_every_action_and_outcome_is_met_and_agrees():
    met = Counter()
    met += play_both_ways(Rules.load("spanish"), ("basic",) * 6 + ("hilo",), 500)
    met += play_both_ways(Rules.load("redraw", charlie_cards=5), ("basic",) * 3, 200)
    met += play_both_ways(Rules.load("triple-down", decks=1), ("hilo",) * 3, 200)
    met += play_both_ways(Rules.load("quad-down"), ("basic",), 200)
    outcomes = {"win", "push", "lose", "bust", "blackjack", "charlie", "bonus", "rescued"}
    assert {*Action, *outcomes} <= met.keys()


@pytest.mark.parametrize("peeks", [True, False])
def test_dry_shoes_and_void_rounds_agree(peeks):
    low = Rules(decks=1, removed_ranks=["10", "J", "Q", "K"], dealer_peeks=peeks, penetration=0.9)
    assert play_both_ways(low, ("hilo", "basic"), 150)["reshuffled"]
    greedy = low.replace(penetration=0, redraw_on=list(range(4, 21)), double_on="none")
    assert play_both_ways(greedy, ("basic",) * 5, 100, "infinite")["void"]


def test_the_random_numbers_are_splitmix64():
    # The generator's well-known first outputs for the seed 0.
    words = [kernels.random_word(np.uint64(0), number) for number in range(2)]
    assert words == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]
