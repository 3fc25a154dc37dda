"""What goes beside an observation: the legal actions, hints, and the round in words."""

from math import inf
from typing import Any

import numpy as np
from msgspec.structs import replace

from ..engine import Action, Holding
from ..engine.events import Peeked
from ..engine.rules.payouts import payout
from ..refusal import Refusal, quote
from ..reports.narration import Narrator
from ..solver.solver import solver_for
from ..strategy.switching import lone_hand
from .asking import BET, NUMBERS, Ask, mask_of
from .game import Game

RENDER_MODES = ["ansi"]

_NATURAL = Holding().plus(1).plus(10)


def info_of(game: Game, ask: Ask, *, hints: bool, illegal: bool) -> dict[str, Any]:
    """It has the same keys at every step, so that vector environments can stack it."""
    info: dict[str, Any] = {"action_mask": mask_of(ask.legal, game.actions), "illegal": illegal}
    if hints:
        ranked = _ranked(game, ask) if ask is game.ask else dict.fromkeys(ask.legal, 0.0)
        evs = [-inf] * game.actions
        for number, ev in ranked.items():
            evs[number] = ev
        info["best"], info["evs"] = next(iter(ranked), 0), np.array(evs, np.float64)
    return info


def _ranked(game: Game, ask: Ask) -> dict[int, float]:
    """EVs off a fresh shoe, with the best first."""
    solver = solver_for(game.rules)
    if ask.turn:
        return {NUMBERS[action]: ev for action, ev in solver.price(ask.turn).evs.items()}
    if ask.question == BET:
        for_a_chip = solver.expected_return() * game.rules.hands_dealt
        evs = zip(ask.legal, (for_a_chip * chips for chips in game.choices(ask.seat)), strict=True)
        return dict(sorted(evs, key=lambda each: -each[1]))
    return {NUMBERS[Action.STAND]: _worth_as_dealt(game, ask.seat)}


def _worth_as_dealt(game: Game, seat: int) -> float:
    """Of a seat that has had nothing to decide, by what it has been shown."""
    rules, hands = game.rules, game.seats[seat].hands
    if not game.round or game.round.over:
        return 0.0  # The cards ran out, and the round is void.
    if game.dealer.holding.natural or Peeked(natural=True) in game.events:
        return sum(payout(rules, hand.holding, _NATURAL)[1] for hand in hands) / 100
    (hand,), (up, *exposed) = hands, game.dealer.cards
    turn = replace(
        lone_hand(rules, hand.cards, up, switched=False), exposed=next(iter(exposed), None)
    )
    return solver_for(rules).price(turn).evs[Action.STAND]


def read_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        fix = 'Give render_mode="ansi", and print what render() returns.'
        raise Refusal("bad_options", f"There is no render mode {quote(mode)}. {fix}")
    return mode


def told(game: Game) -> str:
    """The round so far."""
    narrator = Narrator()
    return "\n".join(line.plain for event in game.events for line in narrator.tell(event))
