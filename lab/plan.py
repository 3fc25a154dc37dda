"""What a run is to play, whether on the engine or in the simulator."""

import math
import secrets
from typing import Any

from msgspec import Struct

from ..bots.bot import Bot
from ..bots.built_in import BUILT_IN
from ..bots.seat import BotSeat, bets_aside
from ..bots.specs import Spec, bot_class, label
from ..engine import CHIP, Amount, Model, Rules
from ..engine.play.shoe import cut_place
from ..engine.play.table import Table
from ..refusal import Refusal
from ..strategy.charts.chart import Chart
from ..strategy.files import (
    BUILT_IN_STRATEGIES,
    USUAL,
    built_in_strategy,
    load_strategy,
    names_a_strategy_file,
)
from ..strategy.strategy import Strategy

MIN_BET: Amount = CHIP
DEFAULT_MAX_BET: Amount = 500 * CHIP

_CARDS_IN_A_HAND = 2.7


class Traits(Struct, frozen=True):
    counts: bool
    """A bot that defines `see_card` is scored as a counter. Others watch only for their results."""
    bets_aside: bool


class Plan(Struct, frozen=True):
    rules: Rules
    bots: tuple[str, ...]
    rounds: int
    """At each table."""
    seed: str
    model: Model = "exact"
    max_bet: Amount = DEFAULT_MAX_BET
    against: str | None = None
    """A rival, who plays the same shoes in the first bot's place, at a copy of the table."""
    tables: int = 1
    changed: dict[str, Any] = {}
    """The keys in which the rules differ from the variant that they are named after."""
    strategies: dict[str, Strategy] = {}
    """By spec. Their files are read once, here, so that a plan can be played on any machine."""
    objects: dict[str, type[Bot] | Bot] = {}
    """The caller's own, by the names that `bots` has for them. They play in its process."""

    def __post_init__(self) -> None:
        if not self.bots:
            raise Refusal("bad_bots", "A run needs at least one bot. Try --bots basic.")
        self.new_table()
        for spec in self.scored:
            if spec in BUILT_IN_STRATEGIES or names_a_strategy_file(spec):
                strategy = self.strategies.get(spec) or load_strategy(spec)
                self.strategies[spec] = strategy
                if isinstance(strategy.chart, Chart):
                    strategy.chart.check(self.rules)

    @property
    def scored(self) -> tuple[str, ...]:
        """The bots of the seats, and then any rival."""
        return (*self.bots, self.against) if self.against else self.bots

    @property
    def rival_bots(self) -> tuple[str, ...]:
        """Who sits at the rival's table, if there is one."""
        return (self.against, *self.bots[1:]) if self.against else ()

    @property
    def spots(self) -> int:
        """The hands dealt in a round, at all of a table's seats."""
        return len(self.bots) * self.rules.hands_dealt

    @property
    def loads_files(self) -> bool:
        return any(map(self.runs_code, self.scored))

    def runs_code(self, spec: str) -> bool:
        return spec not in BUILT_IN and spec not in self.strategies and spec not in self.objects

    def player(self, spec: str) -> str | Strategy:
        return self.strategies.get(spec, spec)

    def source(self, spec: str) -> Spec:
        return self.objects.get(spec, self.player(spec))

    def counter(self, spec: str) -> Strategy:
        """Whose count a bot's rounds are sorted by, if it counts."""
        return self.strategies.get(spec) or built_in_strategy(USUAL)

    @property
    def solves_exactly(self) -> bool:
        return self.model == "exact" or "perfect" in self.scored

    def new_table(self) -> Table:
        return Table(self.rules, len(self.bots), MIN_BET, self.max_bet)

    def seat(
        self, spec: str, number: int, seed: str | None = None, bot: Bot | None = None
    ) -> BotSeat:
        """With a new bot, unless it is given one."""
        player, name = self.source(spec) if bot is None else bot, f"{label(spec)}#{number}"
        return BotSeat(player, self.rules, self.model, number, MIN_BET, self.max_bet, seed, name)

    def traits(self, spec: str) -> Traits:
        """It runs a bot's file, so ask only in the process where the bot plays."""
        kind, countable = bot_class(self.source(spec)), self.counter(spec).counting(self.rules)
        return Traits(bool(countable) and kind.see_card is not Bot.see_card, bets_aside(kind))

    def shoes_for(self, rounds: float) -> int:
        """About how many shoes last so long. Nothing that is dealt can change the answer."""
        cards_in_a_round = _CARDS_IN_A_HAND * (self.spots + 1)
        return math.ceil(rounds / math.ceil(cut_place(self.rules) / cards_in_a_round))


def read_seed(seed: str | None) -> str:
    seed = str(secrets.randbelow(10**9)) if seed is None else seed.strip()
    if not (seed.isprintable() and 0 < len(seed) <= 100):
        raise Refusal("bad_seed", "A seed is a number, or text of up to 100 characters.")
    return seed
