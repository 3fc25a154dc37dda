"""A game whose episode is a tournament at one table."""

from numpy.random import Generator

from ..engine import CHIP, Rules
from ..engine.play.heat import Heat
from ..engine.play.tournament import Format
from .asking import Ask
from .game import Game


class Contest(Game):
    """The winner's reward is 1, and every other's 0."""

    def __init__(
        self, rules: Rules, names: tuple[str, ...], bets: tuple[int, ...], rounds: int, stack: int
    ) -> None:
        super().__init__(rules, names, bets)
        self._format = Format(
            stack=stack * CHIP,
            min_bet=self.table.min_bet,
            max_bet=self.table.max_bet,
            rounds=rounds,
            advance=1,
            seats=len(names),
        )
        self._format.check(rules)
        self._heat = self._new_heat()

    @property
    def rounds_left(self) -> int:
        call = self._heat.call()
        return call.rounds_left if call else 0

    def stack_of(self, seat: int) -> float:
        player = self.table.players[seat]
        return (player.balance + player.staked) / CHIP

    def begin(self, rng: Generator, *, new_shoe: bool) -> None:
        self._heat = self._new_heat()
        super().begin(rng, new_shoe=new_shoe)

    def _new_heat(self) -> Heat:
        terms = self._format
        return Heat(self.names, terms.stack, self.table.least, terms.rounds, terms.advance)

    def _open_round(self) -> None:
        self._heat.open_betting(self.table)
        self.order = self.table.order or ()
        super()._open_round()

    def _settle(self) -> Ask | None:
        heat = self._heat
        heat.settle(self.events)
        still_in = heat.contenders()
        for seat, name in enumerate(self.names, 1):
            if heat.over or name not in still_in:
                self.rewards[seat] = float(name in still_in)
        if heat.over:
            return None
        self._open_round()
        return self._play_on()
