import asyncio
import re

import pytest
from live import RawClient
from playwright.async_api import expect

from upcard.server.config import TableConfig

pytestmark = pytest.mark.asyncio(loop_scope="session")

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
ELEVEN, TWENTY, NINE = "5 6 6 10 2 ", "10 7 10 10 ", "4 10 5 10 "


async def stand(player, prompt="Your turn"):
    await player.bet()
    await player.answer(prompt, "Stand")
    await player.sees("#prompt", "Place your bet")


async def open_drills(player):
    await player.press("Get better")
    await player.press("Drills")
    await expect(player.button("Every hand")).to_be_visible()


async def tap_in(player, number):
    for key in f"{number:g}":
        name = {"-": "Minus", ".": "Point"}.get(key, key)
        await player.page.locator(".keypad").get_by_role("button", name=name, exact=True).tap()
    await player.press("Check")


def hi_lo(cards):
    ranks = [card.split()[0] for card in cards]
    return sum((rank in "23456") - (rank not in "23456789") for rank in ranks)


async def fits(player):
    body = player.page.locator("#sheet-body")
    assert await body.evaluate("(body) => body.scrollWidth <= body.clientWidth")


@pytest.mark.firefox_too
async def test_a_mistake_is_found_drilled_and_then_seen_from_a_terminal(serve, visit, upcard):
    server = await serve(cards=ELEVEN)
    ada = await visit(server, "Ada", **PHONE)
    await stand(ada)
    await ada.choose("Get better")
    await ada.sees("#sheet", "1 round, 1 decision, 1 mistake.")
    await ada.sees(".parts", re.compile("Mistakes.*−8.33.*Luck.*Net−10"))  # noqa: RUF001
    await fits(ada)
    await ada.press("Hard 11 v 6")
    await ada.sees(".story", "Mistake. On hard 11 v 6, double is better than stand")
    await ada.press("Review")
    await ada.press("Drill my mistakes")
    for number in (1, 2, 3):
        await ada.sees(".drill", f"{number} of up to 20")
        await ada.press("Double")
    await ada.sees(".stage", "You had 3 of 3 right. No missed hand is left in classic.")
    await ada.press("See my progress")
    await expect(ada.page.get_by_role("cell", name="double, else hit: known")).to_have_count(1)
    await fits(ada)

    await ada.press("Close")
    await ada.choose("Play on another device")
    link = server.url + await ada.link("Sign-in link")
    found = (await asyncio.to_thread(upcard, "progress", "--server", link, "--json")).json
    assert (found["cells"]["known"], found["missed"]) == (1, [])
    assert [(each["name"], each["right"]) for each in found["skills"]] == [("strategy", 3)]
    assert found["stretches"][0]["mistakes"] == 1


async def test_a_replay_jumps_to_the_next_mistake_and_the_next_round_by_keyboard(serve, visit):
    ada = await visit(await serve(cards=ELEVEN + TWENTY + NINE), "Ada")
    for _ in range(3):
        await stand(ada)
    await ada.choose("Your rounds")
    await ada.press("Round 1")
    await ada.sees("#sheet-title", "Round 1")
    for key, round_id, story in [("n", 2, "had 20"), ("m", 3, "hard 9 v 10"), ("m", 1, "hard 11")]:
        await ada.page.keyboard.press(key)
        await ada.sees("#sheet-title", f"Round {round_id}")
        await ada.sees(".story", story)


async def test_every_counting_drill_is_answered_by_touch(serve, visit):
    ada = await visit(await serve(), "Ada", "/", **PHONE)
    page = ada.page
    await open_drills(ada)
    await fits(ada)

    await ada.press("Through a shoe")
    await expect(page.locator(".spread .card")).to_have_count(4)
    cards = await page.locator(".spread .card").evaluate_all("all => all.map((c) => c.ariaLabel)")
    await tap_in(ada, hi_lo(cards))
    await ada.sees(".told", "Right.")

    for name, by_hand in (("Two at a time", False), ("A deck in twos", True)):
        await ada.press("All drills")
        await ada.press(name)
        await expect(ada.button("Start")).to_be_visible()
        await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 2"))
        await ada.press("Start")
        cards, shown = [], page.locator(".flashed [role=img]")
        while some := await shown.evaluate_all("all => all.map((card) => card.ariaLabel)"):
            cards += some
            await page.clock.run_for(1000 if by_hand else 2000)
            await (page.locator(".cloth").dispatch_event("click") if by_hand else asyncio.sleep(0))
        if by_hand:
            for _ in range(3):
                await page.clock.run_for(400)
                await ada.button("That was the last").dispatch_event("click")
        await page.clock.resume()
        await tap_in(ada, hi_lo(cards))
        await ada.sees(".told", re.compile(r"Right\..*" + r"You took 2\d\.0 s" * by_hand))

    await ada.press("All drills")
    await ada.press("Decks left")
    full = await page.locator(".tray").evaluate("(tray) => tray.style.getPropertyValue('--full')")
    await tap_in(ada, round(6 * (1 - float(full)), 1))
    await ada.sees(".told", "Right.")

    await ada.press("All drills")
    await page.get_by_label("Count").first.select_option("ko")
    await ada.press("Departures")
    await ada.sees(".lead", "At a running count of")
    await ada.press("Tell me")
    await ada.sees(".told", re.compile(r"from .*, and \w+ below"))
    await fits(ada)


