"""A game whose episode is a tournament at one table."""

from copy import copy
from typing import Any

from numpy.random import Generator

from ..engine import CHIP, Action, Rules, Turn
from ..engine.play.heat import Heat
from ..engine.play.round import Round
from ..engine.play.shoe import Shoe
from ..engine.play.table import Player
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
            min_bet=bets[0] * CHIP,
            max_bet=bets[-1] * CHIP,
            rounds=rounds,
            advance=1,
            seats=len(names),
        )
        self._format.check(rules)
        self._sit()

    def begin(self, rng: Generator, *, new_shoe: bool) -> None:
        self._sit()
        super().begin(rng, new_shoe=new_shoe)

    @property
    def rounds_left(self) -> int:
        call = self._heat.call()
        return call.rounds_left if call else 0

    def stack_of(self, seat: int) -> float:
        player = self._table.players[seat]
        return (player.balance + player.staked) / CHIP

    def choices(self, seat: int) -> tuple[int, ...]:
        """The first bet that takes the whole stack, or more, goes all in."""
        most = self._table.players[seat].balance // (CHIP * self.rules.hands_dealt)
        return tuple(dict.fromkeys(min(bet, most) for bet in self.bets))

    def _sit(self) -> None:
        terms, self._table = self._format, self._new_table()
        self._heat = Heat(self.names, terms.stack, self._table.least, terms.rounds, terms.advance)
        for seat, name in enumerate(self.names, 1):
            self._table.sit(Player(name, terms.stack, bot=True), seat)

    def _open_round(self) -> None:
        self._heat.open_betting(self._table)
        self.order = self._table.order or ()
        super()._open_round()

    def _bet(self, seat: int, chips: int) -> None:
        self._table.bet(seat, chips * CHIP)
        self.wagers.append(self._table.wagers[seat])

    def _deal(self, shoe: Shoe) -> Round:
        self._table.deal(shoe, self._heat.played + 1, 0)
        current = self._table.round or self._table.settled
        assert current
        return current

    def _turn(self, turn: Turn) -> Turn:
        return self._table.turn(turn.seat) or turn

    def _act(self, seat: int, action: Action) -> None:
        self._table.act(seat, action, "bot", 0)

    def _play_dealer(self, current: Round) -> None:
        while not current.over:
            self._table.step(0)

    def _settle(self) -> Ask | None:
        heat, self.round = self._heat, None
        heat.settle(self.events)
        still_in = heat.contenders()
        for seat, name in enumerate(self.names, 1):
            if heat.over or name not in still_in:
                self.rewards[seat] = float(name in still_in)
        if heat.over:
            return None
        self._open_round()
        return self._play_on()

    def __getstate__(self) -> dict[str, Any]:
        table = copy(self._table)
        table.round = table.settled = None
        return super().__getstate__() | {"_table": table}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._table.round = self.round if self.round and not self.round.over else None
