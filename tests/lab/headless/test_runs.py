from functools import partial
from itertools import count

import pytest
from dealing import play
from kernel_shoes import kernel_shoe
from own_bots import write_bot

from upcard import Refusal, Rules, events
from upcard.engine.play.proof import proven_shoe
from upcard.engine.rules import built_in_variants
from upcard.lab.headless import blocks
from upcard.lab.headless.run import play_headless
from upcard.lab.headless.table import BotTable, refill, reserve
from upcard.lab.outlook import Purse
from upcard.lab.plan import Plan
from upcard.lab.score import score
from upcard.lab.simulator.game import Game
from upcard.lab.tally import Tally
from upcard.solver.solver import solver_for

CLASSIC = Rules.load("classic")


def headless(plan, **options):
    tally = Tally(plan)
    list(play_headless(tally, **options))
    return score(tally, Purse(1000))


def test_on_an_infinite_deck_every_variant_agrees_with_the_infinite_model(monkeypatch):
    # The engine is too slow to show a point of return. So a run must equal the simulator's
    # first rounds exactly, and the simulator plays on until a point is four errors or more.
    misses = []
    for seed, variant in enumerate(built_in_variants()):
        rules = Rules.load(variant, decks="infinite")
        by_count = [bonus for bonus in rules.bonus if bonus.cards]
        rules = rules.replace(max_hands=min(2, rules.max_hands), bonus=by_count)
        short, long = (Plan(rules, ("basic",), n, "1", "infinite") for n in (300, 400_000))
        game, shoes = Game(long, long.bots), map(partial(kernel_shoe, rules, seed), count())
        start, whole = (
            score(Tally.of(plan, game.play(seed, plan.rounds, plan.rounds)), Purse(1000))
            for plan in (short, long)
        )
        monkeypatch.setattr(blocks, "proven_shoe", lambda *_, shoes=shoes: next(shoes))
        assert headless(short) == start, variant
        (seat,) = whole.seats
        assert seat.ev_error < 0.0025
        misses.append((seat.ev - solver_for(rules, "infinite").expected_return()) / seat.ev_error)
    assert max(map(abs, misses)) < 3.5 and abs(sum(misses)) < 3.5 * len(misses) ** 0.5


def test_every_shoe_but_a_tables_last_is_dealt_to_its_cut_card(monkeypatch):
    monkeypatch.setattr(blocks, "ROUNDS_IN_A_BLOCK", 100)
    reports = blocks.Share(Plan(CLASSIC, ("basic",), 1000, "1"), save=True).reports()
    shoes = [shoe for _ in range(40) for shoe in next(reports).shoes]
    assert [shoe.number for shoe in shoes] == list(range(1, len(shoes) + 1))
    assert sum(len(shoe.rows) for shoe in shoes) == 1000
    for shoe in shoes[:-1]:
        assert max(e.place for e in shoe.histories[-1] if isinstance(e, events.Dealt)) >= 233


def test_a_round_is_the_same_whether_or_not_a_bot_watches(tmp_path):
    def rounds(folder, body):
        folder.mkdir()
        spec = write_bot(folder, f"def bet(self): return 1 + int(self.balance) % 5\n{body}")
        plan = Plan(Rules.load("spanish"), (spec, "random", "basic"), 1, "1", "infinite")
        table, shoe = BotTable(plan, plan.bots, "1"), proven_shoe(plan.rules, b"", "", ())
        return [table.play_round(shoe)[0] for _ in range(15)]

    assert rounds(tmp_path / "a", "") == rounds(tmp_path / "b", "def see_card(self, card): pass")


def test_a_bot_sees_each_turn_that_it_is_asked_and_no_hole_card_before_it(tmp_path):
    body = """
        def see_event(self, event):
            if isinstance(event, events.RoundStarted): self.dealer = []
            if isinstance(event, events.Dealt) and event.seat == 0: self.dealer.append(event.card)
            if isinstance(event, Turn): self.turn = event
        def act(self, turn):
            assert self.dealer == [turn.up] and turn == self.turn
            return turn.actions[0]
    """
    plan = Plan(CLASSIC, (write_bot(tmp_path, body),), 300, "1", "infinite")
    reports = blocks.Share(plan, save=False).reports()
    assert sum(len(shoe.rows) for _ in range(30) for shoe in next(reports).shoes) == 300


