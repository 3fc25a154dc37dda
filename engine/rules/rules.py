"""A variant's rules: the one value that the table deals by and the solver prices."""

import json
import os
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, cast

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, force_setattr

from ...files.settings import bad_setting, build, conform, format_ratio, plain_key, unknown_key
from ...files.toml import read_toml
from ...refusal import Refusal, quote, suggest
from ..cards import RANKS, SUITS, Card
from .side_bets import SIDE_BETS

MAX_SEATS = 7

_VARIANTS = Path(__file__).parent / "variants"

FIRST_KEYS = {
    "name", "description", "decks", "removed_ranks", "penetration", "dealer_hits_soft_17",
    "dealer_peeks", "dealer_22_pushes", "blackjack_pays", "player_21_wins", "charlie_cards",
    "double_on", "max_raise", "double_after_split", "double_after_hit", "double_rescue",
    "max_hands", "resplit_aces", "hit_split_aces", "surrender", "redraw_on", "insurance", "bonus",
    "side_bets",
}  # fmt: skip
"""Those of 1.0.0, whose clients refuse rules with any other. Never add to it."""

DoubleOn = Literal["any", "9-11", "9-11+soft", "10-11", "none"]
HardTotals = Annotated[tuple[Annotated[int, Meta(ge=4, le=20)], ...], Meta(max_length=17)]
Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


