import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

SPLIT_EIGHTS = "8S 6D 8H 10C 3D 10H 9S 10D"


async def test_a_reload_in_mid_hand_returns_to_the_same_seat_and_cards(serve, visit):
    ada = await visit(await serve(cards=SPLIT_EIGHTS), "Ada")
    await ada.bet()
    await ada.answer("16 against 6", "Split")
    await ada.sees("#prompt", "hand 1 of 2, 11 against 6")
    before = await ada.page.locator("#felt").inner_html()

    await ada.page.reload()
    await ada.sees("#prompt", "hand 1 of 2, 11 against 6")
    assert await ada.page.locator("#felt").inner_html() == before
    assert await ada.cards(".mine") == ["8 of spades", "3 of diamonds", "8 of hearts"]
    await ada.sees("#balance", "980")
    await ada.answer("11 against 6", "Double")
    await ada.answer("hand 2 of 2, 17", "Stand")
    await ada.sees(".outcome", "You win 30")


@pytest.mark.firefox_too
async def test_a_lost_server_is_shown_in_words_and_the_hand_goes_on_when_it_is_back(serve, visit):
    server = await serve(cards=SPLIT_EIGHTS)
    ada = await visit(server, "Ada")
    await ada.bet()
    await ada.sees("#prompt", "16 against 6")
    await server.__aexit__()
    await ada.sees("#connection", "Trying again")
    await expect(ada.button("Stand")).to_have_count(0)

    await serve(cards=SPLIT_EIGHTS, port=server.port)
    await ada.answer("16 against 6", "Stand")
    await ada.sees(".outcome", "You lose 10")
    await expect(ada.page.locator("#connection")).to_be_empty()


async def test_a_socket_that_has_gone_silent_is_replaced(serve, visit):
    server = await serve(cards=SPLIT_EIGHTS)
    ada = await visit(server, "Ada")
    await ada.bet()
    await ada.is_asked("16 against 6")
    (wire,) = server.sockets.wires
    wire.transport.pause_reading()
    await ada.press("Split")
    await ada.page.clock.run_for(20_000)
    await expect(ada.page.locator("#connection")).to_be_empty()
    await ada.answer("16 against 6", "Stand")
    await ada.sees(".outcome", "You lose 10")
    wire.transport.abort()
