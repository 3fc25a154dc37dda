import sys
import time

import pytest


def failing_with(cause):
    def solve(*_):
        inner = SystemError("returned a result with an exception set")
        inner.__cause__ = cause
        raise SystemError("returned a result with an exception set") from inner

    return solve


def test_a_ctrl_c_that_numba_has_wrapped_ends_quietly(upcard, monkeypatch):
    monkeypatch.setattr(
        "upcard.cli.commands.studying.odds.odds_of", failing_with(KeyboardInterrupt())
    )
    assert upcard("odds").status == 130


@pytest.mark.parametrize("waits", [0, 1000])
def test_a_ctrl_c_that_lands_in_a_finalizer_still_ends_the_command(upcard, monkeypatch, waits):
    class Interrupted:
        def __del__(self):
            raise KeyboardInterrupt

    ended = []

    def solve(*_):
        Interrupted()
        for _ in range(waits):
            time.sleep(0.01)
        ended.append(waits)
        raise RuntimeError("no compiled object yet")

    monkeypatch.setattr("upcard.cli.commands.studying.odds.odds_of", solve)
    ran = upcard("odds")
    assert (ran.status, ran.err.strip()) == (130, "")
    assert not any(ended)


def test_any_other_system_error_is_not_hidden(upcard, monkeypatch):
    monkeypatch.setattr("upcard.cli.commands.studying.odds.odds_of", failing_with(MemoryError()))
    with pytest.raises(SystemError):
        upcard("odds")


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_a_stream_that_the_caller_closed_is_an_empty_one(upcard, monkeypatch, stream):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", None)
        patch.setattr(sys, stream, None)
        assert upcard("train", "count").status == 0
