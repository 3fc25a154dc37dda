"""The browser's own shoe check, on an address where it has no crypto.subtle."""

import hashlib
import hmac
import json
import random

import msgspec
import pytest
from live import RawClient
from playwright.async_api import expect

from upcard import protocol as p
from upcard.engine.events import ShoeRetired, ShoeStarted
from upcard.engine.play.proof import check_shoe, commit, proven_shoe
from upcard.engine.rules import Rules
from upcard.server.config import TableConfig

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Each round has a shoe of its own. With no ace it cannot end before the player is asked.
SHORT = TableConfig(name="t", rules={"penetration": 0, "removed_ranks": ["A"]})

SHOES = [
    (Rules(), 312, 0),
    (Rules(decks="infinite", removed_ranks=("10",)), 70, 0),
    (Rules(name="Ünï ♠", decks=8, removed_ranks=("9", "A", "K")), 250, 0),
    (Rules(decks=1), 52 + 30, 41),
]


async def call(player, module, function, calls):
    script = """async ([module, name, calls]) => {
        const run = (await import(`/static/js/proof/${module}.js`))[name];
        const bytes = (each) => Array.isArray(each) ? Uint8Array.from(each) : each;
        return JSON.parse(calls).map((values) => run(...values.map(bytes)));
    }"""
    return await player.page.evaluate(
        script, [module, function, msgspec.json.encode(calls).decode()]
    )


def dealt_shoe(rules, cards, discards):
    """The arguments of a check that holds."""
    secret, seeds = random.Random(cards).randbytes(32), ("ab" * 8, "0" * 64)
    commitment = commit(secret, "tåble", 12, rules.to_json())
    shoe, seen = proven_shoe(rules, secret, commitment, seeds), {}
    for place in range(cards):
        if place == shoe.size:
            shoe.refill(discards)
        seen[place] = shoe.draw()
    return (
        ShoeRetired(12, commitment, seeds, secret.hex()),
        "tåble",
        rules.to_json(),
        seen,
        discards,
    )


async def play_a_round(player):
    await player.bet()
    await player.answer("Your turn", "Stand")
    await player.sees(".outcome", "You")


async def test_the_hashes_and_the_shuffle_agree_with_python(serve, visit):
    player = await visit(await serve(), path="/")
    assert await player.page.evaluate("crypto.subtle") is None

    messages = [random.Random(size).randbytes(size) for size in (*range(130), 5000)]
    digests = await call(player, "sha256", "sha256", [[list(each)] for each in messages])
    assert list(map(bytes, digests)) == [hashlib.sha256(each).digest() for each in messages]
    macs = await call(player, "sha256", "hmac", [[list(each), [1, 2]] for each in messages])
    assert list(map(bytes, macs)) == [hmac.digest(each, b"\1\2", "sha256") for each in messages]

    honest = [dealt_shoe(*each) for each in SHOES]
    assert await call(player, "proof", "checkShoe", honest) == [None] * len(SHOES)
    crooked = [(*honest[-1][:4], 0)]
    for retired, table, rules, seen, discards in honest:
        changes = [{"secret": "00" * 32}, {"secret": "xyz"}, {"seeds": ()}, {"shoe": 13}]
        for change in changes:
            altered = msgspec.structs.replace(retired, **change)
            crooked.append((altered, table, rules, seen, discards))
        crooked.append((retired, table, rules, {max(seen): "10"}, discards))
    faults = await call(player, "proof", "checkShoe", crooked)
    assert all(faults)
    assert faults == [check_shoe(*each) for each in crooked]

    # 2**32 is 4 more than a multiple of 6, so the top four words are thrown away.
    draw = "async (words) => (await import('/static/js/proof/proof.js')).below(6, words.values())"
    assert await player.page.evaluate(draw, [2**32 - 4, 2**32 - 5]) == (2**32 - 5) % 6


@pytest.mark.firefox_too
async def test_a_retired_shoe_is_verified_with_the_players_seed_even_over_a_reload(serve, visit):
    server = await serve(SHORT)
    watcher = await RawClient.signed_in(server.url, "Wendy", "t", seats=0)
    ada = await visit(server, "Ada")
    await ada.bet()
    await ada.sees("#prompt", "Your turn")
    await ada.page.reload()
    await ada.answer("Your turn", "Stand")
    await ada.sees("#shoe", "Last shoe verified")
    retired = await watcher.next(ShoeRetired)
    cards = len(await ada.cards("#felt"))
    await ada.press("Last shoe verified")
    await ada.sees("#sheet", f"Shoe 1 verified: {cards} cards seen, shuffled with your seed.")
    await ada.sees("#sheet", retired.secret)
    assert len(watcher.seen(ShoeStarted)[0].seeds) == 1


