import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import click
import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from upcard.cli.main import upcard as command

ROOT = Path(__file__).parent.parent
NOT_SHIPPED = ("tests/", "benchmarks/", "docs/", "scripts/", ".ci/")

needs_sh = pytest.mark.skipif(os.name == "nt", reason="./run is a POSIX shell script")


def run(*args, status=0, **options):
    done = subprocess.run(
        list(map(str, args)), capture_output=True, encoding="utf-8", timeout=120, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def tree():
    if not ((ROOT / ".git").exists() and shutil.which("git")):
        pytest.skip("A clean export needs git and a git checkout.")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    return {name for name in listed.stdout.split("\0") if (ROOT / name).is_file()}


@pytest.fixture(scope="module")
def wheel(tree, tmp_path_factory):
    export = tmp_path_factory.mktemp("export")
    for name in tree:
        (export / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, export / name)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    run(sys.executable, "-P", "-c", build, cwd=export)
    return next(export.glob("dist/*.whl"))


def is_needed_at_run_time(name):
    folder = name.rpartition("/")[0]
    if name.startswith(NOT_SHIPPED):
        return False
    # These two folders also hold the settings of development tools.
    return name.endswith((".py", "py.typed")) or folder not in ("", "clients/web")


def test_the_wheel_holds_the_tree_and_nothing_else(tree, wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    shipped = {name for name in names if ".dist-info/" not in name}
    assert shipped == {f"upcard/{name}" for name in tree if is_needed_at_run_time(name)}
    modules = {Path(name).stem for name in shipped if re.fullmatch(r"upcard/\w+\.py", name)}
    assert modules == {"__init__", "__main__", "codes", "events", "refusal"}
    assert any(name.endswith(".dist-info/licenses/LICENSE") for name in names)


def test_the_wheel_runs_headless_replay_and_play_from_another_folder(wheel, tmp_path):
    site = tmp_path / "site"
    install = ("install", "--no-deps", "--no-index", "--no-compile", "--target", site, wheel)
    run(sys.executable, "-m", "pip", *install)
    there = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    found = run(sys.executable, "-c", "import upcard; print(upcard.__file__)", **there)
    assert Path(found.stdout.strip()).is_relative_to(site)

    # The exact model would be compiled anew for this folder.
    upcard, quick = site / "bin" / "upcard", ("--model", "infinite")
    run(upcard, "headless", "--rounds", "5", *quick, **there)
    replayed = run(upcard, "replay", "last", "--run", "last", "--json", **there)
    assert json.loads(replayed.stdout)["id"] == 5
    asked = run(upcard, "replay", "last", "--run", "last", "--bot", "mimic", *quick, **there)
    assert "mimic would" in asked.stdout
    exported = run(upcard, "export", "hands.db", "--run", "last", "--json", *quick, **there)
    assert json.loads(exported.stdout)["rounds"] == 5
    typed = "bet 10\nstand\nquit\n"
    run(upcard, "play", "--name", "ann", "--pace", "0", *quick, input=typed, **there)
    played = run(upcard, "history", "--player", "ann", "--json", **there)
    assert len(json.loads(played.stdout)) == 1


PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PINS = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
SYSTEMS = [("linux", "x86_64"), ("win32", "AMD64"), ("darwin", "arm64"), ("darwin", "x86_64")]


def on_system(lines, system, machine):
    there = {"sys_platform": system, "platform_machine": machine}
    every = map(Requirement, lines)
    return [each for each in every if not each.marker or each.marker.evaluate(there)]


def pins_on(lines, *system):
    pins = {}
    for pin in on_system(lines, *system):
        ((operator, version),) = ((each.operator, each.version) for each in pin.specifier)
        assert operator == "==" and canonicalize_name(pin.name) not in pins, pin
        pins[canonicalize_name(pin.name)] = version
    return pins


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_dependency_has_one_pin_that_satisfies_it(system):
    pins = pins_on(PINS, *system)
    assert pins.keys() == pins_on(PINS, *SYSTEMS[0]).keys()
    lines = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]
    for wanted in on_system(lines, *system):
        assert wanted.specifier.contains(pins[canonicalize_name(wanted.name)]), wanted
    assert (pins["numba"] == "0.62.1") is (system == ("darwin", "x86_64"))


def test_the_installed_pins_would_install_on_any_python_3_11():
    """Debian 12 has 3.11.2."""
    pins = pins_on(PINS, sys.platform, platform.machine())
    needs = {
        each.name: SpecifierSet(each.metadata.get("Requires-Python", ""))
        for each in distributions()
        if pins.get(canonicalize_name(each.name)) == each.version
    }
    assert needs and [name for name in needs if "3.11.0" not in needs[name]] == []


def test_ci_pins_every_dependency_to_the_oldest_that_is_allowed():
    printed = run(sys.executable, "-I", ROOT / "scripts" / "oldest_pins.py").stdout
    pins = pins_on(printed.splitlines(), *SYSTEMS[0])
    for wanted in on_system(PROJECT["dependencies"], *SYSTEMS[0]):
        assert wanted.specifier == f">={pins[canonicalize_name(wanted.name)]}"


def test_the_containers_commands_are_ones_that_upcard_takes():
    text = "".join(
        (ROOT / name).read_text(encoding="utf-8") for name in ("Dockerfile", "docker-compose.yml")
    )
    lines = [json.loads(found) for found in re.findall(r"(?:command:|^CMD) (\[.*\])", text, re.M)]
    assert {name for name, *_ in lines} == {"serve", "bot"}
    for name, *args in lines:
        command.get_command(click.Context(command), name).make_context(name, args)


FAKE_PYTHON = """#!/bin/sh
# Makes an environment and installs into it as Python would, with no network.
case $3 in
venv) rm -rf "$5"; mkdir -p "$5/bin"; cp "$0" "$5/bin/python"; cp "$0" "$5/bin/pip" ;;
pip) echo pip >>"$LOG"; cat; [ -z "$OFFLINE" ] || exit 1
     printf '#!/bin/sh\\npwd; echo "$@"; cat\\n' >"${0%/*}/upcard"; chmod +x "${0%/*}/upcard" ;;
esac
"""


class Checkout:
    """The scripts alone, in a folder with a space in its name."""

    def __init__(self, scratch):
        self.scratch, self.root = scratch, scratch / "a clone"
        shutil.copytree(ROOT / "scripts", self.root / "scripts")
        for name in ("run", "check", "pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, self.root)
        (scratch / "python").write_text(FAKE_PYTHON, encoding="utf-8")
        (scratch / "python").chmod(0o755)

    def run(self, *args, script="run", status=0, **variables):
        fakes = {"PYTHON": str(self.scratch / "python"), "LOG": str(self.scratch / "log")}
        there = {"cwd": self.scratch, "env": os.environ | fakes | variables}
        return run(self.root / script, *args, status=status, input="typed", **there)

    def append(self, name, text):
        with (self.root / name).open("a", encoding="utf-8") as file:
            file.write(text)

    @property
    def installs(self):
        return (self.scratch / "log").read_text(encoding="utf-8").count("pip")


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path.resolve())


@needs_sh
def test_run_leaves_the_folder_arguments_input_and_output_to_upcard(checkout):
    assert checkout.run("hint", "10 6").stdout == f"{checkout.scratch}\nhint 10 6\ntyped"


@needs_sh
def test_run_installs_again_only_for_new_dependencies_or_a_moved_checkout(checkout):
    checkout.run()
    checkout.append("pyproject.toml", "\n[tool.other]\n")
    assert checkout.run().stderr == ""
    assert checkout.installs == 1
    checkout.append("constraints.txt", "six==1.16.0\n")
    checkout.run()
    assert checkout.installs == 2
    checkout.root = checkout.root.rename(checkout.scratch / "moved")
    checkout.run()
    assert checkout.installs == 3


@needs_sh
def test_run_tries_a_failed_install_again(checkout):
    assert "could not install" in checkout.run(status=2, OFFLINE="1").stderr
    checkout.run()
    assert checkout.installs == 2


@needs_sh
def test_run_says_which_python_it_needs(checkout):
    assert "Python 3.11" in checkout.run(status=2, PYTHON="false").stderr


@needs_sh
def test_check_runs_every_part_and_skips_one_that_needs_node_except_in_ci(checkout, tmp_path):
    checkout.run()
    for name, status in {"ruff": 0, "pyright": "$BAD", "lint-imports": 0, "pytest": 0}.items():
        tool = checkout.root / ".venv" / "bin" / name
        tool.write_text(f"#!/bin/sh\necho ran {name}; exit {status}\n", encoding="utf-8")
        tool.chmod(0o755)
    (tmp_path / "no node").mkdir()
    for name in ("dirname", "uname", "cat", "sed", "cksum", "rm", "tee", "chmod"):
        (tmp_path / "no node" / name).symlink_to(shutil.which(name))
    bare = {"script": "check", "PATH": str(tmp_path / "no node")}
    assert "Skipped: Node.js" in checkout.run(**bare, BAD="0", UPCARD_NO_SKIPS="").stdout
    in_ci = checkout.run(**bare, BAD="1", UPCARD_NO_SKIPS="1", status=1)
    assert in_ci.stderr == "Failed: pyright, web scripts\n"
    assert in_ci.stdout.endswith("ran pytest\n")


def test_ci_allows_no_skipped_test_or_module(tmp_path):
    skips = {"test_a": "def test_a(): pytest.skip()", "test_b": "pytest.importorskip('absent')"}
    for name, body in skips.items():
        (tmp_path / f"{name}.py").write_text(f"import pytest\n{body}\n", encoding="utf-8")
    folders = (str(ROOT / "tests"), str(ROOT / "tests" / "support"))
    variables = os.environ | {"UPCARD_NO_SKIPS": "1", "PYTHONPATH": os.pathsep.join(folders)}
    args = ("-m", "pytest", "-p", "conftest", "--continue-on-collection-errors")
    ran = run(sys.executable, *args, cwd=tmp_path, env=variables, status=1)
    assert "1 failed, 1 error" in ran.stdout
