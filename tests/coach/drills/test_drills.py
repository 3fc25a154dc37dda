import itertools
import random
import re

import msgspec
import pytest
from random_rules import random_rules

from upcard import Rules
from upcard.coach.drills.choosing import make_drill
from upcard.coach.grading import kind_of
from upcard.coach.methods import to_learn
from upcard.coach.progress import Learner
from upcard.protocol import StartDrill
from upcard.refusal import Refusal
from upcard.solver.solver import solver_for
from upcard.strategy.files import built_in_counts, built_in_strategy

TIMES = itertools.count(1_780_000_000_000)


def over_a_wire(value):
    return msgspec.json.decode(msgspec.json.encode(value), type=type(value))


def start(name="strategy", rules="classic", count="hilo", learner=None, seed=1, **options):
    rules = Rules.load(rules) if isinstance(rules, str) else rules
    counts, wanted = to_learn(built_in_strategy(count)), StartDrill(name, **options)
    return make_drill(wanted, learner or Learner(), rules, "infinite", counts, random.Random(seed))


def answer(drill, choose, seconds=0, kept=None):
    """`choose` sees only what a browser would."""
    asked = drill.ask()
    mark = over_a_wire(drill.mark(asked, choose(over_a_wire(asked.question)), seconds))
    attempt = drill.remember(asked, mark, next(TIMES), seconds)
    assert over_a_wire(attempt) == attempt
    ([] if kept is None else kept).append(attempt)
    return mark


@pytest.mark.parametrize("seed", range(12))
def test_any_rule_set_can_be_drilled_and_its_attempts_give_the_same_progress_again(seed):
    rules, guess, kept = random_rules(random.Random(seed)), random.Random(seed).choice, []
    drill = start(rules=rules, seed=seed)
    marks = [answer(drill, lambda asked: guess(asked.turn.actions), kept=kept) for _ in range(100)]
    score = drill.lessons.score
    assert 0 < score.right == sum(mark.right for mark in marks) < score.asked == 100
    assert Learner(kept).lessons == drill.learner.lessons
    best = solver_for(rules, "infinite").best
    assert all(answer(drill, lambda asked: best(asked.turn)).right for _ in range(50))


@pytest.mark.parametrize(
    ("variant", "is_new"),
    [
        ("switch", lambda turn: turn.switching),
        ("free-bet", lambda turn: turn.free),
        ("double-exposure", lambda turn: turn.exposed and turn.dealer.soft),
        ("spanish-redouble", lambda turn: turn.bets == 4),
        ("spanish", lambda turn: len(turn.cards) > 3),
    ],
)
def test_a_games_own_decisions_are_drilled_and_shown_on_its_chart(variant, is_new):
    drill = start(rules=variant)
    new = [asked for asked in (drill.ask() for _ in range(300)) if is_new(asked.question.turn)]
    assert any(drill.mark(asked, None).lesson for asked in new)


@pytest.mark.parametrize("variant", ["classic", "switch", "free-bet", "spanish-redouble"])
@pytest.mark.parametrize(("only", "kind"), [("hard", "hard"), ("soft", "soft"), ("pairs", "pair")])
def test_an_aimed_drill_asks_nothing_else_not_even_what_was_missed(variant, only, kind):
    other = start(rules=variant)
    for _ in range(20):
        answer(other, lambda _: None)
    drill = start(rules=variant, learner=other.learner, only=only)
    for _ in range(40):
        asked = drill.ask()
        assert kind_of(asked.hand) == kind
        drill.remember(asked, drill.mark(asked, None), next(TIMES))


def test_a_game_with_no_such_hand_says_so():
    with pytest.raises(Refusal, match="no soft hand"):
        start(rules=Rules.load(removed_ranks=["A"], side_bets={}), only="soft")


def test_marking_remembers_nothing():
    drill = start()
    mark = drill.mark(asked := drill.ask(), None)
    assert (mark.right, drill.lessons.missed) == (False, {})
    drill.remember(asked, mark, next(TIMES))
    assert list(drill.lessons.missed) == [mark.verdict.hand]


# Hi-Lo's best-known indices, from Don Schlesinger's Illustrious 18.
@pytest.mark.parametrize(
    ("hand", "play", "index"),
    [("insurance", "insure", 3), ("hard 12 v 3", "stand", 2), ("hard 15 v 10", "stand", 4)],
)
def test_each_departure_is_asked_on_both_sides_of_its_index(hand, play, index):
    drill = start("indices")
    sitting = [drill.ask() for _ in range(36)]
    found = {
        drill.mark(each, None).verdict.best == play: int(re.search(r"-?\d+", each.question.text)[0])
        for each in sitting
        if each.hand == hand
    }
    assert index - 4 <= found[False] <= index and index - 1 <= found[True] <= index + 3
    assert found[False] < found[True]


@pytest.mark.parametrize(
    ("variant", "count"),
    [("atlantic-city", "ko"), ("spanish", "zen"), ("double-exposure", "hilo"), ("switch", "red-7")],
)
def test_departures_are_drilled_in_odd_games_and_the_missed_come_back(variant, count):
    drill = start("indices", variant, count)
    hands = set()
    for _ in range(10):
        hands.add((asked := drill.ask()).hand)
        drill.remember(asked, drill.mark(asked, None), next(TIMES))
    again, met = start("indices", variant, count, drill.learner, only="mistakes"), []
    while asked := again.ask():
        met.append(asked.hand)
        mark = again.mark(asked, again.mark(asked, None).verdict.best)
        again.remember(asked, mark, next(TIMES))
    assert sorted(met) == sorted([*hands] * 3)
    assert not drill.learner.lessons[variant, ""].missed


