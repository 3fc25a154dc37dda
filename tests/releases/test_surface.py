"""What a release promises. A failure here is either a break, or an addition to be pinned.

Pin additions with `python tests/releases/test_surface.py`, and see that the diff only adds.
"""

import inspect
import json
import subprocess
import sys
from enum import Enum
from functools import cached_property
from importlib import import_module
from pathlib import Path

import click
import msgspec
import pytest

import upcard
from upcard import protocol
from upcard.cli.main import upcard as root
from upcard.engine.rules.rules import Bonus
from upcard.envs.one_seat import BlackjackEnv
from upcard.lab.score import Score, SeatScore
from upcard.server import config
from upcard.strategy.costs import Cost

SURFACE = Path(__file__).parents[1] / "fixtures" / "surface.txt"
SCHEMA = Path(__file__).parents[2] / "docs" / "protocol.schema.json"


def commands(command, words):
    yield words
    for parameter in command.params:
        choices = getattr(parameter.type, "choices", ())
        names = " ".join(parameter.opts) if isinstance(parameter, click.Option) else parameter.name
        yield f"{words} {names}{''.join(f' {choice}' for choice in choices)}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{words} {name}")


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    names = (each.name + "=" * (each.default is not each.empty) for each in parameters)
    return f"({', '.join(names)})"


def members(kind):
    if issubclass(kind, Enum):
        yield " ".join(kind)
    yield from inspect.get_annotations(kind)
    for name, member in vars(kind).items():
        if not name.startswith("_") or name == "__init__":
            function = getattr(member, "__func__", member)
            if callable(function):
                yield name + signature(function)
            elif isinstance(member, property | cached_property):
                yield name


def surface():
    lines = list(commands(root, "upcard"))
    exported = {name: getattr(upcard, name) for name in upcard.__all__}
    # Imported as a program would, since an attribute of `upcard` need not be a module's path.
    events = import_module("upcard.events")
    exported |= {f"events.{name}": getattr(events, name) for name in events.__all__}
    envs = import_module("upcard.envs")
    exported |= {f"envs.{name}": getattr(envs, name) for name in envs.__all__}
    holding = upcard.Turn.holding.fget.__annotations__["return"]
    led_to = (holding, events.Outcome, Bonus, Score, SeatScore, Cost, BlackjackEnv)
    exported |= {kind.__name__: kind for kind in led_to}
    settings = (config.Config, config.TableConfig, config.Timers, config.Limits)
    for name, value in exported.items():
        lines.append(name + signature(value) if inspect.isfunction(value) else name)
        if inspect.isclass(value):
            lines += (f"{name}.{member}" for member in members(value))
    for kind in settings:
        lines += (f"configuration {kind.__name__} {key}" for key in kind.__struct_fields__)
    return "\n".join(dict.fromkeys(lines)) + "\n"


def schema():
    kinds = [protocol.AnyRequest, list[protocol.Message]]
    (request, frame), parts = msgspec.json.schema_components(kinds)
    whole = {"request": request, "frame": frame, "$defs": parts}
    return msgspec.json.format(json.dumps(whole), indent=1) + "\n"


def test_the_commands_flags_python_names_and_settings_are_as_pinned():
    assert surface().splitlines() == SURFACE.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    "statement",
    [
        "from upcard.events import Dealt",
        "from upcard.events import *; Dealt",
        "import upcard.events; upcard.events.RoundEvent",
        "from upcard import *; events.Dealt, Bot",
        "from upcard.cli.main import main",
    ],
)
def test_a_public_path_imports_in_a_new_process(statement):
    assert subprocess.run([sys.executable, "-P", "-c", statement]).returncode == 0


def test_the_protocols_schema_is_as_published():
    assert json.loads(schema()) == json.loads(SCHEMA.read_text(encoding="utf-8"))


if __name__ == "__main__":
    SURFACE.write_text(surface(), encoding="utf-8")
    SCHEMA.write_text(schema(), encoding="utf-8")
