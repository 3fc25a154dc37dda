"""The host's settings. `example.toml` explains each one."""

import ipaddress
import re
from pathlib import Path
from typing import Annotated, Any, cast

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from ..bots.arguments import without_arguments
from ..bots.specs import check_spec, parse_bots
from ..engine import CHIP, Model, Rules
from ..engine.play.table import Table
from ..engine.play.tournament import MAX_ENTRANTS, Format
from ..engine.rules import built_in_variants
from ..files.names import clean_name, name_key
from ..files.settings import bad_setting, build, conform, plain_key
from ..files.toml import read_toml
from ..protocol import DEFAULT_PORT, MAX_NAME
from ..refusal import Refusal, quote

MAX_TABLE_NAME = 40
MAX_TOURNAMENT_NAME = 30

EXAMPLE = Path(__file__).with_name("example.toml")

Count = Annotated[int, Meta(ge=1, le=1_000_000)]
Seconds = Annotated[float, Meta(ge=1, le=86_400)]
JoinCode = Annotated[str, Meta(min_length=4, max_length=64)]


class TableConfig(Struct, frozen=True, kw_only=True):
    name: str = ""
    """The variant's, unless given."""
    variant: str = "classic"
    rules: Any = None
    """Given as keys that change the variant, or as whole `Rules`. It ends up as the latter."""
    seats: Annotated[int, Meta(ge=1, le=7)] | None = None
    min_bet: Count = 1
    max_bet: Count = 500
    bots: tuple[str, ...] = ()
    model: Model = "exact"
    always_on: bool = False
    code: JoinCode | None = None

    def __post_init__(self) -> None:
        conform(self)
        rules = self.rules
        if not isinstance(rules, Rules | dict | None):
            raise bad_setting("rules", "it takes a table of keys, such as { decks = 2 }.")
        if not isinstance(rules, Rules):
            rules = Rules.load(self.variant, **cast(dict[str, Any], rules or {}))
        plain = "".join(char if char.isalnum() else "-" for char in rules.name).strip("-")
        name = clean_name(self.name or plain[:MAX_TABLE_NAME] or "table", MAX_TABLE_NAME)
        if rules.name in built_in_variants() and rules != Rules.load(rules.name):
            # Or the lobby, its chart and the fairness page would pass it off as the built-in.
            rules = rules.replace(name=f"{name}-custom" if name in built_in_variants() else name)
        force_setattr(self, "name", name)
        force_setattr(self, "variant", rules.name)
        force_setattr(self, "rules", rules)
        force_setattr(self, "seats", seats := self.new_table().seats)
        if len(self.bots) > seats:
            raise Refusal("bad_bots", f"{len(self.bots)} bots do not fit in {seats} seats.")

    def new_table(self, last_round: int = 0) -> Table:
        return Table(self.rules, self.seats, self.min_bet * CHIP, self.max_bet * CHIP, last_round)


class TournamentConfig(Struct, frozen=True, kw_only=True):
    name: str
    variant: str = "classic"
    rules: Any = None
    stack: Count = 1000
    min_bet: Count = 10
    max_bet: Count = 500
    rounds: Count = 10
    advance: Count | None = None
    seats: Annotated[int, Meta(ge=2, le=7)] | None = None
    bots: tuple[str, ...] = ()
    hints: bool = False
    players: Annotated[int, Meta(ge=1, le=MAX_ENTRANTS)] | None = None
    code: JoinCode | None = None

    def __post_init__(self) -> None:
        conform(self)
        force_setattr(self, "name", clean_name(self.name, MAX_TOURNAMENT_NAME))
        table = self.table()
        for key in ("variant", "rules", "seats"):
            force_setattr(self, key, getattr(table, key))
        force_setattr(self, "advance", self.advance or min(2, (self.seats or 0) - 1))
        self.format.check(self.rules)
        if self.players == 1 and not self.bots:
            raise bad_setting("players", "one player needs bots to play against.")

    def table(self) -> TableConfig:
        """Of each of its tables."""
        keys = "name", "variant", "rules", "seats", "min_bet", "max_bet", "bots"
        return TableConfig(**{key: getattr(self, key) for key in keys})

    @property
    def format(self) -> Format:
        chips = {key: getattr(self, key) * CHIP for key in ("stack", "min_bet", "max_bet")}
        return Format(**chips, rounds=self.rounds, advance=self.advance or 0, seats=self.seats or 0)


class Timers(Struct, frozen=True, kw_only=True):
    bet: Seconds = 20
    insurance: Seconds = 15
    turn: Seconds = 30
    bot: Seconds = 5
    reconnect: Seconds = 60
    step_away: Seconds = 600
    stage: Seconds = 15
    sign_in: Seconds = 10
    empty_table: Seconds = 600


class Limits(Struct, frozen=True, kw_only=True):
    connections_per_address: Count = 256
    new_accounts_per_hour: Count = 100
    requests_per_second: Count = 30
    tables_per_player: Count = 4
    seats_per_player: Annotated[int, Meta(ge=1, le=7)] = 3
    tables: Count = 5000


