import re
import signal
import sys

import pytest
from live import RawClient
from terminals import Terminal, assert_in_order, piped
from visits import drop_all, visiting

from upcard import protocol as p
from upcard.coach.methods import method_of
from upcard.refusal import Refusal
from upcard.server.config import TableConfig
from upcard.strategy.files import load_strategy


async def test_each_piped_line_waits_for_the_next_question(serve):
    server = await serve(
        TableConfig(name="t", bots=("basic",), model="infinite"), cards="8 10 6 8 10 10 3 K 9 7"
    )
    text = await piped(server, "bet 10;hint;P;double;s;quit;bet 10")
    assert_in_order(text, "Hint: split", "split ", "stand ", "You split", "double to 20", "win 10")
    assert "Waiting" not in text
    assert "You played 1 round, net +30. Your balance is 1,030." in text


async def test_a_line_that_cannot_apply_is_reported_and_skipped(serve):
    script = "hit;hint;bet;bet ten;bet 9999;bet 2.5;hti;bet 10;bet 10;split;insure;stand"
    text = await piped(await serve(cards="10 9 9 9"), script)
    assert_in_order(
        text,
        *("place a bet first", "no hint now", "no bet to repeat", "not 'ten'", "from 1 to 500"),
        *("whole number", "Did you mean hit?", "a round is in play", "cannot split"),
        *("cannot insure", "You stand on 19.", "balance is 1,010"),
    )


async def test_a_play_at_the_insurance_prompt_declines_it_first(serve):
    text = await piped(await serve(cards="5 A 6 7 9  10 A 9 K"), "bet 10;hint;hit;stand;;hit")
    assert_in_order(text, "Hint: decline", "You decline insurance.", "You hit: 5 6 9", "You win 10")
    assert_in_order(text, "Round 2", "You decline insurance.", "blackjack", "cannot hit now")


@pytest.mark.parametrize("ending", ["", ";quit"])
async def test_the_end_of_input_waits_for_the_round_to_settle(serve, ending):
    text = await piped(await serve(cards="10 9 9 9"), f"bet 10{ending}")
    assert_in_order(text, "on 19 (the seat was given up).", "You win 10.", "balance is 1,010")


async def test_two_seats_are_bet_in_turn_and_enter_repeats_each_bet(serve):
    server = await serve(cards="10 10 9 10 9 9 " * 2)
    text = await piped(server, "sit;10 pairs 5;20;s;s;;;s;s")
    assert text.count("You (seat 1) bet 10, 5 on Perfect Pairs.\nYou (seat 2) bet 20.") == 2


async def test_a_bet_in_the_lobby_finds_a_seat(serve):
    text = await piped(await serve(cards="10 9 9 9"), "bet 10;stand", table=None)
    assert_in_order(
        text, "1. t (classic)", "people in 0 of 7 seats", "You take seat 1.", "You win 10."
    )


async def test_a_private_table_is_made_left_and_watched(serve):
    script = "create spanish name=den seats=3 min=5 private;rules;leave;watch t;sit 9;1;hit"
    text = await piped(await serve(), script, table=None)
    assert_in_order(text, "Table den (spanish), with bets from 5 to 500", "#table=den&code=")
    assert_in_order(text, "How to play", "Match the Dealer", "lobby", "You are watching")


async def test_the_pages_can_all_be_read(serve):
    server = await serve(TableConfig(name="t", model="infinite"), cards="10 9 9 9")
    script = "10;look;s;help;chart;leaders;history;more;replay 1;variants;invite;signin;say [b]hi"
    assert_in_order(
        await piped(server, script),
        *("Seat 1: ann, 990 chips; 10 9 (19) for 10.", "Betting:", "hard 16", "1. ann"),
        *("at t: +10, leaving 1,010", "no more", "EVs: stand", "[by the player", "spanish:"),
        *("#table=t", "#name=ann&signin=", "ann says: [b]hi"),
    )


async def test_a_terminal_gets_whole_words_and_a_pipe_whole_lines(serve):
    server = await serve(TableConfig(name="t" * 32, variant="spanish"))
    async with visiting(server, table="t" * 32) as visit:
        terminal = Terminal(visit, typed=True, width=80)
        terminal.type("help", "signin", None)
        await terminal.task
    lines = terminal.text.splitlines()
    assert [line for line in lines if len(line) > 80 and "://" not in line] == []
    assert "Betting:  bet 10, or just 10." in terminal.text and "bet 10 pairs 5.\n" in terminal.text
    assert re.search(r"^6 decks, .* Split aces", await piped(server, "", table="t" * 32), re.M)


async def test_the_broke_are_offered_a_top_up(serve):
    server = await serve(TableConfig(name="t", max_bet=1000), cards="10 10 7 10")
    text = await piped(server, "topup;bet 1,000;stand;topup")
    assert_in_order(text, "A top-up is for", "type topup", "Your balance is 1,000.")


async def test_the_coach_speaks_after_a_mistake_and_sums_up(serve):
    text = await piped(await serve(cards="10 6 10 10 5  10 6 10 10 5"), "10;hit;10;s", coach=True)
    assert text.count("Coach:") == 1
    assert_in_order(text, "You hit", "Coach:", "Your bet", "1 mistake in 2 decisions, worth 15.")


