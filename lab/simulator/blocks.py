"""Seeded blocks of whole shoes. Each depends on its number alone, so any machine may play it."""

import hashlib

from ...refusal import Refusal, quote
from ...strategy.files import BUILT_IN_STRATEGIES
from ..plan import Plan
from ..tally import Tally, shoes_in_a_stretch
from .game import Game

SIMULATED = ("basic", "infinite", "mimic", *BUILT_IN_STRATEGIES)
"""The built-in bots whose strategy is a table."""

_HANDS_IN_A_BLOCK = 400_000


def check_simulated(plan: Plan) -> None:
    for spec in plan.scored:
        if spec not in SIMULATED and spec not in plan.strategies:
            raise Refusal(
                "not_simulated",
                f"simulate plays only the bots whose strategy is a table: {', '.join(SIMULATED)}, "
                f"and any chart or strategy file. For {quote(spec)}, use upcard headless.",
            )


def rounds_in_a_block(plan: Plan) -> int:
    """On average."""
    return _HANDS_IN_A_BLOCK // len(plan.bots)


class Blocks:
    def __init__(self, plan: Plan) -> None:
        stretch = shoes_in_a_stretch(plan)
        self._shoes = plan.shoes_for(rounds_in_a_block(plan)) // stretch * stretch
        self._plan = plan
        self._game = Game(plan, plan.bots)
        self._game.compile()
        self._rival = Game(plan, plan.rival_bots) if plan.against else None

    def play(self, numbers: range, most: int) -> list[Tally]:
        """Each stops short if it comes to `most` rounds."""
        return [self._play(number, most) for number in numbers]

    def _play(self, number: int, most: int) -> Tally:
        seed = int.from_bytes(hashlib.sha256(f"{number}/{self._plan.seed}".encode()).digest()[:8])
        played = self._game.play(seed, self._shoes, most)
        if not self._rival:
            return Tally.of(self._plan, played)
        last_shoe = int(played.lengths[-1]) if len(played.places) == most else None
        rival = self._rival.play(seed, len(played.lengths), 2**62, last_shoe)
        return Tally.of(self._plan, played, rival)
