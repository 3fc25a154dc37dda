"""The line client in a process of its own, at a real terminal."""

import asyncio
import os
import signal
import sys

import pytest
from live import PATIENCE, RawClient
from visits import eventually

from upcard import protocol as p

termios = pytest.importorskip("termios")
pytest.importorskip("readline")


async def test_news_leaves_a_half_typed_line_on_show_and_the_terminal_is_restored(serve):
    server = await serve()
    bo = await RawClient.signed_in(server.url, "bo", "t", seats=0)
    outer, inner = os.openpty()
    settings, shown, loop = termios.tcgetattr(inner), bytearray(), asyncio.get_running_loop()
    loop.add_reader(outer, lambda: shown.extend(os.read(outer, 4096)))
    client = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "upcard", "join", server.url, "--name=ann", "--table=t", "--plain"),
        stdin=inner,
        stdout=inner,
        env=os.environ | {"TERM": "vt100", "INPUTRC": os.devnull},
    )
    try:
        await eventually(lambda: termios.tcgetattr(inner) != settings)
        os.write(outer, b"say hel")
        await eventually(lambda: b"say hel" in shown)
        await bo.must(p.Say("hurry"))
        await eventually(lambda: b"> say hel" in shown.partition(b"hurry")[2])
        os.write(outer, b"lo\r")
        await bo.until(lambda: "hello" in [said.text for said in bo.seen(p.Said)])

        await eventually(lambda: termios.tcgetattr(inner) != settings)
        client.send_signal(signal.SIGINT)
        assert await asyncio.wait_for(client.wait(), PATIENCE) == 0
        assert termios.tcgetattr(inner) == settings
    finally:
        if client.returncode is None:
            client.kill()
        loop.remove_reader(outer)
        os.close(outer)
        os.close(inner)
