"""A chart's exact return, held to real rounds, to the simulator and to a published figure."""

from collections import Counter
from random import Random

import pytest
from random_rules import random_rules

from upcard import Refusal, Rules
from upcard.engine.chips import CHIP
from upcard.engine.events import RoundStarted, Wager
from upcard.engine.play.round import Round
from upcard.engine.play.shoe import Shoe
from upcard.lab.outlook import Purse
from upcard.lab.plan import Plan
from upcard.lab.score import score
from upcard.lab.simulator.run import play_simulated
from upcard.lab.tally import Tally
from upcard.reports.charts.exports import chart_csv
from upcard.solver.rounds import NextRound
from upcard.strategy.costs import Pricing
from upcard.strategy.files import load_strategy
from upcard.strategy.playbook import Playbook

CLASSIC = Rules.load("classic")


@pytest.fixture
def chart(tmp_path):
    def load(text):
        (tmp_path / "mine.csv").write_text(text)
        return load_strategy(str(tmp_path / "mine.csv"))

    return load


def scribbled(rng):
    plays = ["H", "S", "S", "Dh", "Ds", "Rh", "Rs", "S4"]
    rows = {f"hard {total}": plays for total in range(5, 21)}
    rows |= {f"soft {total}": plays for total in range(13, 21)}
    rows |= {f"pair {card}": ["P", "P", "N", "Rp", "Ph"] for card in (*range(2, 11), "A")}
    lines = [",".join([hand, *rng.choices(codes, k=10)]) for hand, codes in rows.items()]
    return "\n".join(["hand,2,3,4,5,6,7,8,9,10,A", *lines])


def by_every_order(book, left):
    """The return over every order in which these cards could be dealt to a real round."""
    start = RoundStarted(1, 0, (Wager(1, "ann", CHIP, hands=book.rules.hands_dealt),))
    total, worlds = 0.0, [(1.0, ())]
    while worlds:
        chance, cards = worlds.pop()
        round_ = Round(book.rules, Shoe(cards), start)
        while not round_.over:
            if round_.turns:
                round_.act(1, book.play(round_.turns[1]), "player", 0)
            else:
                round_.step()
        if not round_.events[-1].void:
            total += chance * round_.events[-2].net / CHIP
        else:
            rest = left - Counter(cards)
            worlds += [(chance * n / rest.total(), (*cards, card)) for card, n in rest.items()]
    return total / book.rules.hands_dealt


@pytest.mark.parametrize("seed", range(24))
def test_any_chart_under_random_rules_is_priced_as_the_table_plays_it(seed, chart):
    rng = Random(seed)
    fixed = {
        "decks": 8,
        "removed_ranks": [],
        "bonus": [{"cards": 4, "pays": "3:2"}],
        "dealer_exposed": False,
        "switch": False,
    }
    fixed["max_hands"] = 1 + seed % 3
    rules, strategy = random_rules(rng, **fixed), chart(scribbled(rng))
    # Few kinds of card, and mostly high ones, keep the number of orders small.
    ranks = [rng.choice("A789"), "K"] if rules.max_hands > 1 else [*rng.sample("A56789", 2), "K"]
    left = Counter({card: 3 for card in rules.deck if card.rank in ranks})
    seen = list((Counter(rules.deck * 8) - left).elements())
    priced = Pricing(strategy, NextRound(rules, seen=seen)).expected_return()
    few = Counter({card: 12 for card in left if card.suit == "H"})
    dealt = by_every_order(Playbook(strategy, rules, "exact"), few)
    assert priced == pytest.approx(dealt, abs=1e-11)


@pytest.mark.parametrize("variant", ["single-deck", "spanish", "free-bet", "macau"])
def test_simulating_a_chart_agrees_with_its_price(variant, chart):
    rules, strategy = Rules.load(variant, penetration=0), chart(scribbled(Random(variant)))
    tally = Tally(Plan(rules, ("mine",), 4_000_000, variant, strategies={"mine": strategy}))
    list(play_simulated(tally))
    (seat,) = score(tally, Purse(1)).seats
    priced = Pricing(strategy, NextRound(rules)).expected_return()
    assert abs(seat.ev - priced) < 3.5 * seat.ev_error < 0.003


def test_the_chart_by_totals_has_the_published_edge():
    priced = Pricing(load_strategy("totals"), NextRound(CLASSIC)).expected_return()
    assert priced == pytest.approx(-0.00406, abs=1e-5)  # Wizard of Odds


def test_a_cells_cost_is_what_mending_it_gains(chart):
    rows = [line for line in chart_csv(CLASSIC, "exact").splitlines() if not line.startswith('"')]

    def priced(*wrong):
        lines = {line.split(",")[0]: line.split(",") for line in rows}
        for hand, up, code in wrong:
            lines[hand][up - 1] = code
        return Pricing(chart("\n".join(map(",".join, lines.values()))), NextRound(CLASSIC))

    timid, greedy = ("hard 16", 7, "S"), ("pair 10", 6, "P")
    first, second = priced(timid, greedy).costs()
    assert (first.hand, first.up, first.play, first.better) == ("pair 10", "6", "split", "stand")
    assert (second.hand, second.up, second.play, second.better) == ("hard 16", "7", "stand", "hit")
    gained = priced(timid).expected_return() - priced(timid, greedy).expected_return()
    assert first.cost == pytest.approx(gained) and priced().costs() == []


def test_a_redoubled_hands_cell_is_named_as_in_the_chart(chart):
    rules = Rules.load("classic", redoubles=1, double_rescue=True, decks="infinite")
    row = "after redouble hard 12"
    lines = {line.split(",")[0]: line for line in chart_csv(rules, "infinite").splitlines()}
    assert row in lines
    lines[row] = row + ",S" * 10
    by_totals = "\n".join(line for line in lines.values() if not line.startswith('"'))
    costs = Pricing(chart(by_totals), NextRound(rules, "infinite")).costs()
    assert {each.hand for each in costs} == {row}


def test_a_counter_has_no_price_for_one_round():
    with pytest.raises(Refusal, match="upcard simulate"):
        Pricing(load_strategy("hilo"), NextRound(CLASSIC))
