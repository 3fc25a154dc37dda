"""Reads a strategy from its file. Each built-in one is such a file."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from ..files.settings import (
    BadSetting,
    bad_setting,
    build,
    fit,
    line_of,
    plain_key,
    plain_word,
    table_of,
)
from ..files.text import read_text
from ..files.toml import read_toml
from ..refusal import Refusal, quote, suggest
from ..solver.unseen import VALUES
from .charts.reading import read_chart
from .counts import Count, DeckEstimate, Rounding
from .indices.index import MAX_COUNT, Index
from .indices.reading import read_indices
from .ramp import Ramp
from .strategy import Strategy

T = TypeVar("T")

USUAL = "hilo"
"""The count that tables show, that drills teach, and that a Python counter is scored by."""

MAX_TAG = 20
MAX_UNITS = 1000

_FOLDER = Path(__file__).parent / "built_in"
_BUILT_IN = {path.stem.partition("-")[2]: path for path in sorted(_FOLDER.glob("*.toml"))}

BUILT_IN_STRATEGIES = tuple(_BUILT_IN)

_TABLES = (".csv", ".tsv", ".txt")
_SUFFIXES = (".toml", *_TABLES)
_TAGGED = re.compile(r"(?:(red|black)_?)?(a|ace|[2-9]|10|t|j|q|k)")
_POINTS = {"a": 1, "ace": 1} | dict.fromkeys("tjqk", 10)

_Whole = Annotated[int, Meta(ge=-MAX_COUNT, le=MAX_COUNT)]
_Tag = Annotated[float, Meta(ge=-MAX_TAG, le=MAX_TAG)]
_Units = Annotated[int, Meta(ge=1, le=MAX_UNITS)]
_Top = Annotated[int, Meta(ge=0, le=10_000)]


class _Keys(Struct, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=40)] | None = None
    """What its own tags are called."""
    count: str | None = None
    tags: Any = None
    rounding: Rounding | None = None
    deck_estimate: DeckEstimate | None = None
    pivot: _Whole | None = None
    chart: str = "solver"
    indices: _Top | str | None = None
    ramp: Any = None
    sit_out_at: _Whole | None = None


def names_a_strategy_file(spec: str) -> bool:
    return spec.strip().lower().endswith(_SUFFIXES)


def load_strategy(spec: str) -> Strategy:
    """A built-in's name, a strategy file or a chart file."""
    if (name := _plain_name(spec)) in _BUILT_IN:
        return built_in_strategy(name)
    if not names_a_strategy_file(spec):
        hint = f"{suggest(name, _BUILT_IN)} A file's name ends in {', '.join(_SUFFIXES)}."
        raise Refusal("unknown_strategy", f"There is no strategy {quote(spec)}. {hint}")
    path = Path(spec.strip()).expanduser()
    if path.suffix.lower() != ".toml":
        return Strategy(path.stem, read_chart(path))
    try:
        if not (values := read_toml(path)):
            raise Refusal("bad_file", 'it has no key. Give one, such as count = "hilo".')
        return _strategy(path.stem, build(_Keys, values), path.parent)
    except Refusal as refusal:
        line = isinstance(refusal, BadSetting) and line_of(refusal.key, read_text(path))
        where = f"{path}, line {line}" if line else path
        raise Refusal(refusal.code, f"{where}: {refusal}") from None


def keys_of(spec: str) -> dict[str, Any]:
    """What a file in any folder would say to be this strategy, which has a count."""
    if (name := _plain_name(spec)) in _BUILT_IN:
        return {"count": name}
    path = Path(spec.strip()).expanduser()
    keys = asdict(build(_Keys, read_toml(path)))
    for key in ("chart", "indices"):
        if names_a_strategy_file(str(keys[key])):
            keys[key] = str(path.absolute().parent / Path(keys[key]).expanduser())
    return keys | {"tags": keys["tags"] and table_of(keys["tags"], "tags")}


@cache
def built_in_strategy(name: str) -> Strategy:
    values = msgspec.toml.decode(_BUILT_IN[name].read_bytes())
    return _strategy(name, build(_Keys, values), _FOLDER)


@cache
def built_in_counts() -> dict[str, Count]:
    return {name: count for name in _BUILT_IN if (count := built_in_strategy(name).count)}


def _plain_name(name: str) -> str:
    """`Hi-Lo` and `hi opt 1` are names too."""
    squeezed = plain_key(name).replace("_", "")
    return next((each for each in _BUILT_IN if each.replace("-", "") == squeezed), name)


