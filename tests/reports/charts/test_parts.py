import csv
import random
from itertools import product

import pytest
from random_rules import random_rules

from upcard import Rules
from upcard.engine.cards import parse_cards
from upcard.reports.charts.chart import table_chart
from upcard.reports.charts.exports import chart_csv
from upcard.reports.pages.pages import chart_page
from upcard.solver.questions import switch_turn, turn_for
from upcard.solver.solver import solver_for
from upcard.solver.unseen import VALUES, Unseen
from upcard.strategy.basic import basic_of
from upcard.strategy.charts.letters import ACTIONS


def parts(variant, **keys):
    chart = table_chart(Rules.load(variant, **keys), "exact")
    return {
        part.title: {row.label: dict(zip(part.ups, row.cells, strict=True)) for row in part.rows}
        for part in chart.parts
    }


def test_the_usual_game_has_the_usual_three():
    assert list(parts("classic")) == ["Hard totals", "Soft totals", "Pairs"]


@pytest.mark.parametrize(
    ("row", "up", "cell", "shorter", "long"),
    [
        ("hard 14", "4", "S4", "2 4 8", "2 3 4 5"),
        ("hard 15", "3", "S5", "2 3 4 6", "A 2 3 4 5"),
        ("hard 17", "9", "S6", "2 2 3 4 6", "A 2 2 3 4 5"),
        ("hard 11", "2", "Dh4", "2 4 5", "2 2 3 4"),
    ],
)
def test_a_number_is_the_cards_from_which_the_hint_hits(row, up, cell, shorter, long):
    assert parts("spanish")["Hard totals"][row][up] == cell
    solver = solver_for(Rules.load("spanish"))
    for cards, play in (shorter, ACTIONS[cell[0]]), (long, "hit"):
        turn = turn_for(solver.rules, parse_cards(cards), *parse_cards(up))
        assert solver.best(turn) == basic_of(solver).by_totals(turn) == play


def test_spanish_rescues_a_stiff_hand_against_8_to_ace_and_17_against_an_ace():
    rows = parts("spanish")["After a double"]
    rescued = {row: [up for up in cells if cells[up] == "X"] for row, cells in rows.items()}
    assert all(rescued[f"hard {total}"] == ["8", "9", "10", "A"] for total in range(12, 17))
    assert rescued["hard 17"] == ["A"] and "hard 18" not in rows


def test_each_stake_that_can_be_raised_to_has_its_own_part():
    redoubled = parts("spanish-redouble")
    assert redoubled["After a double"]["hard 11"]["6"] == "Ds"
    assert redoubled["After a second redouble"]["hard 11"]["6"] == "S"
    tripled = parts("triple-down", double_rescue=True)
    assert [tripled[f"After a {each}"]["hard 16"]["7"] for each in ("double", "triple")] == [
        "S",
        "X",
    ]


def test_a_free_hand_gains_nothing_from_a_push_and_plays_so():
    both = parts("free-bet")
    cells = [both[f"{whose} hands: hard totals"]["hard 17"]["7"] for whose in ("Real", "Free")]
    assert cells == ["S", "H"]
    assert solver_for(Rules.load("free-bet")).advise("8 9", "7", free=True).best == "hit"
    assert "pair 10" not in both["Free hands: pairs"]


def test_an_exposed_dealer_has_a_column_for_each_total():
    every = parts("double-exposure")
    hard, soft = (every[f"Hard totals v a {kind} dealer"]["hard 19"] for kind in ("hard", "soft"))
    assert list(hard) == list(map(str, range(4, 21))) and list(soft) == list(
        map(str, range(12, 21))
    )
    assert [hard[total] for total in ("18", "19", "20")] == ["S", "H", "H"]


def test_a_cell_that_one_deck_cannot_deal_has_no_play():
    every = parts("double-exposure", decks=1, max_hands=4, free_splits=True)
    assert every["Free hands: pairs v a hard dealer"]["pair 2"]["4"] == "-"


def test_switching_by_points_gives_up_next_to_nothing():
    solver, (up,) = solver_for(Rules.load("switch"), "infinite"), parse_cards("9")
    shoe, strategy, lost = Unseen.fresh(solver.rules), basic_of(solver), 0
    for cards in product(VALUES, repeat=4):
        turn = switch_turn(cards[:2], cards[2:], up)
        advice = solver.price(turn)
        lost += shoe.chance_of(cards) * (
            advice.evs[advice.best] - advice.evs[strategy.by_totals(turn)]
        )
    assert 0 < lost < 0.0005


def test_a_blackjack_has_more_points_than_a_21_made_by_switching():
    rows = parts("switch")["When to switch: soft totals"]
    assert int(rows["blackjack"]["6"]) > int(rows["soft 21"]["6"]) > int(rows["soft 20"]["6"])


@pytest.mark.parametrize(
    ("variant", "row", "column", "cell"),
    [
        ("spanish", "hard 14", "4", "S"),
        ("spanish", "by cards hard 14", "4", "S4"),
        ("spanish", "after double hard 16", "10", "X"),
        ("free-bet", "free hard 17", "7", "H"),
        ("switch", "points hard 16", "10", "0"),
        ("double-exposure", "hard 19", "soft 20", "H"),
    ],
)
def test_the_csv_has_every_part(variant, row, column, cell):
    rows = list(csv.DictReader(chart_csv(Rules.load(variant), "exact").splitlines()))
    assert [each[column] for each in rows if each["hand"] == row] == [cell]


@pytest.mark.parametrize("variant", ["double-exposure", "spanish-redouble", "switch", "free-bet"])
def test_every_part_fits_a_terminal_and_is_in_the_json(upcard, variant):
    out = upcard("chart", "--variant", variant).out
    titles = [
        part["title"] for part in upcard("chart", "--variant", variant, "--json").json["parts"]
    ]
    assert titles == list(parts(variant)) and all(title in out for title in titles)
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize("seed", range(24))
def test_any_mix_of_keys_has_a_chart(seed):
    key = ("switch", "dealer_exposed", "free_splits", "redoubles")[seed % 4]
    rules = random_rules(random.Random(seed), **{key: 2 if key == "redoubles" else True})
    page = chart_page(rules, "infinite")
    for part in table_chart(rules, "infinite").parts:
        assert part.title in page
        assert {len(row.cells) for row in part.rows} == {len(part.ups)}