@pytest.mark.parametrize("rules", [Rules.load("quad-down"), Rules.load("switch", redoubles=2)])
def test_a_bot_that_loses_everything_can_still_afford_every_play(tmp_path, rules):
    body = "def bet(self): return self.max_bet\ndef act(self, turn): return turn.actions[-1]"
    plan = Plan(rules, (write_bot(tmp_path, body),), 1, "1", "infinite")
    table, net = BotTable(plan, plan.bots, "1"), 0
    for number in range(300):
        history, rows = table.play_round(proven_shoe(plan.rules, b"", str(number), ()))
        net += rows[0][1]
        assert table._sitting[0][2].balance >= 0
        assert not any(isinstance(e, events.Acted) and e.unaffordable for e in history)
    assert net < -100 * plan.max_bet


def test_the_least_balance_that_is_not_refilled_covers_the_dearest_round():
    # Both hands split to four, and each of the eight is doubled three times.
    rules = Rules.load("switch", redoubles=2)
    cards = "2 2 A 2 2 9" + (" 2 2" + " 3 A A A" * 4) * 2
    actions = "insure keep" + (" split" * 3 + " double" * 12) * 2
    least = reserve(Plan(rules, ("basic",), 1, "1", max_bet=1000))
    table = play(cards, actions, balance=least // 100, switch=True, redoubles=2)
    assert sum(result.stake for result in table.settled.events[-2].results) == 65 * 1000
    assert not refill(least, least) and refill(least, least - 1)


def test_in_switch_the_return_is_for_each_chip_bet():
    (seat,) = headless(Plan(Rules.load("switch"), ("basic",), 200, "1", "infinite")).seats
    assert seat.first_bets == 400 <= seat.hands
    assert seat.ev == pytest.approx(seat.net / 400) and seat.net


def test_the_number_of_jobs_changes_nothing_even_for_a_bot_with_a_memory(tmp_path):
    body = """
        rounds = 0
        def bet(self):
            self.rounds += 1
            return 1 + self.rounds % 7 + random.randrange(3) + self.rng.randrange(3)
    """
    bots = (write_bot(tmp_path, body, above="import random"),)
    plan = Plan(CLASSIC, bots, 2100, "1", "infinite", against="mimic", tables=2)
    assert headless(plan, jobs=1) == headless(plan, jobs=3)


def test_a_stalled_bot_stops_the_run_and_shows_where_it_was(tmp_path):
    body = """
        def act(self, turn):
            while turn.total == 20:
                pass
            return turn.actions[0]
    """
    tally = Tally(Plan(CLASSIC, (write_bot(tmp_path, body),), 1000, "1", "infinite"))
    where = r'(?s)MyBot#1 gave no answer in 1 s.* 20\) against.*mybot.py", line \d, in act'
    with pytest.raises(Refusal, match=where):
        list(play_headless(tally, patience=1))
    assert 0 < tally.rounds < 100


def test_a_bot_that_ends_its_process_stops_the_run(tmp_path):
    spec = write_bot(tmp_path, "def bet(self): os._exit(7)", above="import os")
    with pytest.raises(Refusal, match="ended with status 7"):
        headless(Plan(CLASSIC, (spec,), 10, "1", "infinite"))


def test_no_two_shoes_of_a_run_have_one_secret():
    plan = Plan(CLASSIC, ("basic",), 100, "1", "infinite", tables=2)
    reports, shoes = blocks.Share(plan, save=False).reports(), []
    while sum(len(shoe.rows) for shoe in shoes) < 200:
        shoes += next(reports).shoes
    assert len({shoe.secret for shoe in shoes}) == len(shoes) > 2


def test_a_rival_takes_the_first_seat_and_so_ties_with_itself():
    result = headless(Plan(CLASSIC, ("basic", "mimic"), 100, "1", "infinite", against="basic"))
    assert result.against.rival == result.seats[0]


def test_each_side_bet_is_scored_apart_and_by_the_count(tmp_path):
    body = """
    def bet(self): return self.rng.choice([0, 5])
    def side_bets(self): return {"perfect_pairs": 2} if self.rng.random() < 0.5 else {}
    """
    bots = (write_bot(tmp_path, body), "basic")
    aside, plain = headless(Plan(CLASSIC, bots, 3000, "1", "infinite")).seats
    main, pairs = aside.bets
    assert (main.bet, pairs.bet, plain.bets) == ("main", "perfect_pairs", ())
    assert main.net + pairs.net == aside.net and main.staked == aside.first_bets
    assert main.rounds == 3000 - aside.sat_out and pairs.staked == 2 * pairs.rounds < 2000
    assert sum(at.rounds for at in pairs.by_count) == pairs.rounds and len(pairs.by_count) > 5
