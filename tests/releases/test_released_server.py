"""Today's terminal client, at a server of 1.0.0."""

import asyncio
import io
import re
import sys
from types import SimpleNamespace

from terminals import assert_in_order, piped, typing

from upcard.protocol import Method


async def test_what_an_old_server_cannot_do_is_said_and_play_goes_on(
    released, tmp_path, upcard, monkeypatch
):
    config = tmp_path / "old.toml"
    table = 'name = "t"\nbots = 0\nmodel = "infinite"\nmax_bet = 1000'
    config.write_text(f"port = 0\npace = 0\n[[tables]]\n{table}", encoding="utf-8")
    process = await released.start("-m", "upcard", "serve", "--config", config)
    try:
        said = await asyncio.wait_for(process.stdout.readuntil(b"Ctrl-C"), 60)
        server = SimpleNamespace(url=re.search(r"http://\S+", said.decode())[0])
        text = await piped(server, "sitout;signout;signin lasting;sit;1000;vacate 2;stand")
        async with typing(server, coach=True, method=Method()) as terminal:
            await terminal.shows("Your count is not checked here. This server is of an older")
        monkeypatch.setattr(sys, "stdin", io.StringIO("3\n"))
        drilled = await asyncio.to_thread(upcard, "train", "tray", "--server", server.url)
    finally:
        process.terminate()
        await process.wait()
    assert text.count("This server is of an older release") == 3
    assert_in_order(text, "last chips are on seat 1. Type vacate 2", "You played 1 round")
    assert (drilled.status, "training.json" in drilled.out) == (0, True)