class Config(Struct, frozen=True, kw_only=True):
    host: Annotated[str, Meta(min_length=1, max_length=255)] = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT
    pace: Annotated[float, Meta(ge=0, le=60)] = 0.8
    public_url: str = ""
    origins: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    tls_certificate: str = ""
    tls_key: str = ""
    database: str = ""
    metrics_from: tuple[str, ...] = ("0.0.0.0/0", "::/0")
    hosts: tuple[str, ...] = ()
    guest_tables: bool = True
    registration_open: bool = True
    registration_code: Annotated[str, Meta(max_length=64)] = ""
    timers: Timers = Timers()
    limits: Limits = Limits()
    tables: tuple[TableConfig, ...] = ()
    """None given means one for each built-in variant."""
    tournaments: tuple[TournamentConfig, ...] = ()

    def __post_init__(self) -> None:
        conform(self)
        for key, urls in (("public_url", [self.public_url]), ("origins", self.origins)):
            for url in filter(None, urls):
                # It goes into HTTP headers, and is compared with those of browsers.
                if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~%-]*)?", url, re.A | re.I):
                    form = "a plain ASCII address that starts with http:// or https://"
                    raise bad_setting(key, f"{quote(url)} will not do. It takes {form}.")
        _check_networks("trusted_proxies", self.trusted_proxies)
        _check_networks("metrics_from", self.metrics_from)
        if self.registration_code and not self.registration_open:
            raise bad_setting("registration_code", "it does nothing while registration is closed.")
        if 0 < len(self.registration_code) < 4 or self.registration_code.isspace():
            raise bad_setting("registration_code", "it takes at least 4 characters.")
        if self.tls_key and not self.tls_certificate:
            raise bad_setting("tls_key", "it needs tls_certificate too.")
        try:
            force_setattr(self, "hosts", tuple(clean_name(name, MAX_NAME) for name in self.hosts))
        except Refusal as refusal:
            raise bad_setting("hosts", refusal.message) from None
        self._check_places()

    def _check_places(self) -> None:
        for key, places in (("tables", self.tables), ("tournaments", self.tournaments)):
            names: dict[str, object] = {}
            for place in places:
                if names.setdefault(name_key(place.name), place) is not place:
                    raise bad_setting(key, f"two are named {place.name}. Give each a name.")
        for tournament in self.tournaments:
            if not (self.hosts or tournament.players):
                cause = f"no one could start {tournament.name}. Name hosts, or set its players."
                raise bad_setting("tournaments", cause)

    @property
    def bots(self) -> set[str]:
        return {bot for place in (*self.tables, *self.tournaments) for bot in place.bots}

    @property
    def public_path(self) -> str:
        """Where a proxy has mounted the server, with no slash at the end."""
        return "".join(f"/{part}" for part in self.public_url.split("/")[3:] if part)

    @property
    def public_base(self) -> str:
        """`public_url` as a browser would write it, with no slash at the end."""
        return origin_of(self.public_url) + self.public_path


def _check_networks(key: str, networks: tuple[str, ...]) -> None:
    for network in networks:
        try:
            ipaddress.ip_network(network, strict=False)
        except ValueError:
            raise bad_setting(key, f"{quote(network)} is not an IP address or network.") from None


def origin_of(url: str) -> str:
    """In lower case, with no path and no default port."""
    origin = "/".join(url.lower().split("/")[:3])
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


DEFAULT_BOTS = ("basic", "basic")


def default_tables(
    bots: tuple[str, ...] = DEFAULT_BOTS, model: Model = "exact"
) -> tuple[TableConfig, ...]:
    return tuple(TableConfig(variant=name, bots=bots, model=model) for name in built_in_variants())


def load_config(path: Path) -> Config:
    """Paths in the file are relative to its folder."""
    try:
        values = read_toml(path)
        for key, value in values.items():
            if plain_key(key) in ("tls_certificate", "tls_key", "database") and value:
                values[key] = _beside(path, str(value))
            elif plain_key(key) in ("tables", "tournaments"):
                tables: list[Any] = value if isinstance(value, list) else [value]  # pyright: ignore[reportUnknownVariableType]
                for number, table in enumerate(tables, 1):
                    _resolve_table(path, table, f"{plain_key(key)}[{number}]")
        return build(Config, values)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{path}: {refusal}") from None


def _resolve_table(path: Path, table: Any, where: str) -> None:
    if not isinstance(table, dict):
        return
    values = cast(dict[str, Any], table)
    for key, value in values.items():
        if plain_key(key) == "variant" and set(str(value)) & set("./\\"):
            values[key] = _beside(path, str(value))
        elif plain_key(key) == "bots":
            listed = cast(list[Any], value) if isinstance(value, list) else str(value).split(",")
            try:
                specs = parse_bots(",".join(map(str, listed)) or "0")
                values[key] = tuple(_beside(path, s) if set(s) & set(".:") else s for s in specs)
                for spec in values[key]:
                    check_spec(spec)
            except Refusal as refusal:
                raise bad_setting(f"{where}.bots", refusal.message) from None


def _beside(config: Path, path: str) -> str:
    file = without_arguments(path)
    return str(config.resolve().parent / Path(file).expanduser()) + path.removeprefix(file)
