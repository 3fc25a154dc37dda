"""The game itself, with no socket, clock, database or global randomness.

The words that every floor above uses are named here.
"""

from .cards import Card
from .chips import CHIP, Amount, format_chips
from .events import Event, RoundEvent, Turn
from .model import Model
from .rules import Rules
from .rules.actions import Action
from .rules.holding import Holding

__all__ = [
    "CHIP", "Action", "Amount", "Card", "Event", "Holding", "Model", "RoundEvent", "Rules", "Turn",
    "format_chips",
]  # fmt: skip
