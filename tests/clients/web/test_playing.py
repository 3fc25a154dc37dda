"""Cards are stacked as dealt: one to each seat, the up card, one more each, the hole card."""

import asyncio
import re
import sys

import pytest
from live import RawClient
from playwright.async_api import expect

from upcard.engine.events import Acted, BetPlaced, RoundEnded
from upcard.engine.rules import Rules
from upcard.engine.rules.actions import Action
from upcard.engine.rules.side_bets import SIDE_BETS
from upcard.server.config import TableConfig
from upcard.solver.solver import Solver

pytestmark = pytest.mark.asyncio(loop_scope="session")

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

EVERYTHING = {"surrender": True, "redraw_on": [16], "max_raise": 4, "double_rescue": True}

# Each round's cards, and then what is asked, with the action that answers it and its key.
EVERY_ACTION = [
    ("8 A 8 9 2 3 10 9", [("Insurance?", "insure", "i"), ("turn: 16", "split", "p"),
        ("1 of 2, 10", "hit", "h"), ("1 of 2, 13", "stand", "s"), ("2 of 2, 18", "double", "d")]),
    ("10 A 6 9 5 6 2", [("Insurance?", "decline", "n"), ("turn: 16", "redraw", "w"),
        ("turn: 11", "triple", "t"), ("turn: 13", "rescue", "e")]),
    ("10 9 5 9", [("turn: 15", "surrender", "r")]),
    ("6 9 5 9 10", [("turn: 11", "quadruple", "u")]),
]  # fmt: skip


def actions_seen(watcher):
    return [event.action for event in watcher.seen(Acted)]


@pytest.mark.firefox_too
async def test_a_browser_plays_rounds_beside_a_terminal_client_and_a_bot(serve, visit):
    cards = "10 10 10 9  9 10 8 10   10 10 10 7  9 7 8 10"
    server = await serve(TableConfig(name="t", seats=3, bots=("basic",)), cards=cards)
    ada = await visit(server, "Ada")
    await ada.sees("#prompt", "Place your bet")
    terminal = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "upcard", "join", server.url, "--name", "Ben", "--table", "t"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    talk = asyncio.create_task(terminal.communicate(b"bet 20\nstand\nbet 20\nstand\n"))
    try:
        await ada.sees("[data-seat='1']", "Ben")
        await ada.bet()
        await ada.answer("20 against 9", "Stand")
        await ada.sees(".outcome", "You win 10")
        await ada.sees("[data-seat='1'] .result", "Push")
        await ada.sees("[data-seat='3']", re.compile("Lose.*basic#"))
        await ada.answer("Place your bet", "Bet 10 again")
        await ada.answer("17 against 7", "Stand")
        await ada.sees(".outcome", "You break even")
        await ada.sees("#balance", "1,010")
        output, _ = await asyncio.wait_for(talk, 30)
    finally:
        if terminal.returncode is None:
            terminal.kill()
    assert terminal.returncode == 0
    assert b"Ada" in output


@pytest.mark.parametrize("by", ["touch", "keyboard"])
async def test_every_action_can_be_played(serve, visit, by):
    stacked = " ".join(cards for cards, _ in EVERY_ACTION)
    server = await serve(TableConfig(name="t", rules=EVERYTHING), cards=stacked)
    watcher = await RawClient.signed_in(server.url, "Wendy", "t", seats=0)
    ada = await visit(server, "Ada", **(PHONE if by == "touch" else {}))
    for _, turns in EVERY_ACTION:
        for prompt, action, key in [("Place your bet", "bet", "Enter"), *turns]:
            await ada.is_asked(prompt)
            await (ada.page.keyboard.press(key) if by == "keyboard" else ada.press(action.title()))
    await ada.sees(".outcome", "You win 40")
    await watcher.sync()
    assert actions_seen(watcher) == [turn[1] for _, turns in EVERY_ACTION for turn in turns]
    # Switch cannot share a table with these, and has a test of its own.
    assert set(actions_seen(watcher)) == set(Action) - {Action.KEEP, Action.SWITCH}
    await ada.sees("#balance", f"{watcher.view.seats[4].balance // 100:,}")


