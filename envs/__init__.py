"""Gymnasium and PettingZoo environments on the real engine, and the price of what they teach.

The names exported here are public. They need the extra `upcard[envs]`.
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    from .extra import needs_extra

    raise needs_extra(error) from None

from .asking import ACTIONS
from .policies import Price, price, save_chart
from .tables import table_env

__all__ = ["ACTIONS", "Price", "price", "save_chart", "table_env"]

gymnasium.register("upcard/Blackjack-v0", f"{__name__}.one_seat:BlackjackEnv")  # pyright: ignore[reportUnknownMemberType]
