"""Options that mean the same in every command."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from ..bots.built_in import BUILT_IN
from ..bots.specs import check_spec, parse_bots
from ..engine.refusal import Refusal, quote
from ..engine.rules import Rules, built_in_variants
from ..engine.toml_files import parse_value
from ..home import default_database
from ..reports.odds import side_bet_warnings
from .output import warn

F = TypeVar("F", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")

ascii_option = click.option(
    "--ascii", "ascii_only", is_flag=True, help="Use no symbol beyond ASCII: 10H for a heart."
)

model_option = click.option(
    "--model",
    type=click.Choice(["exact", "infinite"], case_sensitive=False),
    default="exact",
    show_default=True,
    help="The solver's model.",
)

db_option = click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    default=default_database,
    help="The database.  [default: upcard.db in your data folder, or in UPCARD_HOME]",
)


def format_option(*forms: str) -> Callable[[F], F]:
    """Adds the parameter `form`. The first is the default."""
    choice = click.Choice(forms, case_sensitive=False)
    return click.option(
        "--format", "form", type=choice, default=forms[0], show_default=True, help="What to print."
    )


set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a rule, such as decks=2. May be repeated.",
)


def variant_options(command: F) -> F:
    """Adds the parameters `variant` and `settings`, which `load_rules` takes."""
    command = set_option(command)
    return click.option(
        "--variant",
        default="classic",
        show_default=True,
        metavar="NAME|FILE",
        help="A built-in variant, or a rule file.",
    )(command)


def bots_option(default: str) -> Callable[[F], F]:
    """Adds the parameter `bots`: a tuple of specs, each of which loads."""

    def read(_context: click.Context, _option: click.Parameter, text: str) -> tuple[str, ...]:
        specs = parse_bots(text)
        for spec in specs:
            check_spec(spec)
        return specs

    return click.option(
        "--bots",
        default=default,
        show_default=True,
        metavar="COUNT|NAMES",
        callback=read,
        help=f"A count, or a list with commas from {', '.join(BUILT_IN)} and FILE.py:CLASS.",
    )


def load_rules(variant: str, settings: Sequence[str] = ()) -> Rules:
    overrides: dict[str, Any] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise Refusal("bad_setting", f"--set takes KEY=VALUE, not {quote(setting)}.")
        overrides[key] = parse_value(value)
    rules = Rules.load(variant, **overrides)
    if settings or variant not in built_in_variants():
        for warning in side_bet_warnings(rules):
            warn(warning)
    return rules
