import copy
import pickle
import subprocess
import sys
from collections import Counter
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from random_rules import random_rules

from upcard import Action, Refusal, Rules, Solver
from upcard.engine.cards import parse_cards
from upcard.engine.events import Dealt, Reshuffled
from upcard.engine.play.shoe import Shoe
from upcard.engine.rules import built_in_variants
from upcard.envs import ACTIONS, shoes

pytestmark = pytest.mark.filterwarnings("error")

STAND, HIT = 0, 1
PLAY, INSURANCE, SWITCH, NOTHING, BET = range(5)
SHORT = Rules(decks=1, penetration=0.9, removed_ranks=("10", "J", "Q", "K"))


def make(variant="classic", **options):
    return gymnasium.make("upcard.envs:upcard/Blackjack-v0", variant=variant, **options)


@pytest.fixture
def stacked(monkeypatch):
    def deal(cards, variant="classic", **options):
        monkeypatch.setattr(shoes, "shuffled_shoe", lambda *_: Shoe(parse_cards(cards), cut=99))
        env = make(variant, **options)
        return env, *env.reset(seed=0)

    return deal


def legal(info):
    return [ACTIONS[number] for number in np.flatnonzero(info["action_mask"])]


def wander(env, info, steps, seed=0):
    """What each of so many legal actions at random gives, with the resets between."""
    rng = Random(seed)
    for _ in range(steps):
        yield (result := env.step(rng.choice(np.flatnonzero(info["action_mask"]))))
        info = env.reset()[1] if result[2] else result[4]


def test_the_action_numbers_never_change_and_cover_the_engines():
    assert " ".join(ACTIONS) == (
        "stand hit surrender rescue redraw double split triple quadruple decline insure keep switch"
    )
    assert {*ACTIONS} == {*Action}


@pytest.mark.parametrize("variant", built_in_variants())
def test_gymnasiums_check_passes_and_the_spaces_are_alike(variant):
    env = make(variant, render_mode="ansi")
    check_env(env.unwrapped)
    check_env(make(variant, bets=(1, 5)).unwrapped)
    assert (env.action_space, env.observation_space) == (
        make().action_space,
        make().observation_space,
    )


def test_any_rules_give_observations_in_the_space_and_survive_actions_at_random():
    for seed in range(25):
        env = make(random_rules(Random(seed)))
        env.action_space.seed(seed)
        _, info = env.reset(seed=seed)
        for seen, *_ in wander(env, info, 40):
            assert seen in env.observation_space
        while not env.step(env.action_space.sample())[2]:
            pass


def test_a_rule_file_is_a_variant(tmp_path, stacked):
    (tmp_path / "mine.toml").write_text('blackjack_pays = "2:1"')
    env, *_ = stacked("A 9 K 9", tmp_path / "mine.toml")
    assert env.step(STAND)[1] == 2


@pytest.mark.parametrize(
    ("variant", "cards", "actions", "reward"),
    [
        ("classic", "8 6 8 10 3 10 10 10", "split double stand", 3),
        ("classic", "10 A 9 K", "insure", 0),
        ("atlantic-city", "10 10 6 9", "surrender", -0.5),
        ("switch", "10 6 9 5 10 10", "switch stand stand", 0),
        ("free-bet", "6 10 5 10 2", "double", -1),
        ("spanish-redouble", "4 9 4 K 2 3", "double double rescue", -2),
        ("redraw", "10 9 6 10 10 10", "redraw stand", 1),
        ("double-exposure", "10 10 9 9", "stand", -1),
    ],
)
def test_an_episode_is_a_round_and_ends_with_its_net(stacked, variant, cards, actions, reward):
    env, *_ = stacked(cards, variant)
    *before, last = (env.step(ACTIONS.index(action)) for action in actions.split())
    assert [step[1:4] for step in before] == [(0, False, False)] * len(before)
    assert last[1:4] == (reward, True, False)
    assert not any(step[4]["illegal"] for step in (*before, last))


