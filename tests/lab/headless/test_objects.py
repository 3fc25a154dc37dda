import random

import msgspec
import pytest
from own_bots import write_bot

from upcard import Bot, Refusal, Rules, play_bots
from upcard.lab.headless import blocks

QUICK = {"model": "infinite", "seed": 1}


class StandsOn(Bot):
    def __init__(self, total=17):
        self.total, self.rounds, self.ends = total, 0, []

    def bet(self):
        self.rounds += 1
        return 1

    def act(self, turn):
        return "hit" if "hit" in turn.actions and turn.total < self.total else turn.actions[0]

    def see_end(self):
        self.ends.append(self.rounds)


def test_it_scores_as_headless_does(upcard):
    score = play_bots([StandsOn(), "random,hilo"], 200, variant="european", **QUICK)
    options = "--variant", "european", "--rounds", 200, "--seed", 1, "--model", "infinite"
    ran = upcard("headless", *options, "--bots", "mimic,random,hilo", "--no-save", "--json").json
    ran["seats"][0]["bot"] = "StandsOn"
    assert msgspec.json.decode(msgspec.json.encode(score.seats)) == ran["seats"]


def test_an_object_plays_the_whole_run_and_is_told_once(monkeypatch):
    monkeypatch.setattr(blocks, "ROUNDS_IN_A_BLOCK", 20)
    bots = StandsOn(12), StandsOn(19)
    score = play_bots([*bots, StandsOn], 1e2, **QUICK)
    assert [bot.ends for bot in bots] == [[100], [100]] and bots[1].seat == 2
    assert [seat.bot for seat in score.seats] == ["StandsOn", "StandsOn-2", "StandsOn-3"]
    assert len({seat.ev_lost for seat in score.seats}) == 3


def test_an_object_moves_between_games_and_keeps_what_it_set_itself():
    bot = Bot()
    bot.rng = own = object()
    for variant in "classic", Rules.load("switch"):
        play_bots(bot, 20, variant=variant, **QUICK)
    assert bot.rules.name == bot.solver.rules.name == "switch" and bot.rng is own


@pytest.mark.parametrize("error", [KeyError, KeyboardInterrupt])
def test_what_a_bot_raises_comes_out_and_the_others_are_still_told(error):
    class Broken(Bot):
        def act(self, turn):
            raise error

    with pytest.raises(error) as raised:
        play_bots([Broken(), other := StandsOn()], **QUICK)
    assert raised.traceback[-1].name == "act" and len(other.ends) == 1
    assert error is KeyboardInterrupt or "It saw: " in raised.value.__notes__[0]


def test_a_bot_file_leaves_the_callers_random_module_alone(tmp_path):
    before = random.getstate()
    assert play_bots(write_bot(tmp_path, "pass"), 5, **QUICK).rounds == 5
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("bots", "options", "words"),
    [
        ([], {}, "at least one"),
        (print, {}, "must extend"),
        ([Bot()] * 2, {}, "two seats"),
        ("basci", {}, "Did you mean basic"),
        ([Bot] * 8, {}, "1 to 7 seats"),
        (Bot, {"rounds": "10"}, "whole number"),
        (Bot, {"model": "best"}, "no model"),
        (type("Rash", (Bot,), {"act": lambda *_: "fold"}), QUICK, "not one of its choices"),
    ],
)
def test_bad_input_is_refused(bots, options, words):
    with pytest.raises(Refusal, match=words):
        play_bots(bots, **options)
