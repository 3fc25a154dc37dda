import json
import os
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings
from live import serve  # noqa: F401 (a fixture)

from upcard.cli.main import main
from upcard.solver.warm_up import compile_kernels

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With UPCARD_NO_SKIPS=1, as in CI, a skipped test or module fails."""
    report = yield
    if report.skipped and os.environ.get("UPCARD_NO_SKIPS") == "1":
        reason = vars(report).pop("wasxfail", None) or report.longrepr
        report.outcome, report.longrepr = "failed", f"UPCARD_NO_SKIPS=1 allows no skip: {reason}"
    return report


pytest_make_collect_report = pytest_runtest_makereport


@pytest.fixture(scope="session", autouse=True)
def compiled_solver():
    """A first compile in mid-test would stall the loop for longer than a client waits for it."""
    compile_kernels()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own data folder."""
    monkeypatch.setenv("UPCARD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def upcard(monkeypatch, capsys):
    """Runs the command in this process: `upcard("odds", "--json").json`."""

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["upcard", *map(str, args)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Ran(stop.value.code, *capsys.readouterr())

    return run
