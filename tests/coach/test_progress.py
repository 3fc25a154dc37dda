import pytest

from upcard import Action, Rules
from upcard.coach.progress import TAKEN_IN, Learner, Lessons
from upcard.coach.standing import standing
from upcard.engine.cards import parse_cards
from upcard.protocol import Attempt, ReviewedRound, Spot, Verdict

HAND = "hard 11 v 6"
*CARDS, UP = parse_cards("5 6 6")


def played(at, grade, hand=HAND, cost=0, **more):
    plays = Action.HIT, Action.DOUBLE
    verdict = Verdict(tuple(CARDS), UP, *plays, {}, cost, grade, hand, "", **more)
    return ReviewedRound(at, at, "classic", 1000, 0, 0, (verdict,))


def drilled(at, right):
    return Attempt(at, "strategy", right, variant="classic", hand=HAND, spot=Spot(CARDS, UP))


def right_since(attempts, *rounds):
    miss = Learner(attempts, rounds[::-1]).lessons["classic", ""].missed.get(HAND)
    return miss and miss.right_since


def test_three_right_answers_at_longer_gaps_retire_a_hand():
    kept = Lessons()
    kept.miss(HAND, None)
    returns = []
    for number in range(100):
        if kept.due():
            returns.append(number)
            kept.recall(HAND)
        kept.score.add(True)
    assert (returns, kept.missed) == ([3, 11, 31], {})


def test_drills_and_rounds_count_in_the_order_of_their_times():
    answers = [drilled(2, 1), drilled(4, 1)]
    assert right_since(answers, played(1, "mistake")) == 2
    assert right_since(answers, played(3, "mistake")) == 1
    assert right_since(answers, played(1, "mistake"), played(5, "mistake")) == 0
    assert right_since(answers, played(1, "mistake"), played(5, "timeout")) == 2
    assert right_since(answers, played(1, "mistake"), played(5, "best")) is None


def test_a_hand_is_still_owed_when_the_round_that_it_was_missed_in_is_no_longer_read():
    assert right_since([drilled(2, 1)]) == 1
    assert right_since([drilled(2, 1), drilled(3, 1), drilled(4, 1)]) is None


def test_rounds_that_the_first_release_took_in_are_not_taken_in_again():
    assert right_since([Attempt(3, TAKEN_IN, asked=0)], played(3, "mistake")) is None
    assert right_since([Attempt(3, TAKEN_IN, asked=0)], played(4, "mistake")) == 0


def test_a_missed_departure_is_no_fault_in_the_chart():
    rounds = [played(1, "mistake", count="Zen")]
    found = standing(Learner((), rounds), rounds, Rules.load(), "infinite")
    assert (found.missed, found.departures) == ((), {"Zen": (HAND,)})


@pytest.mark.parametrize(
    ("variant", "hand", "title"),
    [
        ("classic", "pair 8 v A", "Pairs"),
        ("free-bet", "free hard 17 v 7", "Free hands: hard totals"),
        ("double-exposure", "hard 19 v soft 18", "Hard totals v a soft dealer"),
        ("spanish", "raised hard 14 v 10", "After a double"),
    ],
)
def test_a_miss_colours_its_own_cell_and_no_other(variant, hand, title):
    learner = Learner()
    learner.lessons[variant, ""].miss(hand, None)
    marked = [
        (part.title, row.label, up)
        for part in standing(learner, [], Rules.load(variant), "infinite").parts
        for row in part.rows
        for up, mark in zip(part.ups, row.marks, strict=True)
        if mark
    ]
    assert marked == [(title, " ".join(hand.partition(" v ")[0].split()[-2:]), hand.split()[-1])]


@pytest.mark.parametrize(("count", "stretches"), [(0, 0), (19, 1), (45, 2), (1000, 12)])
def test_the_cost_over_time_holds_every_round_once(count, stretches):
    rounds = [played(at, "mistake", cost=at) for at in reversed(range(count))]
    found = standing(Learner(), rounds, Rules.load(), "infinite").stretches
    assert len(found) == stretches
    assert sum(each.rounds for each in found) == count
    assert sum(each.cost for each in found) == sum(range(count))
    assert [each.at for each in found] == sorted(each.at for each in found)