def test_standing_on_16_is_drilled_with_three_cards_where_two_would_surrender():
    drill = start("indices", "atlantic-city")
    turns = [each.turn for each in (drill.ask() for _ in range(36)) if each.hand == "hard 16 v 10"]
    assert turns and all(len(turn.cards) == 3 for turn in turns)


@pytest.mark.parametrize(
    ("variant", "count", "drift"),
    [("single-deck", "hilo", 0), ("spanish", "hilo", 4), ("classic", "halves", 0)],
)
def test_one_who_counts_the_cards_shown_is_always_right(variant, count, drift):
    running, true = 0, 0

    def counter(asked):
        nonlocal running, true
        if asked.cards:
            tags = map(built_in_counts()[count].tag, asked.cards)
            running = (0 if "new shoe" in asked.text else running) + sum(tags)
            return running
        if asked.prompt == "True count":
            other, dealt, decks = map(float, re.findall(r"-?\d+\.?\d*", asked.text))
            true = (other - drift * dealt) / (decks - dealt)
            return true
        return max(1, min(12, 2 * (true // 1 - 1)))

    drill = start("count", variant, count)
    assert all(answer(drill, counter).right for _ in range(150))
    assert not any(answer(drill, lambda asked: counter(asked) + 2).right for _ in range(5))
    right = {skill: each.score.right for (skill, _), each in drill.learner.records.items()}
    assert right == {"running count": 90, "true count": 30, "bet size": 30}


def test_an_unbalanced_count_starts_where_it_should_and_asks_for_no_true_count():
    drill = start("count", count="ko")
    sitting = [drill.ask() for _ in range(20)]
    assert "start from -20" in sitting[0].question.text
    assert {each.skill for each in sitting} == {"running count", "bet size"}


def test_a_true_count_is_rounded_only_as_counters_do():
    drill = start("count")
    for asked in (drill.ask() for _ in range(200)):
        if asked.skill == "true count":
            true = asked.number
            right = {guess for guess in range(-9, 12) if drill.mark(asked, guess).right}
            nearest = {guess for guess in range(-9, 12) if abs(guess - true) <= 0.5}
            assert right == {true // 1, int(true)} | nearest
            assert drill.mark(asked, round(true, 1)).right


def total(count):
    return lambda asked: sum(map(built_in_counts()[count].tag, asked.cards))


@pytest.mark.parametrize("count", built_in_counts())
@pytest.mark.parametrize("name", ["flash", "deck"])
def test_any_count_is_practised_against_the_clock_on_a_stripped_deck(name, count):
    drill = start(name, "spanish", count, pairs=True)
    assert "10" not in {card.rank for card in drill.ask().question.cards}
    assert answer(drill, total(count)).right
    assert not answer(drill, lambda asked: total(count)(asked) + 0.5).right


def test_flashes_quicken_and_slow_with_the_answers_and_go_on_from_there_next_time():
    drill, paces = start("flash"), []
    for right in (True, True, False, True):
        answer(drill, lambda q, r=right: paces.append(q.pace) or (total("hilo")(q) if r else None))
    assert paces == [1, 0.9, 0.81, 1.01]
    assert start("flash", learner=drill.learner).ask().question.pace == 1.01
    fixed = start("flash", pace=0.3)
    answer(fixed, total("hilo"))
    assert fixed.ask().question.pace == 0.3


def test_only_a_deck_that_was_counted_rightly_is_a_best_time():
    drill = start("deck")
    answer(drill, total("hilo"), seconds=40)
    assert "and your best is" in answer(drill, lambda _: 99, seconds=10).text
    assert "You took 30.0 s, your best yet." in answer(drill, total("hilo"), seconds=30).text
    assert len({drill.ask().number for _ in range(20)}) > 2


@pytest.mark.parametrize(
    ("variant", "decks", "near"), [("classic", 6, 0.49), ("downtown", 2, 0.24)]
)
def test_the_decks_left_are_judged_from_the_tray(variant, decks, near):
    drill = start("tray", variant)
    for by in (near, -near):
        assert answer(drill, lambda asked, by=by: decks * (1 - asked.tray) + by).right
        assert not answer(drill, lambda asked, by=by: decks * (1 - asked.tray) + 1.2 * by).right


@pytest.mark.parametrize("name", ["count", "indices", "flash", "deck", "tray"])
def test_an_infinite_deck_has_nothing_to_count(name):
    with pytest.raises(Refusal, match="infinite deck"):
        start(name, "simple")


def test_a_departure_is_never_marked_against_its_own_evs_without_a_word():
    drill = start("indices", count="ko")
    marks = [drill.mark(drill.ask(), None) for _ in range(72)]
    for mark in marks:
        evs = mark.verdict.evs
        assert ("very cards" in mark.text) == (evs[mark.verdict.best] < max(evs.values()))