async def test_the_count_is_shown_or_quizzed_from_the_cards_seen(serve):
    cards = "10 5 10 6 6 " * 4
    text = await piped(await serve(cards=cards), "10;s;count quiz;10;s;10;s;3", counting="show")
    assert_in_order(text, "against 5. Type", "Count: running -1", "Count: running +1")
    assert_in_order(text, "What is the running count?", "Right.", "count right 1 of 1")


async def test_a_strategy_has_the_count_the_bets_and_the_departures_checked(serve):
    table = TableConfig(name="t", rules={"decks": 1}, model="infinite")
    server = await serve(table, cards="2 2 3 3 4 4 5  10 10 6 9 K  10 7 10 10  10 7 10 10")
    asked = {"coach": True, "counting": "quiz", "method": method_of(load_strategy("halves"))}
    text = await piped(server, "10;s;10;h;10;s;2;10;s", **asked)
    assert "The Halves running count is" in text and "sets your unit at 10" in text
    assert_in_order(text, "your ramp bets 12 units: 120", "A missed departure", "running count?")
    assert_in_order(text, "No. Halves count: running +1.5,", "2 mistakes in 4 decisions")


async def test_one_who_sits_down_in_mid_shoe_is_given_the_count_so_far(serve):
    server = await serve(cards="2 2 3 3 4 4 5")
    bob = await RawClient.signed_in(server.url, "Bob", "t")
    await bob.bet()
    await bob.act("stand")
    async with visiting(server, method=p.Method()) as visit:
        await visit.join("t")
        while not isinstance(news := await visit.connection.news.get(), p.Checked):
            visit.hear(news)
        visit.hear(news)
        assert visit.table.count.running == 7


async def test_each_retired_shoe_is_checked_aloud(serve):
    honest = await piped(await serve(TableConfig(name="t", variant="simple")), "1;s")
    assert_in_order(honest, "Shoe 1 verified", "with your seed in it")


async def test_a_stacked_shoe_fails_its_check_aloud(serve):
    text = await piped(await serve(cards="AS 9S KS 9H"), "1")
    assert_in_order(text, "Shoe 1 FAILED its check", "1 shoe FAILED")


async def test_a_typed_play_out_of_turn_is_not_kept_for_later(serve):
    server = await serve(cards="10 10 9 9 9 9")
    other = await RawClient.signed_in(server.url, "bo", "t")
    async with visiting(server) as visit:
        terminal = Terminal(visit, typed=True)
        await other.bet()
        terminal.type("10", "hit")
        await terminal.shows("it is not your turn")
        await other.act("stand")
        await terminal.shows("Your turn: 10 9 (19) against 9")
        assert re.search(r"You have \d+ seconds", terminal.text) and "You hit" not in terminal.text
        terminal.type(None)
        await terminal.task


async def test_a_bet_that_waits_for_another_says_so(serve):
    server = await serve(TableConfig(name="t", bots=("mimic",)), pace=1)
    await RawClient.signed_in(server.url, "bo", "t", seats=2)
    async with visiting(server) as visit:
        terminal = Terminal(visit, typed=True)
        terminal.type("10")
        await terminal.shows("Your bet is down. Waiting for bo.")
        terminal.type(None)
        await terminal.task


async def test_a_pipe_carries_on_after_a_drop(serve):
    server = await serve(cards="10 9 9 9")
    async with visiting(server) as visit:
        terminal = Terminal(visit)
        terminal.type("bet 10")
        await terminal.shows("Your turn")
        drop_all(server)
        await terminal.shows("Reconnecting")
        terminal.type("stand", None)
        await terminal.task
        assert_in_order(terminal.text, "Reconnected.", "You stand on 19.", "You win 10.")
        assert terminal.text.count("Blackjack pays 3:2") == 1


async def test_a_host_is_warned_before_quitting_on_guests(serve):
    async with visiting(await serve(), guests=lambda: ["ann", "bo"]) as visit:
        terminal = Terminal(visit, typed=True)
        terminal.type("quit", "look")
        await terminal.shows("You have 1,000 chips.")
        assert "Others have joined your game (bo)" in terminal.text
        terminal.type("quit", "quit")
        await terminal.task


@pytest.mark.skipif(sys.platform == "win32", reason="Its event loop takes no signal handler.")
async def test_ctrl_c_warns_a_host_once_and_then_quits(serve):
    async with visiting(await serve(), guests=lambda: ["bo"]) as visit:
        terminal = Terminal(visit, typed=True)
        await terminal.shows("Your bet")
        signal.raise_signal(signal.SIGINT)
        await terminal.shows("Others have joined")
        assert not terminal.task.done()
        signal.raise_signal(signal.SIGINT)
        await terminal.task


async def test_a_client_whose_place_is_taken_over_ends(serve):
    server = await serve()
    async with visiting(server) as first:
        terminal = Terminal(first)
        async with visiting(server):
            with pytest.raises(Refusal, match="somewhere else"):
                await terminal.task


async def test_a_table_that_reopens_with_new_settings_is_followed(serve):
    server = await serve(cards="10 9 9 9")
    async with visiting(server) as visit:
        await visit.connection.ask(p.Bet(999, 1, 1000))
    await server.__aexit__()
    server = await serve(TableConfig(name="t", min_bet=5), cards="10 9 9 9", port=server.port)
    text = await piped(server, "stand;look")
    assert_in_order(text, "You win 10.", "from 5 to 500", "You take seat 1.", "Seat 1: ann")
