"""The page itself: its weight, its safety, and its reach."""

import re

import pytest
from live import RawClient
from playwright.async_api import expect

from upcard import protocol as p
from upcard.server.config import Limits, TableConfig

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOSTILE = "<img src=x onerror=document.title=1><script>document.title=1</script> &amp; **hi**"

# Whatever has been cut off at the side, and any two hands that cover each other.
MISPLACED = """() => {
    const boxes = (css) => [...document.querySelectorAll(css)]
        .filter((each) => each.offsetParent).map((each) => [each, each.getBoundingClientRect()]);
    const outside = boxes("#table .card, #table button, #bar button, .plate")
        .filter(([, box]) => box.left < 0 || box.right > document.documentElement.clientWidth);
    const room = document.querySelector(".room").getBoundingClientRect();
    const unreachable = [
        ...boxes("#dock button").filter(([, box]) => box.bottom > innerHeight),
        ...boxes(".dealer, .mine .cards").filter(([, box]) => box.bottom > room.bottom),
    ];
    // On a phone, other people's hands may be scrolled out of sight.
    const strip = document.querySelector(".others").getBoundingClientRect();
    const hands = boxes("#felt .cards, .corner").filter(([each, box]) => !each.closest(".others")
        || !strip.height || (box.top >= strip.top && box.bottom <= strip.bottom));
    const covered = hands.filter(([one, a]) => hands.some(([other, b]) => one !== other
        && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
    return [...outside, ...unreachable, ...covered].map(([each]) => each.outerHTML);
}"""


async def test_the_first_load_is_under_150_kb_and_all_from_this_server(serve, visit):
    responses = []

    async def record(page):
        page.on("response", lambda response: responses.append(response))

    ada = await visit(await serve(), "Ada", prepare=record)
    await ada.sees("#prompt", "Place your bet")
    origin = ada.page.url.partition("#")[0]
    assert all(each.url.startswith(origin) and each.ok for each in responses)
    assert "script-src 'self';" in responses[0].headers["content-security-policy"]
    # Counted before compression, which takes off about two thirds.
    assert 50_000 < sum([len(await each.body()) for each in responses]) < 150_000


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


async def test_seven_seats_with_splits_fit_from_a_phone_to_a_desktop(serve, visit):
    rules = {"surrender": True, "redraw_on": [16], "max_raise": 4}
    table = TableConfig(name="A table with a very long name indeed", rules=rules)
    server = await serve(table, cards="8 " * 60, limits=Limits(seats_per_player=6))
    ben = await RawClient.signed_in(server.url, "WWWWWWWWWWWWWWWW", table.name, seats=6)
    ada = await visit(server, "Ada", path=f"/#table={table.name}")
    await ada.bet()
    await ben.bet(5, perfect_pairs=1, three_card=1)
    await ben.act(*["split"] * 3, *["stand"] * 4, *["split", "stand", "stand"] * 5)
    await ada.sees("#prompt", "Your turn: 16")
    await expect(ada.page.locator(".action")).to_have_count(8)
    for width, height in ((360, 640), (740, 360), (768, 1024), (1280, 720), (1920, 1080)):
        await ada.page.set_viewport_size({"width": width, "height": height})
        await ada.page.wait_for_function("() => !document.getAnimations().length")
        assert await ada.page.evaluate(MISPLACED) == [], width
