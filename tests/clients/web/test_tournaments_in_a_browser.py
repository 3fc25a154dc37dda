"""A tournament from its link to its podium."""

import asyncio

import pytest
from live import RawClient
from page_layout import SMALL, check
from playwright.async_api import expect

from upcard import protocol as p

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIZES = (1280, 720), (390, 844), (320, 568)


@pytest.mark.firefox_too
async def test_one_tap_makes_it_a_link_enters_a_friend_and_both_are_taken_to_play(serve, visit):
    server = await serve(cards="10 " * 40)
    ada = await visit(server, "Ada", path="/", **SMALL)
    await ada.press("New tournament")
    await expect(ada.button("Create")).to_be_in_viewport()
    await check(ada, (320, 568))
    await ada.press("Create")
    await ada.sees("#tournament", "Start when everyone is in")
    await ada.press("Start")
    await ada.sees("#toasts", "needs another player")

    ben = await visit(server, path=await ada.link("Tournament link"))
    await ben.sees("#invitation", "You are invited to Ada's cup.")
    await ben.sign_in("Ben")
    await ben.sees("#tournament", "Waiting for Ada to start")
    await ben.press("Back to the lobby")
    await ben.sees("#tournaments", "You are in · 2 players")
    await ben.press("Play: t")
    await ben.bet(30)
    await ben.is_asked("20 against 10")
    await ada.sees("#tournament", "2 players")
    await check(ada, *SIZES)
    await ada.press("Start")
    await ada.sees("#heat", "Round 1 of 10 · most chips wins")
    await ben.sees("#news", "Your seat in Ada's cup is ready")
    await ben.answer("20 against 10", "Stand")
    await ben.sees("#news", "At t: You break even.")
    await ben.sees("#heat", "Round 1 of 10")

    button = await ada.page.locator(".seat:has(.puck) bdi").inner_text()
    first, second = (ada, ben) if button == "Ada" else (ben, ada)
    await second.sees("#prompt", f"Waiting for {button} to bet")
    await first.bet(200)
    await second.sees(".seat:has(.puck)", "200")
    await second.sees(".seat:has(.puck) .plate", "800")
    await second.page.reload()
    await second.is_asked("Place your bet (stack 1,000)")
    await expect(second.page.locator("#balance")).to_be_hidden()
    await expect(second.button("Sit out")).to_have_count(0)
    await second.press("Bet")
    await first.is_asked("20 against 10")
    await expect(first.button("Hint")).to_have_count(0)
    await first.press("Hit")
    await second.answer("20 against 10", "Stand")
    await first.sees("#heat", "Round 2 of 10")
    await first.press("Back to the standings")
    await first.sees(".entry.mine", "800")
    await first.press("Withdraw")
    await first.sees("#sheet", "for good")
    await first.press("Withdraw")
    await second.bet()
    await second.sees("#prompt", f"Waiting for {button} to bet")
    await second.sees("#felt", f"{button} away")
    server.clock.advance(4)
    await second.answer("Your turn", "Stand")
    await second.sees("#prompt", "Waiting for")
    server.clock.advance(4)
    await second.sees("#prompt", "You win the tournament")
    await first.sees(".podium", f"{button}2nd")
    await check(ada, *SIZES)
    await first.press("Replay rounds")
    await first.press("Round 2 at")
    await first.sees(".story", "You had 20 and chose to hit.")
    await first.press("Close")
    await first.press("Back to the lobby")
    await first.sees("#balance", "1,000")


async def test_seven_stacks_and_bets_are_in_sight_on_a_phone_and_the_shoe_is_checked(serve, visit):
    server = await serve()
    ben = await RawClient.signed_in(server.url, "Maximilian Weiss")
    made = await ben.must(p.CreateTournament("cup", bots=("mimic",) * 5, rounds=2, private=True))
    ada = await visit(server, "Ada", path="/", **SMALL)
    await ada.press("Join by code")
    await ada.page.get_by_label("Table or tournament").fill("CUP")
    await ada.page.get_by_label("Join code").fill(made.code)
    await ada.press("Join")
    await ada.sees("#tournament", "2 players")
    await ben.must(p.StartTournament("cup"))
    await ben.must(p.Enter("cup/final"))

    async def ben_plays():
        while True:
            await ben.until(lambda: ben.turn or ben.view.to_bet in ben.seats)
            await (ben.act(meek(ben.turn)) if ben.turn else ben.bet(25))

    playing = asyncio.create_task(ben_plays())
    for number in (1, 2):
        await ada.sees("#heat", f"Round {number} of 2")
        await ada.is_asked("Place your bet")
        await check(ada, *SIZES)
        for plate in await ada.page.locator(".plate span").all():
            await expect(plate).to_be_in_viewport(ratio=0.9)
        if number == 1:
            await ada.bet(50)
            await ada.play_out()
    await ada.page.locator("#heat").tap()
    await expect(ada.page.locator("#sheet .entry")).to_have_count(7)
    await check(ada, (320, 568))
    playing.cancel()
    await asyncio.wait([playing])
    await ben.must(p.Moderate("close"))
    await ada.sees("#toasts", "At cup/final: Shoe 1 verified")


async def test_someone_who_is_not_level_is_told_that_a_play_off_is_not_theirs(serve, visit):
    server = await serve(cards="10 " * 40)
    ben, cy = [await RawClient.signed_in(server.url, name) for name in ("Ben", "Cy")]
    await ben.must(p.CreateTournament("cup", rounds=1))
    await cy.must(p.JoinTournament("cup"))
    ada = await visit(server, "Ada", path="/#tournament=cup", **SMALL)
    await ada.sees("#tournament", "3 players")
    await ben.must(p.StartTournament("cup"))

    async def busts(other):
        await other.must(p.Enter("cup/final"))
        await other.until(lambda: other.view.to_bet in other.seats)
        await other.bet()
        await other.act("hit")

    async def pushes():
        await ada.bet()
        await ada.answer("20 against 10", "Stand")

    await asyncio.gather(busts(ben), busts(cy), pushes())
    await ada.sees("#heat", "Play-off")
    await ada.sees("#controls", "This play-off is between others who are level.")


async def test_the_form_says_why_it_takes_fewer_bots_for_a_smaller_table(serve, visit):
    ada = await visit(await serve(), "Ada", path="/", **SMALL)
    await ada.press("New tournament")
    await ada.page.get_by_label("Bots", exact=True).fill("4")
    await ada.page.get_by_label("Variant").select_option("switch")
    await expect(ada.page.get_by_label("Bots", exact=True)).to_have_value("2")
    await ada.sees("#sheet", "Bots only fill empty seats, so 2 is the most.")


def meek(turn):
    return "decline" if turn.insurance else "stand"
