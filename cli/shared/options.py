"""Options that mean the same in every command."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import reduce, wraps
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar, get_args

import click
from click.core import ParameterSource

from ...bots.built_in import BUILT_IN
from ...bots.specs import TABLE, Taker, check_spec, parse_bots
from ...engine import Model, Rules
from ...engine.rules import built_in_variants
from ...files.home import default_database
from ...files.toml import parse_value
from ...refusal import Refusal, quote
from ...reports.changes import changes
from ...reports.odds import empty_file_warnings, side_bet_warnings
from .output import warn

F = TypeVar("F", bound=Callable[..., Any])

OWN_BOTS = "your own: CHART.csv, STRATEGY.toml or FILE.py:CLASS"

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def merged(command: Callable[..., Any], name: str, make: Callable[..., Any]) -> Callable[..., Any]:
    """The command gets one parameter, `name`, in place of those that `make` takes."""

    @wraps(command)
    def with_one(**given: Any) -> Any:
        made = make(*[given.pop(each) for each in signature(make).parameters])
        return command(**given, **{name: made})

    return with_one


def _ascii_only(_context: click.Context, _option: click.Parameter, asked: bool) -> bool:
    from ...reports.terminal import needs_ascii

    return asked or needs_ascii()


ascii_option = click.option(
    "--ascii",
    "ascii_only",
    is_flag=True,
    callback=_ascii_only,
    help="Use no symbol beyond ASCII: 10H for a heart.",
)

model_option = click.option(
    "--model",
    type=click.Choice(get_args(Model), case_sensitive=False),
    default="exact",
    show_default=True,
    help="The solver's model.",
)

seen_option = click.option(
    "--seen",
    multiple=True,
    metavar="CARDS",
    help="Cards already gone from a fresh shoe. May be repeated.",
)

db_option = click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    default=default_database,
    help="The database.  [default: upcard.db in your data folder, or in UPCARD_HOME]",
)


def is_given(option: str) -> bool:
    """False, too, of an option that the command does not have."""
    source = click.get_current_context().get_parameter_source(option)
    return source not in (None, ParameterSource.DEFAULT)


def format_options(*forms: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Adds `--format` and `--json`, which the command gets as one parameter, `form`."""
    choice = click.Choice(("table", *forms, "json"), case_sensitive=False)
    option = click.option(
        "--format", "form", type=choice, default="table", show_default=True, help="What to print."
    )
    return lambda command: option(json_option(merged(command, "form", _one_form)))


def _one_form(form: str, as_json: bool) -> str:
    if as_json and form not in ("table", "json"):
        raise Refusal("bad_options", "--json and --format each choose a format. Give only one.")
    return "json" if as_json else form


def limit_option(help: str, default: int | None = None) -> Callable[[F], F]:
    def bound(_context: click.Context, _option: click.Parameter, limit: int | None) -> int | None:
        # islice takes nothing greater.
        return limit and min(limit, sys.maxsize)

    shown: dict[str, Any] = {"metavar": "N", "help": help, "show_default": True}
    return click.option("--limit", type=click.IntRange(1), default=default, callback=bound, **shown)


def _check_plot(
    _context: click.Context, _option: click.Parameter, path: Path | None
) -> Path | None:
    """Now, and not after a long run."""
    path = path and path.expanduser()
    if path and path.suffix.lower() != ".png":
        raise Refusal("bad_plot", f"A plot is a PNG, so name it {path.stem}.png.")
    if path and not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise Refusal(
            "bad_plot", f"The plot cannot go in {path.parent}: no such folder, or read-only."
        )
    return path


def plot_option(what: str = "each bankroll against its expectation") -> Callable[[F], F]:
    return click.option(
        "--plot",
        type=click.Path(dir_okay=False, writable=True, path_type=Path),
        callback=_check_plot,
        metavar="FILE.png",
        help=f"Also draw {what}.",
    )


set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a rule, such as decks=2. May be repeated.",
)

variant_options = together(
    click.option(
        "--variant",
        default="classic",
        show_default=True,
        metavar="NAME|FILE",
        help="A built-in variant, or a rule file.",
    ),
    set_option,
)
"""The parameters `variant` and `settings`, which `load_rules` takes."""


def rules_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The same two, which the command gets as `rules`."""
    return variant_options(merged(command, "rules", load_rules))


def bots_option(default: str, taker: Taker = TABLE) -> Callable[[F], F]:
    """Adds the parameter `bots`: a tuple of specs, each a built-in or a file that is there."""

    def read(_context: click.Context, _option: click.Parameter, text: str) -> tuple[str, ...]:
        specs = parse_bots(text, taker)
        for spec in specs:
            check_spec(spec)
        return specs

    return click.option(
        "--bots",
        default=default,
        show_default=True,
        metavar="COUNT|NAMES",
        callback=read,
        help=f"A number, or a list with commas from {', '.join(BUILT_IN)} and {OWN_BOTS}.",
    )


def load_rules(variant: str, settings: Sequence[str] = ()) -> Rules:
    return load_game(variant, settings)[0]


def load_game(variant: str, settings: Sequence[str]) -> tuple[Rules, dict[str, Any]]:
    """The rules, and the keys in which they differ from the variant whose name they bear."""
    overrides: dict[str, Any] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise Refusal("bad_setting", f"--set takes KEY=VALUE, not {quote(setting)}.")
        overrides[key] = parse_value(value)
    base = Rules.load(variant)
    if not settings and variant in built_in_variants():
        return base, {}
    rules = base.replace(**overrides)
    for warning in (*empty_file_warnings(base), *side_bet_warnings(rules)):
        warn(warning)
    # A file that was printed from a built-in variant may still bear its name.
    namesake = Rules.load(rules.name) if rules.name in built_in_variants() else base
    return rules, changes(rules, namesake)
