import msgspec
import pytest

from upcard import Action, Rules
from upcard.coach.counter import check_play, counter_for
from upcard.coach.grading import judge
from upcard.coach.methods import method_of, strategy_of, to_learn
from upcard.engine.cards import parse_cards
from upcard.protocol import Method
from upcard.solver.questions import turn_for
from upcard.strategy.files import built_in_counts, load_strategy

STANDS_FROM_2 = Method(indices=(("hard 12", "3", Action.STAND, Action.HIT, 2),))
RULES = Rules.load()


def seen(running, decks=3):
    """Half of the shoe, at that running count."""
    return parse_cards(" ".join(["2"] * running + ["8"] * (52 * decks - running)))


@pytest.mark.parametrize(
    ("running", "action", "grade", "by_count"),
    [
        (9, "hit", "mistake", True),
        (9, "stand", "count", True),
        (0, "hit", "best", False),
        (0, "stand", "mistake", False),
        # A quarter of a deck misjudged puts it on either side of +2.
        (6, "hit", "best", False),
        (6, "stand", "count", True),
    ],
)
def test_a_play_is_held_to_the_index(running, action, grade, by_count):
    turn = turn_for(RULES, parse_cards("10 2"), parse_cards("3")[0])
    usual = judge(RULES, "exact", turn, Action(action), 1000, None)
    verdict = check_play((STANDS_FROM_2, RULES, "exact"), turn, usual, 1000, seen(running))
    assert (verdict.grade, verdict.count) == (grade, "Hi-Lo" * by_count)
    assert (verdict.cost > 0) == (grade == "mistake")


@pytest.mark.parametrize(
    ("running", "bet", "most", "right"),
    [
        (0, 10, 500, True),
        (0, 20, 500, False),
        (10, 40, 500, True),
        (10, 10, 500, False),
        (10, 25, 25, True),
    ],
)
def test_a_bet_is_held_to_the_ramp_within_what_could_be_bet(running, bet, most, right):
    counter = counter_for(Method(), RULES, "exact")
    assert counter.check_bet(seen(running), 100 * bet, 1000, (100, 100 * most)).right is right


def test_a_first_bet_sets_the_unit_by_the_ramp():
    checked = counter_for(Method(), RULES, "exact").check_bet(seen(10), 4000, None, (100, 50_000))
    assert (checked.unit, checked.right) == (1000, None)


def test_a_ramp_that_sits_out_takes_no_bet():
    counter = counter_for(Method(sit_out_at=0), RULES, "exact")
    checked = counter.check_bet([], 1000, 1000, (100, 50_000))
    assert (checked.right, "sits out" in checked.text) == (False, True)


@pytest.mark.parametrize("spec", [*built_in_counts(), "mine.toml"])
def test_a_strategy_crosses_the_wire_whole(spec, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "i.csv").write_text("hand,up,play,otherwise,index\nhard 12,3,stand,hit,2\n")
    keys = 'count = "zen"\nrounding = "nearest"\nindices = "i.csv"\nsit_out_at = -2\n'
    (tmp_path / "mine.toml").write_text(keys)
    sent = to_learn(load_strategy(spec))
    got = strategy_of(msgspec.json.decode(msgspec.json.encode(method_of(sent)), type=Method))
    assert msgspec.structs.replace(got, name=sent.name) == sent


def test_a_true_count_on_a_stripped_deck_shows_its_working():
    counter = counter_for(Method(), Rules.load("spanish"), "exact")
    told = counter.check_count(parse_cards("2 " * 14 + "8 " * 34), None).text
    assert "+14, or +10.0 once you take 4 off for each deck dealt, with 5.0 decks" in told
    no_fives = counter_for(Method(), Rules(removed_ranks=("5",)), "exact")
    assert "or +4.0 once you add 4 for" in no_fives.check_count(parse_cards("8 " * 48), None).text
