"""How rules differ from a variant's, as `--set` would say it."""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, cast

from ..engine import Rules
from ..engine.rules import built_in_variants
from ..files.toml import parse_value


@lru_cache(maxsize=128)
def own_name(rules: Rules) -> str:
    """A built-in variant's name only if these are its rules. Tables are named in the same way."""
    altered = rules.name in built_in_variants() and rules != Rules.load(rules.name)
    return f"{rules.name}-custom" if altered else rules.name


def is_built_in(rules: Rules) -> bool:
    """Whether it is the game of a built-in variant, under any name."""
    likeliest_first = sorted(built_in_variants(), key=lambda name: name != rules.name)
    return any(not changes(rules, Rules.load(name)) for name in likeliest_first)


def changes(rules: Rules, base: Rules) -> dict[str, Any]:
    """The keys that make `base` into the game of `rules`, dotted where they are in a pay table."""
    found = dict(_differences(rules.to_mapping(), base.to_mapping()))
    return {key: value for key, value in found.items() if key not in ("name", "description")}


def settings_text(changed: Mapping[str, Any]) -> list[str]:
    """Each as `KEY=VALUE`, which `--set` reads back."""
    return [f"{key}={value_text(value)}" for key, value in changed.items()]


def value_text(value: Any) -> str:
    return value if type(value) is str and parse_value(value) == value else _toml(value)


def game_title(variant: str, changed: Mapping[str, Any] | None) -> str:
    return f"{variant} ({', '.join(settings_text(changed))})" if changed else variant


def options_for(rules: Rules) -> list[str]:
    """A `--variant` and each `--set` for the same game and `own_name`, side bets aside."""
    name = own_name(rules)
    ways = {each: changes(rules, Rules.load(each)) for each in built_in_variants()}
    for changed in ways.values():
        for key in [key for key in changed if key.startswith("side_bets")]:
            del changed[key]
    base = min(ways, key=lambda each: (name not in (each, f"{each}-custom"), len(ways[each])))
    named = {} if name == (f"{base}-custom" if ways[base] else base) else {"name": name}
    settings = settings_text(named | ways[base])
    return ["--variant", base, *(word for each in settings for word in ("--set", each))]


def _differences(ours: Any, theirs: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in ours.items():
        other = theirs.get(key, {})
        if type(value) is dict and other.keys() <= cast(Any, value).keys():
            yield from _differences(value, other, f"{prefix}{key}.")
        elif value != other:
            yield prefix + key, value


def _toml(value: Any) -> str:
    if type(value) is list:
        return f"[{','.join(map(_toml, cast(Any, value)))}]"
    if type(value) is dict:
        return f"{{{','.join(f'{key}={_toml(each)}' for key, each in cast(Any, value).items())}}}"
    return json.dumps(value, ensure_ascii=False)
