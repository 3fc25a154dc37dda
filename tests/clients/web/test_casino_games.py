"""Each of the casino games can be understood from the table alone."""

import pytest
from live import RawClient
from page_layout import SMALL, check
from playwright.async_api import expect

from upcard.engine.rules.features import FEATURES
from upcard.engine.rules.rules import Rules, built_in_variants
from upcard.server.config import TableConfig

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIZES = (1280, 720), (390, 844), (320, 568)

# How much of the card beneath each of these is left in sight.
SHARE_SHOWING = """(cards) => cards.map(
    (card) => (card.offsetLeft - card.previousSibling.offsetLeft) / card.offsetWidth)"""


async def test_a_free_bet_is_shown_as_the_houses_and_replayed(serve, visit):
    table = TableConfig(name="t", variant="free-bet", model="infinite")
    ada = await visit(await serve(table, cards="8 6 8 10 3 9 10 3"), "Ada", **SMALL)
    await ada.bet()
    await ada.answer("16 against 6", "Free split")
    await ada.sees(".mine .spot", "10+10 house's")
    await ada.answer("hand 1 of 2, 11", "Free double")
    await ada.sees("#prompt", "hand 2 of 2, free 18")
    await ada.sees(".mine .spot", "10+20 house's")
    await expect(ada.page.locator(".mine .total")).to_have_text(["20 \u00d72", "18 free"])
    await check(ada, *SIZES)
    await ada.answer("free 18", "Stand")
    await ada.sees(".outcome", "You win 20")
    await expect(ada.page.locator(".mine .result")).to_have_text(["Win +20", "Lose"])
    await ada.choose("Your rounds")
    await ada.press("Round 1 at t")
    await ada.sees(".story", "You had 16 and chose to split for free.")


async def test_three_switch_seats_show_what_a_switch_makes_and_fit_a_phone(serve, visit):
    cards = "8 8 8 8 10 5 6 8 8 8 8 6 10 10 " + "10 " * 20
    table = TableConfig(name="t", variant="switch", model="infinite", max_bet=900)
    dear = TableConfig(name="dear", variant="switch", min_bet=800, max_bet=900)
    server = await serve(table, dear, cards=cards)
    ben = await RawClient.signed_in(server.url, "Maximilian Weiss", "t", seats=2)
    ada = await visit(server, "Ada", **SMALL)
    await ada.is_asked("Place your bet")
    await ada.page.get_by_label("Each hand").fill("500")
    await ada.sees(".betting .primary", "Bet 2 \u00d7 500")
    await ada.page.get_by_label("Each hand").fill("501")
    await ada.sees(".betting .primary", "You have only 1,000")
    await ada.bet(100)
    await ada.sees("#balance", "800")
    await ben.bet()
    await ben.act(*["keep", *["split", "stand", "stand"] * 2] * 2)
    await ada.is_asked("Switch? 16 and 15 against 6")
    assert await ada.cards(".action.switch") == ["10", "10", "5", "6"]
    await ada.sees("#announcer", "A switch makes 20 and 11.")
    await check(ada, *SIZES)
    await ada.page.keyboard.press("w")
    await ada.answer("hand 1 of 2, 20", "Split")
    for hand in (1, 2):
        await ada.answer(f"hand {hand} of 3, 20", "Stand")
    await ada.is_asked("hand 3 of 3, 11")
    await check(ada, *SIZES)
    await ada.press("Double")
    await ada.sees(".outcome", "You win 400")
    await ada.is_asked("Place your bet")
    await ada.choose("Your rounds")
    await ada.press("Round 1 at t")
    await ada.sees(".story", "had 16 and 16 and chose to keep.")
    await check(ada, (320, 568))
    await ada.follow("/#table=dear")
    await ada.sees("#controls", "The minimum is 1,600, and you have 1,400.")


async def test_an_exposed_dealer_a_lost_tie_and_a_redouble(serve, visit):
    exposed = TableConfig(name="t", variant="double-exposure")
    spanish = TableConfig(name="s", variant="spanish-redouble")
    ada = await visit(await serve(exposed, spanish, cards="2 9 3 9 4 9"), "Ada", **SMALL)
    await ada.bet()
    await ada.answer("5 against 18", "Hit")
    assert await ada.cards(".dealer") == ["9", "9"]
    await ada.answer("9 against 18", "Hit")
    await ada.answer("18 against 18", "Stand")
    await ada.sees(".mine .result", "Lost tie")
    await ada.sees(".reasons", "tie")
    await check(ada, (320, 568))

    await ada.follow("/#table=s")
    await ada.sees("#table-name", "s")
    await ada.bet()
    await ada.answer("5 against 9", "Double")
    await ada.answer("9 against 9", "Redouble")
    await ada.is_asked("18 against 9")
    await ada.sees(".mine .total", "18 \u00d74")
    await check(ada, (320, 568))