async def test_input_meant_for_one_decision_never_answers_the_next(serve, visit):
    server = await serve(cards="2 10 3 7 2 2 2 2 2")
    watcher = await RawClient.signed_in(server.url, "Wendy", "t", seats=0)
    ada = await visit(server, "Ada")
    await ada.bet()
    await ada.is_asked("5 against 10")
    page = ada.page
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 10"))
    await ada.press("Hit")
    await ada.sees("#prompt", "7 against 10")

    # The second half of a double click, and a key pressed before the new card could be read.
    await page.mouse.down()
    await page.mouse.up()
    await page.keyboard.down("h")
    # That key held down, and a press that begins on one decision and ends on the next.
    await ada.is_asked("7 against 10")
    await page.keyboard.down("h")
    await page.keyboard.up("h")
    await page.mouse.down()
    await page.keyboard.press("h")
    await ada.is_asked("9 against 10")
    await page.mouse.up()

    await page.keyboard.press("s")
    await watcher.next(RoundEnded)
    assert actions_seen(watcher) == ["hit", "hit", "stand"]


async def test_a_turn_is_not_put_until_its_cards_have_been_shown(serve, visit):
    server = await serve(cards="10 9 6 8", pace=1)
    watcher = await RawClient.signed_in(server.url, "Wendy", "t", seats=0)
    ada = await visit(server, "Ada")
    await ada.is_asked("Place your bet")
    await ada.page.clock.pause_at(await ada.page.evaluate("Date.now() / 1000 + 10"))
    await ada.page.keyboard.press("Enter")
    await ada.sees("#prompt", "Dealing")
    await ada.page.clock.run_for(200)
    assert await ada.cards(".mine") == ["10"]
    await ada.page.keyboard.press("h")
    await ada.page.clock.run_for(1000)
    await ada.answer("16 against 9", "Stand")
    assert (await watcher.next(Acted)).action == "stand"


async def test_each_of_several_seats_has_its_own_bets_and_repeats_them(serve, visit):
    server = await serve(cards="9H 10S 7C 9D KD 10C")
    watcher = await RawClient.signed_in(server.url, "Wendy", "t", seats=0)
    ada = await visit(server, "Ada")
    await ada.sees("#prompt", "Place your bet")
    await ada.press("Sit in seat 6")
    await ada.answer("bet for seat 4", "Clear")
    await ada.press("Add 25")
    await ada.page.get_by_label("Perfect Pairs").click()
    await ada.press("Add 5")
    await ada.page.keyboard.press("Enter")
    await ada.is_asked("bet for seat 6")
    await ada.page.keyboard.type("42\n")
    await ada.answer("seat 4, 18", "Stand")
    await ada.answer("seat 6, 20", "Stand")
    await ada.sees("[data-seat='4'] .extra", "Perfect Pairs: Colored +60")
    await ada.sees(".outcome", "You win 127")
    await ada.answer("bet for seat 4", "Bet 30 again")
    await ada.is_asked("bet for seat 6")
    await ada.choose("Give up seat 6")
    await expect(ada.button("Sit in seat 6")).to_be_visible()
    await watcher.sync()
    first = (4, 2500, {"perfect_pairs": 500})
    bets = [(bet.seat, bet.bet, bet.side_bets) for bet in watcher.seen(BetPlaced)]
    assert bets == [first, (6, 4200, {}), first]


async def test_a_bad_bet_is_refused_in_words_and_a_broke_player_tops_up(serve, visit):
    server = await serve(TableConfig(name="t", max_bet=1000), cards="10 10 7 10")
    ada = await visit(server, "Ada")
    await ada.is_asked("Place your bet")
    await ada.page.keyboard.type("5000\n")
    await expect(ada.button("Maximum 1,000")).to_be_disabled()
    await ada.page.get_by_label("Main bet").fill("1000")
    await ada.press("Bet 1,000")
    await ada.answer("17 against 10", "Stand")
    await ada.sees("#controls", "play money")
    await expect(ada.page.locator("#balance")).to_have_text("0")
    await ada.answer("too few chips", "Top up")
    await ada.sees("#balance", "1,000")
    await ada.sees("#prompt", "Place your bet")


