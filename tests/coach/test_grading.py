import pytest

from upcard import Action, Card, Rules
from upcard.coach.grading import judge
from upcard.engine.cards import parse_cards
from upcard.solver.questions import insurance_turn, turn_for
from upcard.solver.solver import solver_for

CLASSIC, ONE_DECK = Rules.load(), Rules(decks=1)
LOW_CARDS = "2 3 4 5 6 " * 10


def verdict(cards, up, action, seen="", rules=CLASSIC, model="exact", source="player", **turn):
    asked = turn_for(rules, parse_cards(cards), Card(up), **turn)
    if action in ("insure", "decline"):
        asked = insurance_turn(asked.cards, asked.up)
    return judge(rules, model, asked, Action(action), 1000, parse_cards(seen), source)


def test_a_mistake_costs_the_ev_given_up_times_the_bet():
    """On an infinite deck, Wizard of Odds has 16 v 10 at -0.5398 to hit and -1.0797 to double."""
    found = verdict("10 6", "K", "double", model="infinite")
    assert (found.grade, found.best, found.hand) == ("mistake", "hit", "hard 16 v 10")
    assert found.cost == pytest.approx(539.9, abs=0.1)
    assert found.comment == "On hard 16 v 10, hit is better than double by 5.40 chips."


def test_the_best_play_is_free_even_if_the_timer_chose_it():
    found = verdict("10 10", "6", "stand", source="timer")
    assert (found.grade, found.cost) == ("best", 0)


def test_a_timeout_has_a_cost_but_is_no_mistake():
    found = verdict("5 6", "6", "stand", source="timer")
    assert (found.grade, found.best) == ("timeout", "double")
    assert found.cost > 800


def test_a_choice_too_close_to_matter_is_no_mistake():
    found = verdict("10 6", "10", "stand")
    assert found.grade == "close"
    assert 0 < found.cost < 10


def test_following_the_chart_by_totals_is_no_mistake():
    found = verdict("4 4 4 4", "10", "hit", rules=ONE_DECK)
    assert (found.grade, found.best) == ("chart", "stand")
    assert found.cost > 10


@pytest.mark.parametrize("model", ["exact", "infinite"])
@pytest.mark.parametrize(
    ("cards", "up", "action"), [("10 2", "2", "stand"), ("10 9", "A", "insure")]
)
def test_a_play_that_is_right_for_the_cards_seen_is_no_mistake(cards, up, action, model):
    assert verdict(cards, up, action, model=model).grade == "mistake"
    found = verdict(cards, up, action, LOW_CARDS, model=model)
    assert (found.grade, found.best, found.cost) == ("count", action, 0)


def test_the_cards_seen_never_turn_the_hints_play_into_a_mistake():
    assert verdict("10 2", "2", "hit", LOW_CARDS).grade == "best"


def test_beating_the_fresh_shoes_play_is_not_enough_if_a_third_is_far_better():
    rules = Rules(surrender=True)
    assert solver_for(rules).advise("10 5", "9").best == "hit"
    assert list(solver_for(rules).advise("10 5", "9", LOW_CARDS * 2).evs)[:3] == [
        *("surrender", "stand", "hit")
    ]
    assert verdict("10 5", "9", "stand", LOW_CARDS * 2, rules).grade == "mistake"


def test_a_shoe_too_small_to_price_falls_back_on_the_fresh_one():
    nearly_all = "A 3 4 5 7 8 9 10 10 10 " * 4 + "6 6 6 2 2"
    assert verdict("10 10", "6", "hit", nearly_all, ONE_DECK).grade == "mistake"


def test_hands_are_named_as_the_chart_reads_them():
    assert verdict("8 8", "A", "split").hand == "pair 8 v A"
    assert verdict("8 8", "7", "hit", hands=4).hand == "hard 16 v 7"
    assert verdict("10 9", "A", "decline").hand == "insurance"
    rescue = Rules(double_rescue=True, decks=1)
    assert verdict("5 6 3", "9", "rescue", rules=rescue, bets=2).hand == "raised hard 14 v 9"


def test_just_over_a_hundredth_of_the_bet_is_a_mistake():
    found = verdict("9 9", "A", "insure", rules=ONE_DECK)
    assert (found.grade, found.cost) == ("mistake", pytest.approx(500 * (1 - 3 * 16 / 49)))


def test_a_play_that_the_cards_seen_bring_close_costs_what_it_does_on_that_shoe():
    found = verdict("10 9", "A", "insure", "2 3 4 5 6 " * 4)
    assert (found.grade, found.cost) == ("close", pytest.approx(500 * (1 - 3 * 95 / 289)))
