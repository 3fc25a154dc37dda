"""The coach at a table: on a play, and for one who counts, on the count and the bet too.

`on_bet` and `on_act` look at the table before the request changes it, and return what waits.
"""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from ... import protocol as p
from ...coach.counter import Counter, Who, check_play, counter_for, find_indices
from ...coach.grading import judge
from ...engine import CHIP, Card
from ...engine.events import Acted
from ...engine.seen import seen_at, seen_so_far
from ...refusal import Refusal
from ...store import learning
from ..clock import Clock
from ..tables.hosted_table import HostedTable
from ..tables.outbox import Outbox
from .desk import Answer, Desk, pay
from .requests import turn_of, with_hints
from .sessions import Routes, Session


class Coaching:
    def __init__(self, desk: Desk, outbox: Outbox, clock: Clock) -> None:
        self._desk, self._outbox, self._clock = desk, outbox, clock
        self.routes: Routes[Answer] = {p.CheckCount: self.check_count}

    async def check_count(self, session: Session, request: p.CheckCount) -> p.Message:
        """It sums some tags and solves nothing, so the count that it tells is never stale."""
        hosted = with_hints(session)
        counter = counter_for(*(who := _who(hosted, request.method)))
        checked = counter.check_count(_seen(hosted), request.guess)
        self._keep(session, checked, "count at a table", counter)
        if request.guess is None:
            # They take a moment, which the first verdict should not wait for.
            self._desk.workers.spawn(self._desk.drill(session, find_indices, who))
            checked = replace(checked, earlier=tuple(_earlier(hosted)))
        return replace(checked, re=request.id)

    def on_bet(self, session: Session, request: p.Bet, method: p.Method) -> Answer:
        hosted = session.at_table()
        config, seen = hosted.config, _seen(hosted)
        held = hosted.game.bank.purse(session.name).balance - sum(request.side_bets.values())
        affordable = held // hosted.rules.hands_dealt // CHIP * CHIP
        limits = config.min_bet * CHIP, min(config.max_bet * CHIP, affordable)

        async def answer() -> p.Message | None:
            with suppress(Refusal):  # `check_count` says why this table cannot be counted so.
                if await pay(session):
                    counter = counter_for(*_who(hosted, method))
                    checked = counter.check_bet(seen, request.bet, method.unit, limits)
                    self._keep(session, checked, "bets at a table", counter)
                    return checked
            return None

        return answer()

    def on_act(self, session: Session, request: p.Act) -> Answer:
        hosted, turn = session.at_table(), turn_of(session, request.decision)
        current = hosted.game.table.round
        assert current
        others, seen = seen_at(turn, _earlier(hosted), current.events), _seen(hosted)
        game, bet = (current.rules, hosted.config.model), hosted.game.table.wagers[turn.seat].bet
        round_id = current.start.round
        step = sum(type(event) is Acted for event in current.events)

        async def answer() -> p.Coached:
            grade = partial(judge, *game, turn, request.action, bet, others, step=step)
            verdict = await self._desk.workers.quick.call(grade)
            if (method := request.method) and await pay(session):
                with suppress(Refusal):
                    made = _who(hosted, method), turn, verdict, bet, seen
                    verdict = await self._desk.drill(session, check_play, *made)
            if verdict.count:
                await self._outbox.submit(lambda w: learning.save_verdict(w.db, round_id, verdict))
            return p.Coached(request.decision, verdict)

        return answer()

    def _keep(self, session: Session, checked: p.Checked, skill: str, counter: Counter) -> None:
        if checked.right is not None:
            now, count = self._clock.now(), counter.count.name
            attempt = p.Attempt(now, skill, int(checked.right), count=count)
            self._outbox.submit(lambda w: learning.add_attempt(w.db, session.name, attempt))


def _who(hosted: HostedTable, method: p.Method) -> Who:
    return replace(method, unit=None), hosted.rules, hosted.config.model


def _earlier(hosted: HostedTable) -> list[Card]:
    """The cards of the shoe's settled rounds."""
    shoe, current = hosted.game.shoes.cards, hosted.game.table.round
    return shoe.first(current.first_place if current else shoe.dealt) if shoe else []


def _seen(hosted: HostedTable) -> list[Card]:
    current = hosted.game.table.round
    return seen_so_far(_earlier(hosted), current.events if current else ())
