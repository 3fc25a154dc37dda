import re
from collections import defaultdict
from pathlib import Path
from random import Random

import gymnasium
import numpy as np
import pytest
from random_rules import random_rules

from upcard import Refusal, Rules
from upcard.engine.rules import built_in_variants
from upcard.envs import ACTIONS, price, save_chart
from upcard.solver.solver import solver_for
from upcard.strategy.basic import basic_of
from upcard.strategy.charts.reading import read_chart

PLAY = 0


def whimsical(seed):
    """Greedy on a table of random values, but slow to stand, so that it meets the rare hands."""
    rng = np.random.default_rng(seed)
    values = defaultdict(lambda: rng.random(len(ACTIONS)) - np.eye(len(ACTIONS))[0] / 4)
    return lambda hand, mask: np.where(mask, values[tuple(hand)], -np.inf).argmax()


def as_the_dealer(hand, _mask):
    return int(hand[0] < 17)


@pytest.mark.parametrize(
    "rules",
    [*map(Rules.load, built_in_variants()), *(random_rules(Random(seed)) for seed in range(8))],
    ids=lambda rules: rules.name,
)
def test_the_saved_chart_plays_every_hand_as_the_policy_does(rules, tmp_path):
    policy = whimsical(1)
    save_chart(policy, tmp_path / "learnt.csv", rules)
    chart = read_chart(tmp_path / "learnt.csv")
    chart.check(rules)
    env = gymnasium.make("upcard.envs:upcard/Blackjack-v0", variant=rules)
    seen, info = env.reset(seed=1)
    for _ in range(300):
        action = policy(seen["hand"], info["action_mask"])
        if seen["hand"][-1] == PLAY:
            assert chart.play(rules, env.unwrapped._game.ask.turn) == ACTIONS[action]
        seen, _, over, _, info = env.step(action)
        if over:
            seen, info = env.reset()


def test_the_price_is_that_of_odds_and_the_chart_is_a_bot(upcard, tmp_path):
    save_chart(as_the_dealer, path := tmp_path / "dealer.csv", "simple")
    odds = upcard("odds", "--variant", "simple", "--strategy", path, "--format", "csv").out
    found = price(as_the_dealer, "simple")
    assert found.ev == pytest.approx(float(odds.split()[-1].split(",")[-1]))
    assert found.best_ev == upcard("odds", "--variant", "simple", "--json").json["ev"]
    run = ("headless", "--variant", "simple", "--rounds", 200, "--seed", 1, "--no-save", "--json")
    nets = [upcard(*run, "--bots", bot).json["seats"][0]["net"] for bot in (path, "mimic")]
    assert nets[0] == nets[1]


def test_one_mistake_is_found_and_costs_what_the_policy_lacks():
    basic = basic_of(solver_for(Rules.load()))

    def by_totals(hand, mask):
        total, up, soft, pair = hand[:4].tolist()
        row = f"{'soft' if soft else 'hard'} {total}"
        if pair and mask[ACTIONS.index("split")]:
            row = f"pair {'A' if soft else total // 2}"
        numbers = map(ACTIONS.index, basic.plays(row, "A" if up == 1 else str(up)))
        return next(number for number in numbers if mask[number])

    def timid(hand, mask):
        return 0 if hand[:4].tolist() == [15, 7, 0, 0] else by_totals(hand, mask)

    sound, found = price(by_totals), price(timid)
    assert sound.costliest == [] and 0 < sound.best_ev - sound.ev < 1e-4
    (mistake,) = found.costliest
    assert mistake.cost == pytest.approx(sound.ev - found.ev)
    assert str(found).endswith("hard 15 against 7: stand, not hit")


def test_a_bad_policy_or_path_is_refused_and_writes_nothing(tmp_path):
    with pytest.raises(Refusal, match="is a function"):
        price({})
    with pytest.raises(Refusal, match="whole number"):
        save_chart(lambda *_: "hit", tmp_path / "a.csv")
    with pytest.raises(Refusal, match=r"ends in \.csv"):
        save_chart(as_the_dealer, tmp_path / "a.pkl")
    assert not any(tmp_path.iterdir())


def test_the_manuals_learner_prints_what_is_shown_and_leaves_a_bot(
    upcard, tmp_path, monkeypatch, capsys
):
    page = (Path(__file__).parents[2] / "docs" / "environments.md").read_text(encoding="utf-8")
    learner, shown = re.findall(r"^```(?:python|text)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    monkeypatch.chdir(tmp_path)
    exec(learner, {})
    assert capsys.readouterr().out == shown
    assert upcard("headless", "--bots", "learnt.csv", "--rounds", 20, "--no-save").status == 0
