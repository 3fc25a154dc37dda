import io
import pickle
import re
import signal
import subprocess
import sys
import time

import pytest

from upcard.cli.main import COMMANDS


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
    # A shell's background job starts with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    ran = upcard("odds")
    signal.signal(signal.SIGINT, before)
    assert (ran.status, ran.err.strip()) == (130, "")
    assert not any(ended)


def test_any_other_system_error_is_not_hidden(upcard, monkeypatch):
    monkeypatch.setattr("upcard.cli.commands.studying.odds.odds_of", failing_with(MemoryError()))
    with pytest.raises(SystemError):
        upcard("odds")


def test_a_file_that_ends_too_soon_is_not_taken_for_a_ctrl_c(upcard, monkeypatch):
    monkeypatch.setattr("upcard.cli.commands.studying.odds.odds_of", lambda *_: pickle.loads(b""))
    with pytest.raises(EOFError):
        upcard("odds")


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_a_stream_that_the_caller_closed_is_an_empty_one(upcard, monkeypatch, stream):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", None)
        patch.setattr(sys, stream, None)
        assert upcard("train", "count").status == 0


def test_the_list_of_commands_has_each_summary_and_imports_none_of_them():
    program = (
        "import sys\nfrom upcard.cli.main import upcard\n"
        "upcard.main(['--help'], standalone_mode=False)\n"
        "sys.exit(any('cli.commands' in name for name in sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-P", "-c", program], capture_output=True, text=True)
    assert ran.returncode == 0
    assert re.findall(r"(?m)^  ([a-z]+) +[A-Z]", ran.stdout) == list(COMMANDS)
    assert "\nGet better:\n  review " in ran.stdout
    assert not re.search(r"(?m)\.\.\.$", ran.stdout.partition("\n")[2])


@pytest.mark.parametrize("command", ["variants --json", "variants", "odds --json", "chart --json"])
def test_a_document_is_utf_8_in_any_locale(upcard, monkeypatch, command):
    piped = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", piped)
        assert upcard(*command.split(), "--set", "name=Żółw").status == 0
    assert "Żółw" in piped.buffer.getvalue().decode("utf-8")