async def test_a_drill_works_by_keyboard_is_spoken_and_outlasts_a_restart(serve, visit):
    server = await serve()
    ada = await visit(server, "Ada", "/")
    await open_drills(ada)
    await ada.press("Pairs")
    await ada.sees(".drill [role=status]", re.compile("You have .* The dealer shows .*split"))
    for key, shown in (("?", "is best."), ("Enter", "2 of 20")):
        await ada.page.clock.fast_forward(400)
        await ada.page.keyboard.press(key)
        await ada.sees(".drill", shown)

    await server.__aexit__()
    await ada.sees("#connection", "Trying again")
    await serve(port=server.port)
    await ada.page.clock.fast_forward(6000)
    await expect(ada.page.locator("#connection")).to_be_empty()
    await ada.page.keyboard.press("s")
    await ada.sees(".told", "this question is a new one")
    await ada.sees(".drill", "2 of 20")


@pytest.mark.parametrize(("size", "place"), [(PHONE, ".rows"), ({}, ".whole")])
async def test_the_tables_chart_marks_the_hand_and_comes_back(serve, visit, size, place):
    ada = await visit(await serve(cards="8 6 8 10 3"), "Ada", **size)
    await ada.bet()
    await ada.press("Menu")
    await ada.page.get_by_label("Chart:").check()
    await ada.press("Close")
    here = ada.page.locator(f"#chart {place} tr:has(.here)")
    await expect(here.get_by_role("rowheader")).to_have_accessible_name("pair 8")
    await expect(here.locator(".here")).to_be_in_viewport()
    await ada.answer("Your turn", "Split")
    await ada.page.reload()
    await expect(here.get_by_role("rowheader")).to_have_accessible_name("hard 11")
    await expect(here.locator(".here")).to_have_accessible_name("double, else hit: your hand")


async def test_count_practice_checks_the_bet_the_departure_and_the_count(serve, visit):
    low_cards = "2 2 3 3 4 4 5 "
    table = TableConfig(name="t", rules={"decks": 1}, model="infinite")
    ada = await visit(await serve(table, cards=low_cards + "10 10 6 9 K " + TWENTY), "Ada", **PHONE)
    await ada.sees("#prompt", "Place your bet")
    await ada.choose("Count practice")
    await ada.page.get_by_label("Your ramp").fill("two:4")
    await ada.press("Start")
    await ada.sees("#sheet", "Write whole counts")
    await ada.page.get_by_label("Your ramp").fill("2 = 3, 20:5")
    await ada.press("Start")
    await ada.sees("#news", "running count is 0")
    await stand(ada)
    await ada.bet()
    await ada.sees("#news", "your ramp bets 3 units: 30.")
    await ada.answer("16 against 10", "Hit")
    await ada.sees("#coach", "A missed departure.")
    await ada.bet()
    await ada.answer("Your turn", "Stand")
    await ada.is_asked("What is the running count?")
    await tap_in(ada, 2)
    await ada.sees("#news", "Right. The Hi-Lo running count is +2")
    await ada.sees("#prompt", "Place your bet")
    await ada.choose("Get better")
    await ada.sees("#sheet", "You chose hit. Best by Hi-Lo: stand.")

    await ada.press("Close")
    coach, sit_out = [
        await ada.page.locator(each).bounding_box() for each in ("#coach", ".sit-out")
    ]
    assert coach["y"] + coach["height"] <= sit_out["y"] + 1


