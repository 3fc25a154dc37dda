import csv
import random

import pytest
from random_rules import random_rules

from upcard import Rules
from upcard.reports.charts.chart import charts, table_chart
from upcard.reports.charts.exports import chart_document
from upcard.solver.questions import turn_for
from upcard.solver.solver import solver_for
from upcard.strategy.basic import basic_of
from upcard.strategy.charts.letters import ACTIONS
from upcard.strategy.sheet import row_of


def rows_of(chart):
    return {row.label: " ".join(row.cells) for row in chart.rows}


def test_the_chart_by_totals_is_the_published_one():
    """Rows of Wizard of Odds' chart for four to eight decks, dealer hits soft 17."""
    rows = rows_of(table_chart(Rules(dealer_hits_soft_17=True, surrender=True), "exact"))
    assert rows["hard 12"] == "H H S S S H H H H H"
    assert rows["hard 15"] == "S S S S S H H H Rh Rh"
    assert rows["hard 17"] == "S S S S S S S S S Rs"
    assert rows["soft 18"] == "Ds Ds Ds Ds Ds S S H H H"
    assert rows["pair 8"] == "P P P P P P P P P Rp"
    assert rows["pair 9"] == "P P P P P S P P S S"


def test_a_pair_that_may_not_be_split_has_the_row_of_its_total():
    chart = table_chart(Rules(), "exact")
    assert rows_of(chart)["hard 4"] == "H H H H H H H H H H"
    assert rows_of(chart)["soft 12"] == "H H H H Dh H H H H H"
    assert not any(line.startswith(("2,2", "A,A")) for line in chart.exceptions)


@pytest.mark.parametrize("removed", [(), ("2",), ("2", "3", "4", "5"), ("A", "9")])
def test_the_chart_answers_every_pair_at_a_seat_that_can_split_no_more(removed):
    rules = Rules(removed_ranks=removed, hit_split_aces=True)
    strategy = basic_of(solver_for(rules, "infinite"))
    for card in strategy.ups:
        turn = turn_for(rules, (card, card), strategy.ups[0], hands=4)
        assert not row_of(turn).startswith("pair") and strategy.by_totals(turn) in turn.actions


def test_all_55_hands_agree_with_the_hint(upcard):
    hands = upcard("chart", "--variant", "single-deck", "--json").json["hands"]
    assert len({(hand["cards"], hand["up"]) for hand in hands}) == len(hands) == 550
    assert hands[0] == {"cards": "A,A", "up": "2", "best": "split"}
    solver = solver_for(Rules.load("single-deck"))
    for hand in hands:
        natural = hand["cards"] == "A,10"
        assert hand["best"] == (
            "stand" if natural else solver.advise(hand["cards"], hand["up"]).best
        )


def test_a_hand_that_plays_otherwise_than_its_total_is_listed():
    assert "2,10 v 4 or 6: hit, not stand" in table_chart(Rules(decks=1), "exact").exceptions


@pytest.mark.parametrize("seed", range(6))
def test_the_totals_and_their_exceptions_give_every_hand(seed):
    rules = random_rules(random.Random(seed))
    model = "exact" if seed < 2 else "infinite"
    chart = chart_document(rules, model)
    totals = {(cell["hand"], cell["up"]): cell["best"] for cell in chart["totals"]}
    exceptions = {(cell["cards"], cell["up"]): cell["best"] for cell in chart["exceptions"]}
    for hand in chart["hands"]:
        low, high = hand["cards"].split(",")
        if low == high:
            row = f"pair {low}"
        else:
            row = f"soft {11 + int(high)}" if low == "A" else f"hard {int(low) + int(high)}"
        usual = "stand" if row == "soft 21" else totals[row, hand["up"]]
        assert exceptions.get((hand["cards"], hand["up"]), usual) == hand["best"]
    both = charts(rules, model)
    rows = [row for part in (*both.totals.parts, *both.hands) for row in part.rows]
    used = {cell.rstrip("0123456789") for row in rows for cell in row.cells}
    assert used - {"", "-"} == set(both.totals.legend)


def test_cards_that_the_deck_lacks_are_left_out_but_their_totals_are_not():
    both = charts(Rules.load("quad-down"), "infinite")
    assert "9" not in both.totals.ups
    assert len(both.hands[0].rows) == 45
    assert rows_of(both.totals)["hard 19"] == " ".join("S" * 9)
    assert both.totals.legend["Qh"] == "quadruple, else hit"


def test_the_csv_is_one_table_that_agrees_with_the_json(upcard):
    rows = {
        row["hand"]: row
        for row in csv.DictReader(upcard("chart", "--format", "csv").out.splitlines())
    }
    assert rows["soft 18"]["3"] == "Ds"
    for hand in upcard("chart", "--json").json["hands"]:
        assert ACTIONS[rows[hand["cards"]][hand["up"]]] == hand["best"]


def test_without_colour_the_letters_and_legend_say_it_all(upcard):
    out = upcard("chart").out
    assert "\x1b" not in out
    assert "hard 11  Dh Dh Dh Dh Dh Dh Dh Dh Dh H" in out
    assert "Ds double, else stand" in out
    assert max(map(len, out.splitlines())) <= 80
