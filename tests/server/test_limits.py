import asyncio
import socket

import pytest
from fakes import FakeClock
from live import RawClient
from websockets.exceptions import ConnectionClosed, InvalidStatus

from upcard import protocol as p
from upcard.server import sockets
from upcard.server.config import Config, Limits
from upcard.server.limits import Addresses


@pytest.mark.parametrize(
    "frame",
    [
        *("", "hit", "[]", "{}", '{"type":"nope"}', '{"type":"act"}', b"\xff\xfe"),
        '{"type":"sit","seat":' + "9" * 30 + "}",
        '{"type":"leave","x":' + "[" * 4000 + "}",
    ],
)
async def test_a_malformed_frame_is_refused_and_the_connection_goes_on(serve, frame):
    ann = await RawClient.signed_in((await serve()).url, "ann", "t")
    await ann.socket.send(frame)
    assert (await ann.next(p.Refused)).code == "bad_frame"
    await ann.bet()
    assert ann.view.round == 1


async def test_a_frame_over_the_limit_closes_the_connection(serve):
    ann = await RawClient.signed_in((await serve()).url, "ann")
    await ann.socket.send(" " * (p.MAX_FRAME_BYTES + 1))
    with pytest.raises(ConnectionClosed, match="1009"):
        await ann.receive()


async def test_nothing_comes_before_hello_and_hello_must_come_soon(serve):
    server = await serve()
    silent, hasty = await RawClient.open(server.url), await RawClient.open(server.url)
    assert await hasty.refusal(p.GetTables()) == "sign_in_first"
    await hasty.socket.wait_closed()
    server.clock.advance(10)
    assert (await silent.next(p.Goodbye)).code == "sign_in_timeout"
    await silent.socket.wait_closed()


async def test_a_flood_is_refused_and_then_dropped(serve):
    server = await serve()
    ann = await RawClient.signed_in(server.url, "ann")
    for _ in range(201):
        await ann.socket.send('{"type":"leave"}')
    assert (await ann.next(p.Goodbye)).code == "slow_down"
    assert [refused.code for refused in ann.seen(p.Refused)] == ["slow_down"] * 101


async def test_the_allowance_refills_and_play_spends_none_of_it(serve):
    server = await serve()
    ann = await RawClient.signed_in(server.url, "ann", "t")
    for _ in range(60):
        await ann.play_round(1)
    for _ in range(5):
        await ann.must(p.Say("hi"))
    assert await ann.refusal(p.Say("hi")) == "slow_down"
    server.clock.advance(1)
    await ann.must(p.Say("hi"))


async def test_connections_and_new_accounts_are_limited_by_address(serve):
    limits = Limits(connections_per_address=2, new_accounts_per_hour=1)
    server = await serve(limits=limits, trusted_proxies=("127.0.0.1",))
    first = {"additional_headers": {"X-Forwarded-For": "192.0.2.1"}}
    await RawClient.signed_in(server.url, "ann", **first)
    bob = await RawClient.open(server.url, **first)
    third = await RawClient.open(server.url, **first)
    assert (await third.next(p.Goodbye)).code == "too_many_connections"
    assert await bob.refusal(p.Hello(1, "bob", "x" * 30)) == "too_many_accounts"
    elsewhere = {"additional_headers": {"X-Forwarded-For": "192.0.2.2"}}
    assert (await RawClient.signed_in(server.url, "bob", **elsewhere)).welcome.new


@pytest.mark.parametrize(
    ("peer", "forwarded", "caller"),
    [
        ("192.0.2.1", ["198.51.100.1"], "192.0.2.1"),
        ("10.0.0.1", ["203.0.113.9, 198.51.100.1"], "198.51.100.1"),
        ("10.0.0.1", ["198.51.100.1:4000", "10.0.0.2"], "198.51.100.1"),
        ("10.0.0.1", ["nonsense"], "10.0.0.1"),
        ("::ffff:10.0.0.1", ["[2001:db8::7]:80"], "2001:db8::/64"),
    ],
)
def test_only_a_trusted_proxy_is_believed(peer, forwarded, caller):
    addresses = Addresses(Config(trusted_proxies=("10.0.0.0/8",)), FakeClock())
    assert addresses.behind(peer, forwarded) == caller


async def test_only_its_own_and_configured_origins_may_connect(serve):
    server = await serve(origins=("https://cards.example",))
    for origin in (server.url, "https://cards.example"):
        assert (await RawClient.signed_in(server.url, "ann", origin=origin)).welcome.name == "ann"
    for origin in ("https://other.example", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            await RawClient.open(server.url, origin=origin)


async def test_a_client_that_stops_reading_is_dropped_and_slows_no_one(serve, monkeypatch):
    monkeypatch.setattr(sockets, "MAX_UNREAD_BYTES", 20_000)
    server = await serve()
    deaf = await RawClient.signed_in(server.url, "deaf", "t", seats=0)
    (wire,) = server.sockets.wires
    wire.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    deaf.socket.transport.pause_reading()
    ann = await RawClient.signed_in(server.url, "ann", "t")
    async with asyncio.timeout(30):
        while "deaf" in server.people():
            server.clock.advance(1)
            await ann.must(p.Say("\U0001f0a1" * 200))
    await ann.play_round()
    deaf.socket.transport.abort()
    assert server.people() == ["ann"]