async def test_a_tap_meant_for_a_drill_plays_no_real_hand(serve, visit):
    server = await serve(cards="10 10 6 7 7 10 10")
    bob = await RawClient.signed_in(server.url, "Bob", "t")
    ada = await visit(server, "Ada", **PHONE)
    await ada.bet()
    await ada.press("Menu")
    await open_drills(ada)
    await ada.press("Hard totals")
    await ada.sees(".drill", "1 of 20")
    await ada.page.clock.pause_at(await ada.page.evaluate("Date.now() / 1000 + 2"))
    await bob.bet()
    await bob.act("stand")
    await ada.sees("#toasts", "this hand is your real one")
    await ada.page.clock.run_for(600)
    await ada.page.keyboard.press("h")
    await ada.page.clock.run_for(1000)
    await ada.page.keyboard.press("s")
    await ada.sees("#felt", "You win")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (640, 360)])
async def test_a_drill_fits_a_small_phone_either_way_up(serve, visit, width, height):
    small = PHONE | {"viewport": {"width": width, "height": height}}
    ada = await visit(await serve(), "Ada", "/", **small)
    await open_drills(ada)
    for drill, last in (("Decks left", "Point"), ("Through a shoe", "Point"), ("Pairs", "Tell me")):
        await ada.press(drill)
        await expect(ada.button(last)).to_be_in_viewport(ratio=0.95)
        await expect(ada.page.locator(".cloth")).to_be_in_viewport(ratio=0.95)
        await ada.press("All drills")
    await ada.page.get_by_label("Game").select_option("simple")
    await ada.sees("#sheet", "nothing to count")
    await expect(ada.page.get_by_role("button", name=re.compile("Pairs|Decks"))).to_have_count(0)


async def test_a_drill_of_mistakes_names_its_game_and_leads_on_to_the_others(serve, visit):
    exposed = TableConfig(name="open", variant="double-exposure")
    server = await serve(TableConfig(name="t"), exposed, cards="5 10 6 10 2 " * 4)
    ada = await visit(server, "Ada", **PHONE)
    await stand(ada)
    await ada.follow("#table=open")
    await ada.sees("#table-name", "open")
    await stand(ada)
    await ada.choose("Get better")
    await ada.press("Drill my mistakes")
    await ada.sees("#sheet-title", "Strategy: double-exposure")
    await ada.press("Stand")
    await expect(ada.page.locator(".cloth").get_by_text("You")).to_be_visible()
    # The dealer's 20 is the last of seventeen columns.
    await expect(ada.page.locator(".stage td.here")).to_be_in_viewport(ratio=0.9)
    await ada.press("Next")
    for number in (2, 3, 4):
        await ada.sees(".drill", f"{number} of up to 20")
        await ada.press("Hit")
    await ada.sees(".stage", "No missed hand is left in double-exposure.")
    await ada.press("Drill my mistakes in classic")
    await ada.sees("#sheet-title", "Strategy: classic")
    await ada.sees(".stage", "You missed this before.")


async def test_the_chart_says_what_the_points_of_switch_are_for(serve, visit):
    server = await serve(TableConfig(name="t", variant="switch"), cards="8 9 9 4 3 10")
    ada = await visit(server, "Ada", **PHONE)
    await ada.bet()
    await ada.is_asked("Switch?")
    await ada.press("Menu")
    await ada.page.get_by_label("Chart").check()
    await ada.sees("#chart .rows", "the two hands with more points")


async def test_a_drill_of_missed_departures_leads_on_to_the_same_games_chart(serve, visit):
    table = TableConfig(name="t", rules={"decks": 1}, model="infinite")
    cards = "2 2 3 3 4 4 5 " + "10 10 6 9 K " + TWENTY
    ada = await visit(await serve(table, cards=cards), "Ada", **PHONE)
    await ada.sees("#prompt", "Place your bet")
    await ada.choose("Count practice")
    await ada.press("Start")
    await stand(ada)
    await ada.bet()
    await ada.answer("16 against 10", "Hit")
    await ada.sees("#coach", "A missed departure.")
    await ada.choose("Get better")
    await ada.press("Drills")
    # It was Hi-Lo's, so another count has none.
    await ada.page.get_by_role("combobox", name="Count").select_option("zen")
    await ada.press("Missed departures")
    await ada.sees(".stage", "No missed departure is left in t.")
    await ada.press("Drill my mistakes in t")
    await ada.sees(".stage", "You missed this before.")