async def test_the_lobby_groups_every_game_and_each_new_ones_shoe_is_verified(serve, visit):
    names = built_in_variants()
    server = await serve(*(TableConfig(name=name, variant=name) for name in names[::-1]))
    ada = await visit(server, "Ada", path="/", **SMALL)
    groups = ["The usual game", "Late dealer blackjack", "Casino specials", "Twists"]
    await expect(ada.page.locator(".group")).to_have_text(groups)
    await expect(ada.page.locator(".listed")).to_have_count(len(names))
    assert server.house.sessions["Ada"][0].features == {*FEATURES}
    await check(ada, *SIZES)
    for name in names[-6:]:
        await ada.press(f"Play: {name}")
        await ada.bet()
        await ada.play_out()
        await ada.press("Back to the lobby")
        await ada.sees("#toasts", f"At {name}: Shoe 1 verified")


async def test_a_switch_on_a_small_phone_shows_every_rank_and_what_a_blackjack_is(serve, visit):
    table = TableConfig(name="t", variant="switch", model="infinite")
    ada = await visit(await serve(table, cards="A K 9 J 4 9"), "Ada", **SMALL)
    await ada.is_asked("Place your bet")
    await ada.choose("Take another seat")
    await ada.is_asked("for seat")
    await ada.bet(500)
    await ada.is_asked("Switch at seat 1? 21 and 14 against 9")
    totals = ["Blackjack", "14", "soft 15", "20"]
    await expect(ada.page.locator(".action .total")).to_have_text(totals)
    showing = await ada.page.locator(".action .card + .card").evaluate_all(SHARE_SHOWING)
    assert len(showing) == 4
    assert min(showing) > 0.4
    await check(ada, *SIZES)


async def test_no_games_description_is_cut_short_on_a_small_phone(serve, visit):
    names = built_in_variants()
    server = await serve(*(TableConfig(name=name, variant=name) for name in names))
    ada = await visit(server, "Ada", path="/", **SMALL)
    await ada.sees("#greeting", "Ada")
    for name in names:
        await ada.follow(f"/#table={name}&watch=1")
        await ada.sees(".motto", Rules.load(name).description)
        hidden = "(motto) => motto.scrollHeight - motto.clientHeight"
        assert await ada.page.locator(".motto").evaluate(hidden) <= 1, name


async def test_the_long_totals_of_two_seats_do_not_cover_each_other(serve, visit):
    table = TableConfig(name="t", variant="free-bet", model="infinite")
    ada = await visit(await serve(table, cards="8 10 10 8 10 10 4 4 10 10"), "Ada", **SMALL)
    await ada.is_asked("Place your bet")
    await ada.choose("Take another seat")
    for seat in (3, 4):
        await ada.answer(f"for seat {seat}", "Bet")
    await ada.answer("16 against 10", "Free split")
    await ada.answer("hand 1 of 2, 12", "Double")
    await ada.answer("hand 2 of 2, free 18", "Double")
    await ada.answer("seat 4, 20", "Stand")
    await ada.sees(".outcome", "You lose")
    totals = ada.page.locator(".mine .total")
    await expect(totals).to_have_text(["16 \u00d72", "28 bust \u00d72", "20"])
    first, second, _ = [await total.bounding_box() for total in await totals.all()]
    assert first["x"] + first["width"] <= second["x"]
    await check(ada, *SIZES)


async def test_a_lone_rivals_long_switch_hands_take_the_room_that_is_free(serve, visit):
    table = TableConfig(name="t", variant="switch", model="infinite", seats=2, bots=("mimic",))
    ada = await visit(await serve(table, cards="2 " * 6 + "3 " * 40), "Ada", **SMALL)
    await ada.bet()
    await ada.play_out()
    showing = await ada.page.locator(".others .card + .card").evaluate_all(SHARE_SHOWING)
    assert len(showing) > 8
    assert min(showing) > 0.35
