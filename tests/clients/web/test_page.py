"""The page itself: its weight, its safety, and its reach."""

import asyncio
import re
from types import SimpleNamespace

import pytest
from live import RawClient
from playwright.async_api import expect

from upcard import protocol as p

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOSTILE = "<img src=x onerror=document.title=1><script>document.title=1</script> &amp; **hi**"


@pytest.mark.parametrize(("path", "ready"), [("/#table=t", "Main bet"), ("/", "The usual game")])
async def test_the_first_load_is_under_146_kb_and_all_from_this_server(serve, visit, path, ready):
    responses = []

    async def record(page):
        page.on("response", lambda response: responses.append(response))

    ada = await visit(await serve(), "Ada", path, prepare=record)
    await ada.sees("body", ready)
    origin = ada.page.url.partition("#")[0]
    assert all(each.url.startswith(origin) and each.ok for each in responses)
    assert "script-src 'self';" in responses[0].headers["content-security-policy"]
    # Counted before compression, which takes off about two thirds.
    assert 50_000 < sum([len(await each.body()) for each in responses]) < 146_000
    assert not [
        each.url for each in responses if re.search("/(sheets|tournaments|learning)", each.url)
    ]


async def test_hostile_chat_stays_text_and_typing_plays_no_card(serve, visit):
    server = await serve(cards="10 10 9 6 6 8")
    ada = await visit(server, "Ada")
    await ada.sees("#prompt", "Place your bet")
    mallory = await RawClient.signed_in(server.url, "constructor", "t")
    await mallory.must(p.Say(HOSTILE))
    await ada.sees("#chat-log", f"constructor {HOSTILE}")
    await ada.sees(".seat .remark", HOSTILE)
    await expect(ada.page.locator("body img, body script")).to_have_count(0)
    await expect(ada.page).to_have_title("upcard")

    await mallory.bet()
    await ada.bet()
    await mallory.act("stand")
    await ada.is_asked("16 against 9")
    await ada.page.keyboard.type("/he should split\n")
    await ada.sees("#chat-log", "Ada he should split")
    assert await ada.cards(".seat.mine") == ["10", "6"]
    await ada.page.keyboard.press("Escape")
    await ada.page.keyboard.press("s")
    await ada.sees("#prompt", "Place your bet")


async def test_a_screen_reader_is_told_the_turn_and_the_result(serve, visit):
    ada = await visit(await serve(cards="AS 9H 5D KC 4C"), "Ada")
    await ada.bet()
    await ada.answer("soft 16", "Hit")
    await ada.answer("soft 20", "Stand")
    await ada.sees(".outcome", "You win")
    spoken = " ".join(await ada.page.get_by_role("log").locator("p").all_text_contents())
    for words in (
        "Your turn: You have ace of spades, 5 of diamonds: soft 16. The dealer shows 9 of hearts.",
        "You get 4 of clubs: soft 20.",
        "The dealer gets king of clubs: 19.",
        "Hand: win, +10. You win 10.",
    ):
        assert words in spoken
    tree = await ada.page.locator("body").aria_snapshot()
    assert 'region "Seat 4: you"' in tree
    assert not re.findall(r"- (?:button|textbox|img|link)(?::|$)", tree, re.MULTILINE)


async def test_cards_fly_unless_motion_is_reduced(serve, visit):
    ada = await visit(await serve(cards="10 9 6 8 2"), "Ada", reduced_motion="reduce")
    await ada.page.evaluate("""() => {
        const felt = document.getElementById("felt");
        window.moved = [];
        new MutationObserver(() => moved.push(
            ...felt.getAnimations({ subtree: true }).map((each) => each.effect.target.ariaLabel),
        )).observe(felt, { childList: true, subtree: true });
    }""")
    await ada.bet()
    await ada.sees("#prompt", "16 against 9")
    assert not await ada.page.evaluate("moved")
    await ada.page.emulate_media(reduced_motion="no-preference")
    await ada.answer("16 against 9", "Hit")
    await ada.sees("#prompt", "18 against 9")
    assert "2" in await ada.page.evaluate("moved")


async def test_a_sheet_asked_for_while_the_server_is_away_opens_once_it_is_back(serve, visit):
    server = await serve()
    ada = await visit(server, "Ada")
    await ada.sees("#prompt", "Place your bet")
    await server.__aexit__()
    await ada.sees("#connection", "Trying again")
    await ada.press("Menu")
    await ada.sees("#toasts", "not connected")
    await serve(port=server.port)
    await ada.sees("#prompt", "Place your bet")
    await ada.choose("Leaderboard")
    await ada.sees("#sheet", "People's winnings")


async def test_the_page_works_under_a_path_of_a_proxy(serve, visit):
    server = await serve()

    async def pipe(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def proxy(reader, writer):
        line = await reader.readline()
        if not line.startswith(b"GET /cards/"):
            writer.close()
            return
        behind = await asyncio.open_connection("127.0.0.1", server.port)
        behind[1].write(line.replace(b"/cards", b"", 1))
        await asyncio.gather(pipe(reader, behind[1]), pipe(behind[0], writer))

    front = await asyncio.start_server(proxy, "127.0.0.1", 0)
    port = front.sockets[0].getsockname()[1]
    ada = await visit(SimpleNamespace(port=port), "Ada", path="/cards/#table=t")
    home = ada.page.url.partition("#")[0]
    await ada.sees("#prompt", "Place your bet")
    links = set()
    for item in ("Invite friends", "Play on another device", "How to play", "Shoe checks"):
        await ada.choose(item)
        await expect(ada.page.locator(".menu")).to_have_count(0)
        found = ada.page.locator("a, input[readonly]")
        links |= {*await found.evaluate_all("(all) => all.map((each) => each.href ?? each.value)")}
        await ada.press("Close")
    assert home.endswith("/cards/")
    ends = {re.sub("signin=.*", "", link.removeprefix(home)) for link in links}
    assert ends == {"charts", "charts/classic", "fairness", "#table=t", "#name=Ada&"}
    # Another server on the same host must not be sent this one's token.
    keys = await ada.page.evaluate("Object.keys(localStorage)")
    assert keys and all("/cards" in key for key in keys)
    await ada.page.close()
    front.close()
