import copy
import pickle
from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import api_test, seed_test

from upcard import Refusal, Rules
from upcard.engine.cards import parse_cards
from upcard.engine.events import RoundEnded
from upcard.engine.play.shoe import Shoe
from upcard.engine.rules import built_in_variants
from upcard.envs import ACTIONS, shoes, table_env


@pytest.fixture
def stacked(monkeypatch):
    def deal(cards, **options):
        monkeypatch.setattr(shoes, "shuffled_shoe", lambda *_: Shoe(parse_cards(cards), cut=99))
        (env := table_env(**options)).reset(seed=0)
        return env

    return deal


def play(env, choose):
    """Each agent that was asked, in order, and what each was paid."""
    asked, paid = [], {}
    for agent in env.agent_iter():
        seen, reward, over, _, info = env.last()
        assert np.array_equal(seen["action_mask"], info["action_mask"])
        if over:
            paid[agent] = reward
        else:
            asked.append(int(agent[-1]))
        env.step(None if over else choose(np.flatnonzero(info["action_mask"])))
    return asked, [paid[agent] for agent in env.possible_agents]


@pytest.mark.parametrize("variant", built_in_variants())
@pytest.mark.parametrize("options", [{}, {"tournament": True, "rounds": 2, "stack": 60}])
def test_pettingzoos_checks_pass(variant, options):
    env = table_env(variant, **options)
    for agent in env.possible_agents:
        env.action_space(agent).seed(1)
    api_test(env)
    seed_test(lambda: table_env(variant, **options))


def test_they_pass_with_hints_and_bets_too():
    api_test(table_env(hints=True, bets=(1, 2), render_mode="ansi"))
    seed_test(lambda: table_env(hints=True, tournament=True, rounds=2))


def test_seats_act_in_order_and_one_with_no_decision_steps_last(stacked):
    env = stacked("A 10 10 9 K 10 7 9")
    assert env.observe("player_1")["observation"]["table"].tolist() == [
        [20, 1, 0, 2],
        [17, 1, 0, 3],
        [21, 1, 0, 1],
    ]
    assert not env.observe("player_2")["action_mask"].any()
    assert env.last()[0]["observation"]["seen"].sum() == 7
    assert play(env, min) == ([1, 2, 0], [1.5, 1, -1])


def test_a_round_that_runs_out_of_cards_pays_nothing(stacked):
    env = stacked("2 2 2 9 3 3 3 9", hints=True)
    env.step(ACTIONS.index("hit"))
    assert env.last()[4]["evs"].max() == 0
    assert play(env, min) == ([1, 2], [0, 0, 0])
    assert env.unwrapped._game.events[-1] == RoundEnded(1, void=True)


def test_a_tournament_moves_the_button_drops_the_broke_and_pays_the_winner(stacked):
    cards = "10 10 10 10 7 10 8 8  10 10 10 10 7 8"
    env = stacked(cards, tournament=True, rounds=2, stack=30, bets=(10, 50, 100))
    assert np.flatnonzero(env.last()[4]["action_mask"]).tolist() == [13, 14]
    env.step(14)
    seen = env.last()[0]["observation"]
    assert seen["table"].tolist() == [[0, 0, 30, 2], [0, 0, 30, 3], [0, 30, 30, 1]]
    assert seen["rounds_left"] == 2
    for action in 13, 13, 0, 0, 0:
        env.step(action)
    assert env.agent_selection == "player_0" and env.last()[1:3] == (0, True)
    assert play(env, min) == ([1, 2, 1, 2], [0, 1, 0])


def test_every_tournament_has_one_winner_even_from_ties_and_a_shoe_that_runs_dry():
    env = table_env(Rules(decks=1, penetration=0.9), 5, tournament=True, rounds=2, stack=20)
    rng, wins = Random(1), np.zeros(5)
    env.reset(seed=1)
    for _ in range(30):
        env.reset()
        _, paid = play(env, rng.choice)
        assert sorted(paid) == [0, 0, 0, 0, 1]
        wins += paid
    assert wins.all()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_taken_at_any_step_plays_on_alike(clone):
    env, twin = (table_env(tournament=True, rounds=4, stack=100) for _ in range(2))
    rng = Random(1)
    env.reset(seed=1), twin.reset(seed=1)
    for _ in env.agent_iter():
        twin = clone(twin)
        last = env.last()
        assert data_equivalence(last, twin.last())
        action = None if last[2] else rng.choice(np.flatnonzero(last[4]["action_mask"]))
        env.step(action), twin.step(action)
    assert not twin.agents


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"variant": "switch", "seats": 4}, "1 to 3 seats"),
        ({"seats": 0}, "1 to 7 seats"),
        ({"seats": "3"}, "whole number"),
        ({"seats": 1, "tournament": True}, "at least 2"),
        ({"stack": 5, "tournament": True}, "covers the minimum"),
        ({"rounds": 5}, "tournament=True"),
        ({"render_mode": "human"}, "ansi"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(Refusal, match=words):
        table_env(**options)
