"""Bots that the server seats. They think in a worker process, from the events that anyone sees."""

import asyncio
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ...bots.bot import Bot
from ...bots.built_in import BUILT_IN
from ...bots.faults import BotFault
from ...bots.kept import Kept
from ...bots.runner import RunnerError
from ...bots.seat import BotSeat, lasts
from ...bots.specs import label
from ...engine import CHIP, Amount, Event, Model, Rules, Turn
from ...engine.play.table import Player
from ...refusal import Refusal
from ...solver.warm_up import compile_kernels
from .. import metrics
from ..clock import Clock
from ..config import Config, TableConfig
from ..metrics import log
from ..workers import Workers

LOAD_SECONDS = 60

_keys = itertools.count()


def bot_names(specs: Sequence[str]) -> dict[str, str]:
    return {f"{label(spec)}#{number}": spec for number, spec in enumerate(specs, 1)}


class HouseBot:
    def __init__(
        self,
        spec: str,
        player: Player,
        table: TableConfig,
        server: Config,
        clock: Clock,
        workers: Workers,
        snapshot: Callable[[], list[Event]],
    ) -> None:
        self.player, self._spec, self._table, self._snapshot = player, spec, table, snapshot
        self._server, self._clock, self._spawn = server, clock, workers.spawn
        self._key, self._trusted = next(_keys), spec in BUILT_IN
        self._worker = workers.for_bot(spec)
        self._batches = workers.built_in_bots
        self._last_words = workers.last_words
        self._seat: int | None = None
        """Where the worker's copy sits, or None when it has to be built afresh."""
        self._unseen: list[Event] = []
        self._asked: tuple[int, int] | None = None
        self._thinking = asyncio.Lock()

    def see(self, events: Iterable[Event]) -> None:
        if self._seat is not None:
            self._unseen += events

    def stand_up(self) -> None:
        self._seat, self._unseen, self._asked = None, [], (0, 0)

    def ask(self, seat: int, decision: int, turn: Turn | None, then: Callable[[Any], None]) -> None:
        """Asks, once for each decision, for an action or else a bet. A fault answers None."""
        if (seat, decision) != self._asked:
            self._asked = (seat, decision)
            self._spawn(self._answer(seat, turn, then))

    async def close(self) -> None:
        async with self._thinking:
            if self.close in self._last_words:
                await self._tell_of_end()
            if not self._trusted:
                await self._worker.close()
            elif self._asked:
                await self._batches.call(_forget, self._key)

    async def _tell_of_end(self) -> None:
        try:
            await asyncio.wait_for(self._worker.call(_forget, self._key), LOAD_SECONDS)
        except (RunnerError, Refusal, OSError) as fault:
            self._log(fault)
        finally:
            self._last_words.discard(self.close)

    def _log(self, fault: Exception) -> None:
        named = isinstance(fault, BotFault) and fault.args[0] == self.player.name
        lead = "" if named else f"The bot {self.player.name} failed: "
        log.warning("%s%s", lead, str(fault) or "it stalled.")
        metrics.FAULTS.labels("bot").inc()

    async def _answer(self, seat: int, turn: Turn | None, then: Callable[[Any], None]) -> None:
        clock, config = self._clock, self._server
        due = clock.seconds() + (config.pace if turn else 0)
        try:
            async with self._thinking:
                answer = await self._think(seat, turn)
        except (RunnerError, Refusal, OSError) as fault:  # A timeout is an OSError.
            self._log(fault)
            self._seat, answer = None, None
        if (wait := due - clock.seconds()) > 0:
            clock.after(wait, lambda: then(answer))
        else:
            then(answer)

    async def _think(self, seat: int, turn: Turn | None) -> Any:
        if self._seat != seat:
            self._seat, self._unseen, table = seat, self._snapshot(), self._table
            place = table.rules, table.model, seat, table.min_bet * CHIP, table.max_bet * CHIP
            if await self._call(
                LOAD_SECONDS, _load, self._key, self.player.name, self._spec, *place
            ):
                self._last_words.add(self.close)
        events, self._unseen = self._unseen, []
        limit = self._server.timers.bot
        return await self._call(limit, _decide, self._key, events, turn, self.player.balance)

    async def _call(self, seconds: float, function: Callable[..., Any], *args: Any) -> Any:
        if self._trusted:
            return await self._batches.call(function, *args)
        async with asyncio.timeout(None) as timeout:
            timer = self._clock.after(seconds, lambda: timeout.reschedule(0))
            try:
                return await self._worker.call(function, *args)
            finally:
                timer.cancel()


# The rest runs in the worker.

_seats: dict[int, BotSeat] = {}
_kept = defaultdict[int, Kept](Kept)


def _load(key: int, name: str, spec: str, rules: Rules, model: Model, *place: Any) -> bool:
    """Returns whether the bot is to be told of its end."""
    if spec not in BUILT_IN and model == "exact":
        # A first compile must not count against the bot's time to answer.
        compile_kernels()

    def sit(bot: Bot | None) -> BotSeat:
        return BotSeat(spec if bot is None else bot, rules, model, *place, name=name)

    _seats[key] = _kept[key].seat(key, sit)
    return lasts(type(_seats[key].bot))


def _decide(key: int, events: list[Event], turn: Turn | None, balance: Amount) -> Any:
    seat = _seats[key]
    seat.see(events)
    return seat.act(turn) if turn else seat.bet(balance)


def _forget(key: int) -> None:
    _seats.pop(key, None)
    _kept.pop(key, Kept()).end()