def _strategy(name: str, keys: _Keys, folder: Path) -> Strategy:
    count = _count(name, keys)
    word = keys.chart.lower()
    chart = word if word in ("solver", "totals") else _beside(folder, "chart", keys, read_chart)
    indices = _indices(keys, folder) if count or keys.indices is not None else ()
    ramp = Ramp(_steps(keys.ramp), keys.sit_out_at)
    for key, given in {"indices": indices, "ramp": ramp.steps, "sit_out_at": ramp.changes}.items():
        if given and not count:
            raise bad_setting(key, 'it needs a count. Add one, such as count = "hilo".')
    return Strategy(name, chart, count, indices, ramp)


def _beside(folder: Path, key: str, keys: _Keys, read: Callable[[Path], T]) -> T:
    if not (name := getattr(keys, key)).lower().endswith(_TABLES):
        words = "'solver', 'totals'" if key == "chart" else "'all', 'none', a number"
        raise bad_setting(key, f"{quote(name)} will not do. It takes {words} or a CSV file.")
    try:
        return read(folder / Path(name).expanduser())
    except Refusal as refusal:
        raise bad_setting(key, refusal.message) from None


def _indices(keys: _Keys, folder: Path) -> Any:
    if isinstance(keys.indices, int):
        return keys.indices or ()
    words: dict[str, str | tuple[Index, ...]] = {"all": "all", "none": ()}
    word = (keys.indices or "all").lower()
    return words[word] if word in words else _beside(folder, "indices", keys, read_indices)


def _count(name: str, keys: _Keys) -> Count | None:
    finer = {key: getattr(keys, key) for key in ("rounding", "deck_estimate", "pivot")}
    finer = {key: value for key, value in finer.items() if value is not None}
    if keys.count is not None and keys.tags is not None:
        raise bad_setting("tags", "a strategy has a built-in count or its own tags, not both.")
    if keys.tags is not None:
        black, red = _tags(table_of(keys.tags, "tags"))
        count = Count(keys.name or name, black, red)
    elif keys.count is not None:
        known = built_in_counts()
        if not (count := known.get(_plain_name(keys.count))):
            hint = suggest(keys.count.lower(), known)
            raise bad_setting("count", f"there is no count {quote(keys.count)}. {hint}")
    elif finer:
        raise bad_setting(next(iter(finer)), 'it needs a count. Add one, such as count = "hilo".')
    else:
        return None
    if "pivot" in finer and not count.imbalance:
        raise bad_setting("pivot", "these tags are balanced, so the count starts and ends at 0.")
    if "deck_estimate" in finer and count.imbalance:
        raise bad_setting("deck_estimate", "an unbalanced count is not divided by the decks left.")
    return replace(count, **finer)


def _tags(table: Mapping[str, Any]) -> tuple[tuple[float, ...], ...]:
    """The black cards' and the red. A tag for one colour goes before that for both."""
    given: dict[tuple[str | None, int], float] = {}
    for card, value in table.items():
        if not (found := _TAGGED.fullmatch(card)):
            raise bad_setting("tags", f"{quote(card)} is no card. Write A, 2 to 10, or red-7.")
        tag = fit(value, _Tag, key := f"tags.{card.upper()}")
        tag = tag if tag % 1 else int(tag)
        if tag % 0.5:
            raise bad_setting(key, f"{tag:g} will not do. A tag is a whole number or a half.")
        if given.setdefault((found[1], _POINTS.get(found[2]) or int(found[2])), tag) != tag:
            raise bad_setting(key, "it differs from the tag of another card of the same value.")
    colours: list[tuple[float, ...]] = []
    for colour in ("black", "red"):
        tags = {v: given.get((colour, v.points), given.get((None, v.points))) for v in VALUES}
        if missing := [card for card, tag in tags.items() if tag is None]:
            cause = f"there is none for {', '.join(missing)}."
            raise bad_setting("tags", f"{cause} Give 0 to a card that does not count.")
        colours.append(tuple(tag or 0 for tag in tags.values()))
    if len({*colours[0], *colours[1]}) == 1:
        raise bad_setting("tags", "they are all the same, so they tell nothing of the shoe.")
    return tuple(colours)


def _steps(ramp: Any) -> tuple[tuple[int, int], ...]:
    steps: dict[int, int] = {}
    for word, units in table_of({} if ramp is None else ramp, "ramp", plain_word).items():
        if plain_key(word) in _Keys.__struct_fields__:
            raise bad_setting(word, "it stands under 'ramp', but belongs above the first [table].")
        if (count := fit(word, _Whole, "ramp")) in steps:
            raise bad_setting("ramp", f"the count {count} is given twice.")
        steps[count] = fit(units, _Units, f"ramp.{count}")
    return tuple(sorted(steps.items()))
