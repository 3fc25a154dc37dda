"""A headless run from Python, in the caller's own process."""

import random
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, cast

from ...bots.bot import Bot
from ...bots.built_in import BUILT_IN
from ...bots.faults import BotFault
from ...bots.specs import bot_class, check_spec, parse_bots
from ...engine import CHIP, Model
from ...engine.rules.rules import Variant, read_variant
from ...refusal import Refusal, quote
from ...solver.solver import solver_for
from ..outlook import Purse
from ..plan import DEFAULT_MAX_BET, Plan, read_seed
from ..score import Score, score
from ..tally import Tally
from .run import play_headless

_PURSE = Purse(bankroll=1000)


def play_bots(
    bots: Iterable[Bot | type[Bot] | str] | Bot | type[Bot] | str,
    rounds: int = 10_000,
    *,
    variant: Variant = "classic",
    seed: int | str | None = None,
    model: Model = "exact",
    max_bet: int = DEFAULT_MAX_BET // CHIP,
) -> Score:
    """Plays them at one table, in this process, and scores them as `upcard headless` does.

    A bot is an object, a class, or what `--bots` would call it. Nothing is stored, no bot is
    timed, and what one raises comes out of here as it is.
    """
    rounds, max_bet = _whole("rounds", rounds), _whole("max_bet", max_bet)
    rules = solver_for(read_variant(variant), model).rules
    specs, objects = _named(
        [bots] if isinstance(bots, str) or not isinstance(bots, Iterable) else bots
    )
    text = read_seed(None if seed is None else str(seed))
    plan = Plan(rules, specs, rounds, text, model, max_bet * CHIP, objects=objects)
    if raised := _play(tally := Tally(plan)):
        raise raised
    return score(tally, _PURSE)


def _play(tally: Tally) -> BaseException | None:
    """Returns what a bot raised, so that a debugger stops in the bot's own frame."""
    callers = random.getstate()
    try:
        for _ in play_headless(tally, in_process=True):
            pass
    except BotFault as fault:
        if not fault.__cause__:
            raise
        told = str(BotFault(*fault.args[:3]))
        fault.__cause__.add_note(f"{told}\nSeed: {tally.plan.seed}.")
        return fault.__cause__
    finally:
        if tally.plan.loads_files:  # Its blocks have seeded the module.
            random.setstate(callers)
    return None


def _whole(name: str, number: Any) -> int:
    """1e6 will do."""
    with suppress(TypeError):
        if number >= 1 and number % 1 == 0:
            return int(number)
    raise Refusal("bad_number", f"{name} is a whole number from 1, not {quote(number)}.")


def _named(bots: Iterable[object]) -> tuple[tuple[str, ...], dict[str, type[Bot] | Bot]]:
    specs: list[str] = []
    objects: dict[str, type[Bot] | Bot] = {}
    for bot in bots:
        if isinstance(bot, str | Path):
            for spec in parse_bots(str(bot)):
                check_spec(spec)
                specs.append(spec)
            continue
        if not (isinstance(bot, Bot) or (isinstance(bot, type) and issubclass(bot, Bot))):
            cause = f"{quote(cast(object, bot))} is not a bot"
            raise Refusal("bad_bots", f"{cause}. Its class must extend upcard.Bot.")
        if isinstance(bot, Bot) and any(bot is other for other in objects.values()):
            raise Refusal("bad_bots", "One object cannot have two seats. Make one for each.")
        plain = bot_class(bot).__name__
        names = (f"{plain}-{number}" if number > 1 else plain for number in count(1))
        specs.append(next(name for name in names if name not in objects and name not in BUILT_IN))
        objects[specs[-1]] = bot
    return tuple(specs), objects