class Bonus(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """What an unraised win pays for holding many `cards`, or exactly the three `ranks`."""

    cards: Annotated[int, Meta(ge=2, le=21)] | None = None
    total: Annotated[int, Meta(ge=4, le=21)] | None = None
    ranks: Literal["678", "777"] | None = None
    suits: Literal["any", "same", "spades"] = "any"
    pays: Fraction

    def __post_init__(self) -> None:
        conform(self)
        if (self.cards is None) == (self.ranks is None):
            raise bad_setting("", "a bonus takes either cards or ranks, and not both.")
        if self.ranks and self.total is not None:
            raise bad_setting("total", "it goes with cards, not with ranks.")
        if self.cards and self.suits != "any":
            raise bad_setting("suits", "it goes with ranks, not with cards.")
        if self.pays < 1:
            raise bad_setting("pays", f"a bonus is at least 1:1, not {format_ratio(self.pays)}.")


class Rules(Struct, frozen=True, kw_only=True):
    """A variant. The fields are the keys of a rule file, which docs/variants.md explains."""

    name: Annotated[str, Meta(min_length=1, max_length=60)] = "custom"
    description: Annotated[str, Meta(max_length=500)] = ""
    decks: Annotated[int, Meta(ge=1, le=8)] | Literal["infinite"] = 6
    removed_ranks: Annotated[tuple[Rank, ...], Meta(max_length=4)] = ()
    penetration: Annotated[float, Meta(ge=0, le=0.9)] = 0.75
    dealer_hits_soft_17: bool = False
    dealer_peeks: bool = True
    peek_under_tens: bool = True
    late_blackjack_takes: Literal["all", "original"] = "all"
    dealer_exposed: bool = False
    dealer_22_pushes: bool = False
    dealer_wins_ties: bool = False
    blackjack_pays: Fraction = Fraction(3, 2)
    blackjack_always_wins: bool = False
    player_21_wins: bool = False
    charlie_cards: Literal[0, 5, 6, 7, 8] = 0
    double_on: DoubleOn = "any"
    max_raise: Literal[2, 3, 4] = 2
    double_after_split: bool = True
    double_after_hit: bool = False
    double_rescue: bool = False
    redoubles: Annotated[int, Meta(ge=0, le=2)] = 0
    free_double_on: HardTotals = ()
    max_hands: Annotated[int, Meta(ge=1, le=4)] = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    free_splits: bool = False
    surrender: bool = False
    surrender_against_ace: bool = True
    redraw_on: HardTotals = ()
    switch: bool = False
    insurance: bool = True
    bonus: Annotated[tuple[Bonus, ...], Meta(max_length=32)] = ()
    side_bets: Mapping[str, Mapping[str, Fraction]] = {}

    def __post_init__(self) -> None:
        conform(self)
        if len(set(self.removed_ranks)) < len(self.removed_ranks):
            raise bad_setting("removed_ranks", "a rank is listed twice.")
        # One order for each list, so that equal rules have equal bytes.
        force_setattr(self, "removed_ranks", tuple(sorted(self.removed_ranks, key=RANKS.index)))
        force_setattr(self, "redraw_on", tuple(sorted(set(self.redraw_on))))
        force_setattr(self, "free_double_on", tuple(sorted(set(self.free_double_on))))
        force_setattr(self, "side_bets", _checked_pay_tables(self.side_bets))
        _check_combinations(self)

    def __hash__(self) -> int:
        return hash((self.name, self.decks, self.removed_ranks, self.max_hands, self.max_raise))

    @classmethod
    def load(cls, variant: str | os.PathLike[str] = "classic", /, **overrides: Any) -> "Rules":
        """A built-in variant by name, or a rule file by path, with any keys replaced."""
        path = variant_file(variant)
        try:
            ours = path.parent == _VARIANTS
            values = msgspec.toml.decode(path.read_bytes()) if ours else read_toml(path)
            if "name" not in map(plain_key, values):
                values["name"] = path.stem[:60]
            rules = build(cls, values)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{path}: {refusal}") from None
        return rules.replace(**overrides) if overrides else rules

    def replace(self, /, **overrides: Any) -> "Rules":
        """A dotted key, such as `side_bets.royal_match.royal`, reaches into a pay table."""
        values = self.to_mapping()
        for key, value in overrides.items():
            *parents, last = map(plain_key, key.split("."))
            table: Any = values
            for parent in parents:
                table = table.setdefault(parent, {})
                if not isinstance(table, dict):
                    raise bad_setting(parent, "it has no keys of its own.")
                table = cast(Any, table)
            table[last] = value
        rules = build(Rules, values)
        changed = {key for key in values if getattr(rules, key) != getattr(self, key)} - {"name"}
        if changed and "description" not in changed:
            # The old one may no longer be true.
            keys = ", ".join(sorted(changed))
            return msgspec.structs.replace(rules, description=f"As {self.name}, but for {keys}.")
        return rules

    def to_mapping(self) -> dict[str, Any]:
        """Every key, with values as a rule file has them."""
        return json.loads(_encode(self))

    def to_json(self) -> str:
        """The text that is sent, stored and hashed. A later key at its default is left out."""
        keys, usual = asdict(self).items(), _usual()
        return _encode({k: v for k, v in keys if k in FIRST_KEYS or v != usual[k]}).decode()

    @staticmethod
    @lru_cache(maxsize=64)
    def from_json(text: str) -> "Rules":
        return build(Rules, msgspec.json.decode(text))

    @property
    def deck(self) -> tuple[Card, ...]:
        """One deck in its order before any shuffle: ace to king of S, then H, D and C."""
        return _deck(self.removed_ranks)

    @property
    def shoe_size(self) -> int | None:
        """None for an infinite deck."""
        if self.decks == "infinite":
            return None
        return self.decks * len(SUITS) * (len(RANKS) - len(self.removed_ranks))

    @property
    def hands_dealt(self) -> int:
        """To each seat, with its bet on every one."""
        return 2 if self.switch else 1

    @property
    def max_seats(self) -> int:
        hands = min(MAX_SEATS, self.shoe_size // 7) if self.shoe_size else MAX_SEATS
        return hands // self.hands_dealt


Variant = str | os.PathLike[str] | Rules

_encode = msgspec.json.Encoder(enc_hook=format_ratio).encode
_usual = cache(lambda: asdict(Rules()))


@lru_cache(maxsize=64)
def _deck(removed: tuple[str, ...]) -> tuple[Card, ...]:
    return tuple(Card(rank + suit) for suit in SUITS for rank in RANKS if rank not in removed)


def _check_combinations(rules: Rules) -> None:
    high_raise = {"max_raise above 2": rules.max_raise > 2}
    not_free = high_raise | {"double_rescue": rules.double_rescue, "redoubles": rules.redoubles}
    no_hole_card = {"dealer_peeks = false": not rules.dealer_peeks}
    not_switched = ("dealer_exposed", "free_double_on", "free_splits", "surrender", "redraw_on")
    ruled_out: dict[str, Mapping[str, object]] = {
        "switch": {
            **no_hole_card,
            "peek_under_tens = false": not rules.peek_under_tens,
            **{key: getattr(rules, key) for key in (*not_switched, "side_bets")},
            "a bonus with ranks": any(bonus.ranks for bonus in rules.bonus),
        },
        "dealer_exposed": no_hole_card | {"insurance": rules.insurance},
        "free_double_on": not_free,
        "free_splits": not_free,
        "redoubles": high_raise,
    }
    causes = [
        f"{key} cannot be combined with {' or '.join(clashing)}."
        for key, others in ruled_out.items()
        if getattr(rules, key) and (clashing := [other for other in others if others[other]])
    ]
    if causes:
        raise bad_setting("", f"{' '.join(causes)} Change one side or the other.")


def _checked_pay_tables(
    tables: Mapping[str, Mapping[str, Fraction]],
) -> dict[str, dict[str, Fraction]]:
    for name, pays in tables.items():
        if name not in SIDE_BETS:
            raise unknown_key(name, SIDE_BETS, "side_bets")
        if not pays:
            raise bad_setting(f"side_bets.{name}", "its pay table has no line.")
        for line in pays:
            if line not in SIDE_BETS[name].lines:
                raise unknown_key(line, SIDE_BETS[name].lines, f"side_bets.{name}")
    return {
        name: {line: tables[name][line] for line in bet.lines if line in tables[name]}
        for name, bet in SIDE_BETS.items()
        if name in tables
    }


def built_in_variants() -> list[str]:
    """In the order that players see them, which is that of their files' numbers."""
    return list(_built_in_files())


def read_variant(variant: Variant) -> Rules:
    """As a caller in Python may give it."""
    if isinstance(variant, Rules):
        return variant
    if not isinstance(variant, str | os.PathLike):  # pyright: ignore[reportUnnecessaryIsInstance]
        cause = f"A variant is a name, a rule file's path or Rules, not {quote(variant)}"
        raise Refusal("unknown_variant", f'{cause}. Try variant="classic".')
    return Rules.load(variant)


def variant_file(variant: str | os.PathLike[str]) -> Path:
    files = _built_in_files()
    if isinstance(variant, str):
        name = plain_key(variant).replace("_", "-")
        if name in files:
            return files[name]
        if not (set(variant) & set("./\\") or Path(variant[:100]).is_file()):
            hint = suggest(name, files)
            raise Refusal("unknown_variant", f"There is no variant {quote(variant)}. {hint}")
    return Path(variant).expanduser()


def _built_in_files() -> dict[str, Path]:
    return {path.stem.partition("-")[2]: path for path in sorted(_VARIANTS.glob("*.toml"))}
