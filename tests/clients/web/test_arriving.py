import pytest
from live import RawClient
from playwright.async_api import expect

from upcard import protocol as p
from upcard.clients.connection.address import Address
from upcard.clients.connection.connection import Connection
from upcard.server.config import TableConfig
from upcard.server.house.lobby.lobby import PAGE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_taken_name_has_ways_out_and_sign_in_links_go_both_ways(serve, visit):
    server = await serve()
    owner = await RawClient.signed_in(server.url, "Ada")
    guest = await visit(server, "<b>")
    await guest.sees("#name-problem", "cannot hold the less-than sign")
    await guest.sign_in("ada")
    await guest.sees("#name-problem", "is taken")

    code = (await owner.must(p.GetSignInCode())).code
    await guest.page.get_by_label("Sign-in link").fill(f"http://old/#name=Ada&signin={code}")
    await guest.press("Sign in")
    await guest.sees(".seat.mine", "Ada")

    await guest.press("Back to the lobby")
    await guest.sees("#greeting", "Ada")
    await guest.choose("Change player")
    await guest.sign_in("Grace H")
    await guest.sees("#greeting", "Pick a table, Grace H")

    await guest.choose("Play on another device")
    async with Connection(Address.parse(server.url + await guest.link("Sign-in link"))) as terminal:
        assert terminal.name == "Grace H"


async def test_a_sign_in_link_moves_an_account_once_and_leaves_the_address_bar(serve, visit):
    server = await serve()
    laptop = await visit(server, "Zoë Li")
    await laptop.sees("#prompt", "Place your bet")
    await laptop.choose("Play on another device")
    link = await laptop.link("Sign-in link")

    phone = await visit(server, path=link)
    await phone.sees("#greeting", "Zoë Li")
    assert "#" not in phone.page.url
    await phone.press("Return: t")
    await phone.sees(".seat.mine", "Zoë Li")
    await laptop.sees("#news", "somewhere else")
    await expect(laptop.page.locator("#lobby")).to_be_visible()

    late = await visit(server, path=link)
    await late.sees("#name-problem", "wrong, used or out of date")
    # A used link must not cost a browser the sign-in that it has.
    await laptop.follow(link)
    await laptop.page.wait_for_url(lambda url: "signin" not in url)
    await laptop.page.reload()
    await laptop.sees("#greeting", "Zoë Li")


async def test_a_private_tables_link_leads_straight_to_a_seat(serve, visit):
    server = await serve()
    ada = await visit(server, "Ada", path="/")
    await ada.press("New table")
    await ada.page.get_by_label("Table name").fill("t")
    await ada.page.get_by_label("Variant").select_option("spanish")
    await ada.page.get_by_label("Bots").fill("1")
    await ada.page.get_by_label("Private").check()
    await ada.press("Open the table")
    await ada.sees("#sheet-problem", "There is a table called t already.")
    await ada.page.get_by_label("Table name").fill("Ada's den")
    await ada.press("Open the table")
    await ada.sees("#controls", "Match the Dealer")
    await ada.choose("Invite friends")
    link = await ada.link("Table link")
    await ada.press("Copy")
    await ada.sees("#sheet", "Copied.")
    assert await ada.page.evaluate("navigator.clipboard") is None

    ben = await visit(server, "Ben", path=link.partition("&")[0])
    await ben.sees("#toasts", "is private")
    await expect(ben.page.locator(".tables h3")).to_have_text(["t"])
    await ben.follow(link)
    await ben.sees("#prompt", "Place your bet")
    await expect(ada.page.locator(".others .plate b")).to_have_text(["Ben", "basic#1"])


async def test_the_lobby_pages_and_a_watcher_takes_no_seat(serve, visit):
    server = await serve(*(TableConfig(name=f"table {n}") for n in range(PAGE + 2)))
    ada = await visit(server, "Ada", path="/")
    await expect(ada.page.locator(".listed")).to_have_count(PAGE)
    await ada.press("More tables")
    await expect(ada.page.locator(".listed")).to_have_count(PAGE + 2)
    await expect(ada.button("More tables")).to_have_count(0)

    await ada.press(f"Watch table {PAGE + 1}")
    await ada.sees("#prompt", "You are watching")
    await ada.page.reload()
    await ada.answer("You are watching", "Take a seat")
    await ada.sees("#prompt", "Place your bet")
    await ada.page.go_back()
    await expect(ada.page.locator("#lobby")).to_be_visible()


async def test_a_browser_that_saves_nothing_still_plays_and_says_so(serve, visit):
    blocked = """for (const area of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, area, { get() { throw new Error("blocked"); } });"""
    server = await serve(cards="10 9 6 8")
    ada = await visit(server, "Ada", prepare=lambda page: page.add_init_script(blocked))
    await ada.sees("#news", "saves no site data")
    await ada.bet()
    await ada.sees("#prompt", "16 against 9")


async def test_the_page_says_hello_with_the_features_of_its_server(serve, visit, monkeypatch):
    monkeypatch.setattr("upcard.server.net.pages._FEATURES", b'"later double_on"')
    server = await serve()
    await (await visit(server, "Ada")).sees("#prompt", "Place your bet")
    assert server.house.sessions["Ada"][0].features == {"later", "double_on"}