async def test_a_shoe_that_was_retired_while_the_player_was_away_is_fetched(serve, visit):
    server = await serve(SHORT)
    watcher = await RawClient.signed_in(server.url, "Wendy", "t", seats=0)
    ada = await visit(server, "Ada")
    await ada.bet()
    await ada.sees("#prompt", "Your turn")
    await ada.page.goto("about:blank")
    server.clock.advance(30)
    await watcher.next(ShoeRetired)
    await ada.page.go_back()
    await ada.sees("#chat-log", "Shoe 1 verified: 3 cards seen")


async def test_a_table_that_has_been_made_anew_is_no_false_alarm(serve, visit, tmp_path):
    server = await serve(SHORT)
    ada = await visit(server, "Ada")
    await ada.bet()
    await ada.sees("#prompt", "Your turn")
    await server.__aexit__()
    await serve(SHORT, port=server.port, db=tmp_path / "another.db", seed=1)
    await ada.sees("#toasts", "Shoe 1 was replaced while you were away")
    await ada.answer("You are watching", "Take a seat")
    await play_a_round(ada)
    await ada.sees("#shoe", "Last shoe verified")


async def test_a_server_that_stacks_its_shoe_or_alters_what_it_said_is_caught(serve, visit):
    def drop_seeds(event):
        if "seeds" in event:
            event["seeds"] = []

    def change_seeds(event):
        if event["type"] == "shoe_retired":
            event["seeds"] = []

    def change_commitment(event):
        if event["type"] == "shoe_committed":
            event["commitment"] = "0" * 64

    def skip_a_place(event):
        if event.get("place"):
            event["place"] += 1

    def swap_hole_card(event):
        if event["type"] == "dealt" and event["place"] == 3:
            event["place"] = 40

    lies = {
        "place 0 holds": None,
        "your seed was left out": drop_seeds,
        "its seeds were changed": change_seeds,
        "its commitment was changed": change_commitment,
        "place 2 was dealt out of turn": skip_a_place,
        "the hole card was swapped": swap_hole_card,
    }
    lie = None

    def relay(route):
        def forward(frame):
            events = json.loads(frame)
            for event in events if lie else ():
                lie(event)
            route.send(json.dumps(events))

        route.connect_to_server().on_message(forward)

    tables = (msgspec.structs.replace(SHORT, name=f"table {n + 2}") for n in range(len(lies)))
    # The ace is in no honest shoe here, so it cannot be in its place by chance.
    server = await serve(*tables, cards="AS 9S 8S 8D")
    ada = await visit(server, "Ada", "/", lambda page: page.route_web_socket("**/ws", relay))
    for number, fault in enumerate(lies):
        lie = lies[fault]
        await ada.press(f"Play: table {number + 2}")
        await play_a_round(ada)
        await ada.press("Back to the lobby")
        await ada.sees("#news", f"failed its check: {fault}")
    await expect(ada.page.locator("#lobby")).to_be_visible()


async def test_the_shoe_in_play_when_a_player_left_is_checked_from_the_lobby(serve, visit):
    server = await serve(TableConfig(name="t", rules={"removed_ranks": ["A"]}))
    ben = await RawClient.signed_in(server.url, "Ben", "t")
    await ben.must(p.SitOut(ben.view.betting, ben.seats[0]))
    ada = await visit(server, "Ada")
    await play_a_round(ada)
    await ada.press("Back to the lobby")
    await ada.sees("#tables", "1 player")
    await ben.must(p.Leave())
    for _ in range(4):
        await ada.page.clock.fast_forward(5000)
        await ben.sync()
    await ada.sees("#toasts", "At t: Shoe 1 verified")


async def test_a_new_table_of_an_old_name_has_no_shoe_verified(serve, visit):
    server = await serve(SHORT)
    ben = await RawClient.signed_in(server.url, "Ben")
    await ben.must(p.CreateTable(name="den", variant=SHORT.variant))
    ada = await visit(server, "Ada", path="/#table=den")
    await play_a_round(ada)
    await ada.sees("#shoe", "Last shoe verified")
    await ada.press("Back to the lobby")
    await ada.sees("#tables", "den")
    server.clock.advance(600)
    await ada.follow("/#table=den")
    await ada.sees("#prompt", "Place your bet")
    await ada.sees("#shoe", "Shoe sealed")
