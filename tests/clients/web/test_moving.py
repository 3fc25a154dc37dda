"""Between the lobby and tables, by buttons, links and the browser's Back."""

import pytest
from live import RawClient
from playwright.async_api import expect

from upcard import protocol as p
from upcard.server.config import TableConfig

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_browsers_back_asks_first_in_mid_hand_and_says_what_followed(serve, visit):
    server = await serve(cards="10 9 6 8 2")
    ada = await visit(server, "Ada")
    await ada.bet()
    await ada.sees("#prompt", "16 against 9")
    await ada.page.go_back()
    await ada.sees("#sheet", "Leave in mid-round?")
    await ada.press("Stay")
    assert ada.page.url.endswith("#table=t")
    await ada.answer("16 against 9", "Hit")
    await ada.sees("#prompt", "18 against 9")
    await ada.page.go_back()
    await ada.press("Leave")
    await expect(ada.page.locator("#lobby")).to_be_visible()
    await ada.sees("#toasts", "You gave up seat 4, so your hand stood.")
    await expect(ada.page.get_by_text("Time ran out")).to_have_count(0)


async def test_giving_up_a_seat_in_mid_hand_asks_first(serve, visit):
    ada = await visit(await serve(cards="10 9 6 8"), "Ada")
    await ada.bet()
    await ada.sees("#prompt", "16 against 9")
    await ada.choose("Give up seat 4")
    await ada.sees("#sheet", "its hand stands as it is")
    await ada.press("Give it up")
    await ada.sees("#toasts", "You gave up seat 4, so your hand stood.")
    await ada.sees("#prompt", "You are watching")
    await ada.choose("Your rounds")
    await ada.press("Round 1 at t")
    await ada.sees(".story", "You had 16 and left the seat, so the table chose to stand.")


async def test_a_dead_link_costs_no_seat_and_an_invitation_seats_a_watcher(serve, visit):
    ada = await visit(await serve(), "Ada", path="/")
    await ada.press("Watch t")
    await ada.sees("#prompt", "You are watching")
    # A browser may take a link to the address that it is at for a reload.
    assert not ada.page.url.endswith("#table=t")
    await ada.follow("/#table=t")
    await ada.sees("#prompt", "Place your bet")
    await ada.follow("/#table=gone")
    await ada.sees("#toasts", "There is no table")
    await ada.page.wait_for_url("**/#table=t")
    await ada.follow("/#table=T")
    await ada.page.wait_for_url("**/#table=t")
    await expect(ada.page.locator(".seat.mine")).to_have_count(1)


@pytest.mark.parametrize("slow", [False, True])
async def test_a_double_tap_makes_one_table_and_takes_one_seat(serve, visit, slow):
    """A quick server puts something else under the finger, and a slow one leaves the button."""
    held, sent = [], []

    def relay(route):
        server = route.connect_to_server()

        def forward(frame):
            wanted = '"create_table"' in frame or '"sit"' in frame
            sent.extend([frame] * wanted)
            held.append(lambda: server.send(frame))
            if not (slow and wanted):
                held.pop()()

        route.on_message(forward)

    async def release():
        await ada.page.evaluate("1")
        while held:
            held.pop(0)()

    server = await serve()
    ada = await visit(server, "Ada", "/", lambda page: page.route_web_socket("**/ws", relay))
    gap = 500 if slow else 100
    await ada.double_tap("New table")
    await ada.double_tap("Open the table", gap)
    await release()
    await ada.sees("#table-name", "Ada-1")
    await release()
    await ada.sees("#prompt", "Place your bet")
    await ada.double_tap("Sit in seat 2", gap)
    await release()
    await ada.sees("#prompt", "for seat 2")
    assert len(sent) == 3
    await ada.answer("for seat 2", "Clear")
    await ada.double_tap("Add 5")
    await ada.sees(".betting .primary", "Bet 10")


async def test_the_lobby_keeps_up_without_moving_the_focus_or_a_table(serve, visit):
    server = await serve(TableConfig(name="a"), TableConfig(name="b", seats=1))
    ben = await RawClient.signed_in(server.url, "Ben")
    await ben.must(p.CreateTable(name="brief"))
    ada = await visit(server, "Ada", path="/")
    await ada.button("Play: b").focus()
    place = await ada.button("Play: b").bounding_box()

    await ben.must(p.Enter("b"))
    await ben.must(p.Sit())
    server.clock.advance(600)
    await ben.must(p.CreateTable(name="new"))
    await ada.page.clock.fast_forward(5000)
    labels = ["Play", "Full", "Closed", "Play"]
    await expect(ada.page.locator(".tables .primary")).to_have_text(labels)
    await expect(ada.button("Full: b")).to_be_focused()
    assert await ada.button("Full: b").bounding_box() == place


async def test_a_join_code_is_read_out_and_its_guest_can_return_once_it_has_closed(serve, visit):
    server = await serve()
    ben = await RawClient.signed_in(server.url, "Ben")
    code = (await ben.must(p.CreateTable(name="den", private=True))).code
    ada = await visit(server, "Ada", path="/")
    await ada.press("Join by code")
    await ada.page.get_by_label("Table or tournament").fill("Den")
    await ada.page.get_by_label("Join code").fill(code.upper())
    await ada.page.keyboard.press("Enter")
    await ada.sees("#prompt", "Place your bet")
    await ada.choose("Invite friends")
    await ada.sees(".join-code", f"Table name denJoin code {code}")
    await ada.sees("#sheet", "It lasts for 7 days")
    await ada.press("Close")
    await ada.press("Back to the lobby")
    await ada.sees("#tables", "den")

    server.clock.advance(600)
    await ada.page.reload()
    await ada.press("Play: den")
    await ada.sees("#prompt", "Place your bet")


async def test_the_browsers_back_closes_a_sheet_before_it_leaves_the_table(serve, visit):
    ada = await visit(await serve(), "Ada")
    await ada.is_asked("Place your bet")
    await ada.choose("Count practice")
    await ada.press("Start")
    await ada.sees("#news", "running count")
    await ada.press("Menu")
    await expect(ada.page.locator("#sheet")).to_be_visible()
    await ada.page.go_back()
    await expect(ada.page.locator("#sheet")).to_be_hidden()
    await ada.sees("#news", "running count")
    assert ada.page.url.endswith("#table=t")
    await ada.page.go_back()
    await expect(ada.page.locator("#lobby")).to_be_visible()
