"""Play-money blackjack tables for people and bots, with an exact solver.

The names exported here are the public API. Every other module is internal.
"""

from typing import TYPE_CHECKING

from . import events
from .bots.bot import Bot
from .bots.tournament import TournamentView
from .engine.cards import Card
from .engine.events import Turn
from .engine.rules import Rules
from .engine.rules.actions import Action
from .refusal import Refusal
from .solver.advice import Advice
from .solver.solver import Solver

__all__ = [
    "Action", "Advice", "Bot", "Card", "Refusal", "Rules", "Solver", "TournamentView", "Turn",
    "events", "play_bots",
]  # fmt: skip

if TYPE_CHECKING:
    from .lab.headless.objects import play_bots
else:

    def __getattr__(name):
        """Scoring needs numpy, which would double the time that every import of a bot takes."""
        if name != "play_bots":
            raise AttributeError(f"module 'upcard' has no attribute {name!r}")
        from .lab.headless.objects import play_bots

        return play_bots

    def __dir__():
        return [*globals(), "play_bots"]
