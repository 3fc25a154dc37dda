"""The class that a bot's author extends. It is public, so nothing here is ever renamed."""

from collections.abc import Mapping
from random import Random

from ..engine import Action, Card, Event, Rules, Turn
from ..solver.solver import Solver
from .tournament import TournamentView


class Bot:
    """Bets the minimum and plays the solver's strategy. Override what should differ.

    The attributes are set before `__init__` runs, or on an object of your own making as it is
    seated. Amounts are chips.
    """

    rules: Rules
    seat: int
    min_bet: int
    max_bet: int
    balance: float
    """As it stood when the bot was last asked for a bet."""
    solver: Solver
    rng: Random
    """Seeded in a headless run, so that the run can be repeated."""
    tournament: TournamentView | None = None
    """In a tournament, how its table stands when the bot is asked to `bet` or to `act`."""

    def bet(self) -> int:
        """The next round's bet: whole chips, within the limits and the balance.

        It goes on each of the `rules.hands_dealt`, and the balance must cover them all. A bet of 0
        sits the round out, and the bot still sees the cards.
        """
        return self.min_bet

    def side_bets(self) -> Mapping[str, int]:
        """Whole chips by name, from `rules.side_bets`. Asked after `bet`, but in no tournament."""
        return {}

    def act(self, turn: Turn) -> Action | str:
        """One of `turn.actions`, or its word. Insurance and a switch are turns too."""
        return self.solver.best(turn)

    def see_card(self, card: Card) -> None:
        """Any card turned face up at the table, the bot's own too."""

    def see_shuffle(self) -> None:
        """Every card seen so far is back in the shoe."""

    def see_event(self, event: Event) -> None:
        """All that a person in the seat is sent. Its amounts are hundredths of a chip."""

    def see_end(self) -> None:
        """Its run is over: the time to save. A bot that defines this is made once for a run."""