async def test_the_hint_the_coach_and_the_replay_show_the_solvers_evs(serve, visit):
    advice = Solver(Rules.load("classic")).advise("10 2", up="10")
    hit, stand = (f"{advice.evs[a]:.3f}".replace("-", "\N{MINUS SIGN}") for a in ("hit", "stand"))
    ada = await visit(await serve(cards="10 10 2 9"), "Ada")
    await ada.sees("#prompt", "Place your bet")
    await ada.press("Menu")
    await ada.page.get_by_label("Coach").check()
    await ada.press("Close")
    await ada.bet()
    await ada.answer("12 against 10", "Hint")
    await ada.sees(".action.best", f"HitEV {hit}")
    await ada.sees(".action.stand", stand)
    await ada.press("Stand")
    await ada.sees("#coach[data-grade=mistake]", re.compile("hit", re.IGNORECASE))

    await ada.choose("Your rounds")
    await ada.press("Round 1 at t")
    await ada.sees(".story", "You had 12 and chose to stand.")
    await ada.sees(".prices", f"Hit{hit}best")
    await ada.sees(".prices", f"Stand{stand}played")
    assert await ada.cards(".replay .dealer") == ["10", "hole card"]
    await ada.page.keyboard.press("ArrowRight")
    await ada.sees(".replay .outcome", "You lose 10")
    await ada.press("Previous")
    await ada.sees(".steps", "1 of 2")

    await ada.press("Close")
    await ada.choose("Leaderboard")
    await ada.sees(".entry.mine", "Ada1 round\N{MINUS SIGN}10")


async def test_a_replay_names_side_bets_and_insurance_as_the_table_does(serve, visit):
    ada = await visit(
        await serve(TableConfig(name="t", model="infinite"), cards="10S AH 9D KC"), "Ada"
    )
    await ada.is_asked("Place your bet")
    await ada.page.get_by_label("21+3").fill("5")
    await ada.press("Bet 15")
    await ada.answer("Insurance?", "Decline")
    await ada.sees(".outcome", "You lose 15")
    await ada.sees("#announcer", "21+3: lose")
    await ada.choose("Your rounds")
    await ada.press("Round 1 at t")
    await ada.sees(".story", "chose to decline insurance.")
    await ada.sees(".replay .extra", "21+3")
    titles = "async (names) => names.map((await import('/static/js/page/words.js')).betTitle)"
    assert await ada.page.evaluate(titles, list(SIDE_BETS)) == [b.title for b in SIDE_BETS.values()]


async def test_the_timer_counts_down_and_says_what_it_chose(serve, visit):
    server = await serve(cards="10 9 6 8")
    await RawClient.signed_in(server.url, "Wendy", "t", seats=0)
    ada = await visit(server, "Ada")
    await ada.bet()
    await ada.is_asked("16 against 9")
    await ada.sees("#timer", re.compile(r"30|2\d"))
    await ada.page.clock.fast_forward(25_000)
    await ada.sees("#announcer", "seconds left")
    server.clock.advance(30)
    await ada.sees("#news", "Time ran out, so your hand stood.")


async def test_a_turn_closes_whatever_was_being_read(serve, visit):
    server = await serve(cards="10 10 9 9 6 8")
    ben = await RawClient.signed_in(server.url, "Ben", "t")
    ada = await visit(server, "Ada")
    await ada.bet()
    await ada.press("How to play")
    await ada.sees("#sheet", "The rules of classic")
    await ada.sees("#sheet", re.compile("Side bet: Perfect Pairs.*Perfect25:1"))
    await ben.bet()
    await ben.act("stand")
    await ada.sees("#prompt", "16 against 9")
    await expect(ada.page.locator("#sheet")).to_be_hidden()
    await ada.press("Back to the lobby")
    await ada.sees("#sheet", "Your bet stays in play")
    await ada.press("Leave")
    await ada.sees("#greeting", "Pick a table, Ada")
    await ada.sees("#balance", "990")