@pytest.mark.parametrize(
    ("variant", "cards", "reward"),
    [("classic", "A 9 K 9", 1.5), ("classic", "9 K 9 A", -1), ("switch", "A 9 K K 9 A", -1)],
)
def test_a_round_with_no_decision_takes_one_step(stacked, variant, cards, reward):
    env, seen, info = stacked(cards, variant, hints=True)
    assert legal(info) == ["stand"] and seen["hand"][-1] == NOTHING
    assert (info["best"], info["evs"][STAND]) == (STAND, pytest.approx(reward))
    assert env.step(STAND)[1:3] == (reward, True)


def test_the_observation_is_as_the_manual_says(stacked):
    _, seen, info = stacked("A 4 A 7 9 5", "switch")
    assert legal(info) == ["decline", "insure"]
    assert {key: value.tolist() for key, value in seen.items()} == {
        "hand": [18, 1, 1, 0, 1, 1, 0, INSURANCE],
        "cards": [1, 0, 0, 0, 0, 0, 1, 0, 0, 0],
        "seat": [1, 2, 0, 1, 7, 4, 9],
        "seen": [2, 0, 0, 1, 0, 0, 1, 0, 1, 0],
    }
    assert stacked("8 A 8 5", "double-exposure")[1]["hand"].tolist() == [
        16,
        16,
        0,
        1,
        1,
        1,
        0,
        PLAY,
    ]


@pytest.mark.parametrize("hand", ["10 6 2", "A 6 K"])
def test_nothing_tells_the_hole_card_until_it_is_turned(stacked, hand):
    def told(hole):
        env, seen, info = stacked(f"{hand} {hole} 10 10", hints=True, render_mode="ansi")
        return seen, info, env.render()

    assert data_equivalence(told("5"), told("K"), exact=True)
    env, *_ = stacked(f"{hand} 5 10 10")
    assert env.step(STAND)[0]["seen"][4] == 1


def test_the_shoe_lasts_until_its_cut_card_or_a_seed():
    env = make()
    first, info = env.reset(seed=1)
    seen = [each[0]["seen"].sum() for each in wander(env, info, 100)]
    shuffled = next(at for at in range(99) if seen[at + 1] < seen[at])
    assert 234 <= seen[shuffled] < 260 and seen[shuffled + 1] < 15
    assert data_equivalence(env.reset(seed=1)[0], first) and first["seen"].sum() == 3


def test_when_a_shoe_runs_dry_only_the_cards_on_the_table_stay_seen():
    env, dry = make(SHORT), 0
    for seen, *_ in wander(env, env.reset(seed=1)[1], 600):
        events = env.unwrapped._game.events
        if any(type(each) is Reshuffled for each in events):
            dry += 1
            shown = Counter(each.card.points for each in events if type(each) is Dealt)
            assert seen["seen"].tolist() == [shown[points] for points in range(1, 11)]
    assert dry


def test_a_reset_in_mid_round_gives_it_up_and_its_cards_stay_gone(stacked):
    env, *_ = stacked("2 3 4 5 10 9 10 8")
    assert env.reset()[0]["seen"].tolist() == [0, 1, 1, 1, 1, 0, 0, 0, 1, 2]
    assert env.step(STAND)[1] == 1


def test_an_illegal_action_is_the_first_legal_one_and_is_flagged(stacked):
    env, *_ = stacked("10 A 10 8")
    _, _, over, _, info = env.step(HIT)
    assert info["illegal"] and not over and "split" in legal(info)
    assert np.array_equal(env.unwrapped.action_masks(), info["action_mask"])
    _, reward, over, _, info = env.step(ACTIONS.index("switch"))
    assert (reward, over, info["illegal"]) == (1, True, True)
    with pytest.raises(Refusal, match="reset"):
        env.step(STAND)


@pytest.mark.parametrize("action", [13, -1, 0.5, "hit", None])
def test_what_is_no_action_is_refused_and_changes_nothing(stacked, action):
    env = stacked("10 9 10 8")[0].unwrapped
    with pytest.raises(Refusal, match="from 0 to 12"):
        env.step(action)
    assert env.step(np.int64(STAND))[1] == 1


@pytest.mark.parametrize(
    "options", [{"bets": True}, {"bets": (2, 1)}, {"bets": [0, 1]}, {"bets": ()}, {"variant": 6}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(Refusal, match="Try"):
        make(**options)


def test_a_chosen_bet_comes_before_any_card_and_scales_the_reward(stacked):
    env, seen, info = stacked("A 9 K 9", bets=(1, 4, 8), hints=True)
    assert seen["hand"][-1] == BET and not seen["seen"].any()
    assert np.flatnonzero(info["action_mask"]).tolist() == [13, 14, 15] and info["best"] == 13
    assert info["evs"][14] == pytest.approx(4 * Solver(Rules.load()).expected_return())
    assert env.step(14)[0]["seat"][0] == 4
    assert env.step(STAND)[1] == 6


def test_hints_are_the_solvers_and_come_only_when_asked_for(stacked):
    _, _, info = stacked("8 10 8 7", hints=True)
    advice = Solver(Rules.load()).advise("8 8", "10")
    assert ACTIONS[info["best"]] == advice.best == "split"
    assert info["evs"].tolist() == [advice.evs.get(action, -np.inf) for action in ACTIONS]
    assert stacked("8 10 8 7")[2].keys() == {"action_mask", "illegal"}


def test_the_best_play_earns_the_exact_return():
    """A round's first EV has half its result's spread, so it is the closer check of the deal."""
    rules = Rules.load("european", penetration=0, insurance=False)
    env, promised, earned = make(rules, hints=True), [], []
    env.reset(seed=1)
    for _ in range(8000):
        over, info = False, env.reset()[1]
        promised.append(info["evs"].max())
        while not over:
            _, reward, over, _, info = env.step(info["best"])
        earned.append(reward)
    for each in promised, earned:
        error = np.std(each) / len(each) ** 0.5
        assert abs(np.mean(each) - Solver(rules).expected_return()) < 3 * error


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("rules", [Rules.load("switch"), SHORT])
def test_a_copy_taken_at_any_step_plays_on_alike_and_apart(clone, rules):
    env, twin = make(rules, bets=(1, 2)), make(rules, bets=(1, 2))
    rng, (_, info) = Random(1), env.reset(seed=1)
    twin.reset(seed=1)
    for _ in range(80):
        action, old, twin = rng.choice(np.flatnonzero(info["action_mask"])), twin, clone(twin)
        old.step(action)
        result = env.step(action)
        assert data_equivalence(result, twin.step(action))
        info = result[4]
        if result[2]:
            twin = clone(twin)
            seen, info = env.reset()
            assert data_equivalence((seen, info), twin.reset())


def test_a_vector_of_them_stacks_masks_and_hints():
    envs = gymnasium.make_vec("upcard.envs:upcard/Blackjack-v0", 3, hints=True)
    _, info = envs.reset(seed=1)
    for _ in range(20):
        seen, *_, info = envs.step(info["best"])
        assert not info["illegal"].any()
    assert seen in envs.observation_space and info["evs"].shape == info["action_mask"].shape


def test_render_tells_the_round(stacked):
    env, *_ = stacked("10 9 10 8", render_mode="ansi")
    env.step(STAND)
    assert "agent wins 1" in env.render()


def test_upcard_imports_no_extra_and_each_missing_one_says_what_to_install():
    program = """
import sys, upcard
assert not {"gymnasium", "pettingzoo", "numpy"} & sys.modules.keys()
for name in "gymnasium", "pettingzoo":
    sys.modules[name] = None
    try:
        import upcard.envs
        upcard.envs.table_env()
    except ImportError as error:
        print(error)
    del sys.modules[name]
"""
    ran = subprocess.run([sys.executable, "-P", "-c", program], capture_output=True, text=True)
    assert ran.stdout.splitlines() == [
        f"upcard.envs needs {name}: pip install 'upcard[envs]'"
        for name in ("gymnasium", "pettingzoo")
    ], ran.stderr
