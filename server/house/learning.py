"""A player's summary, progress and drills."""

import secrets
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ... import protocol as p
from ...coach import sittings
from ...coach.drills.choosing import BY_HAND
from ...coach.summary import summary_of
from ...reports.changes import own_name
from ...store import learning
from ...store.history import Among
from ..clock import Clock
from ..tables.outbox import Outbox
from .desk import Answer, Desk, pay
from .menu import Menu
from .sessions import Routes, Session

REVIEWS_COST = 5
"""In queries, for a request that reads thousands of rounds."""

_ATTEMPTS_AT_ONCE = 1000


class Learning:
    def __init__(self, desk: Desk, outbox: Outbox, clock: Clock, menu: Menu) -> None:
        self._desk, self._outbox, self._clock, self._menu = desk, outbox, clock, menu
        self.routes: Routes[Answer] = {
            p.GetSummary: self.get_summary,
            p.GetProgress: self.get_progress,
            p.StartDrill: self.start_drill,
            p.Answer: self.answer,
            p.GetAttempts: self.get_attempts,
            p.SaveAttempts: self.save_attempts,
        }

    async def get_summary(self, session: Session, request: p.GetSummary) -> p.Message:
        among = Among(session.name, since=request.since)
        summary = await self._review(session, summary_of, self._desk.path, among, session.features)
        return replace(summary, re=request.id)

    async def get_progress(self, session: Session, request: p.GetProgress) -> p.Message:
        whose = self._pupil(session, request.variant)
        return replace(await self._review(session, sittings.progress_of, *whose), re=request.id)

    async def start_drill(self, session: Session, request: p.StartDrill) -> p.Message:
        whose, by_hand = self._pupil(session, request.variant), request.drill in BY_HAND
        found = await self._review(session, sittings.find_learner, *whose, by_hand)
        session.sitting = session.sitting or secrets.token_hex()
        asked = session.sitting, request, found, secrets.token_bytes()
        first = await self._desk.drill(session, sittings.start, *asked)
        return replace(first, re=request.id)

    async def answer(self, session: Session, request: p.Answer) -> p.Message:
        given = session.sitting, request, self._clock.now()
        marked, attempt = await self._desk.drill(session, sittings.answer, *given)
        await self._outbox.submit(lambda w: learning.add_attempt(w.db, session.name, attempt))
        return replace(marked, re=request.id)

    async def get_attempts(self, session: Session, request: p.GetAttempts) -> p.Message:
        after = -1 if request.cursor is None else request.cursor
        page = await self._desk.read(learning.attempts_of, session.name, after, _ATTEMPTS_AT_ONCE)
        cursor = page[-1].at if len(page) == _ATTEMPTS_AT_ONCE else None
        return p.Attempts(tuple(page), cursor, re=request.id)

    async def save_attempts(self, session: Session, request: p.SaveAttempts) -> p.Message:
        name, attempts = session.name, request.attempts
        await self._outbox.submit(lambda w: learning.save_attempts(w.db, name, attempts))
        return p.Done(re=request.id)

    def _pupil(self, session: Session, variant: str | None) -> tuple[sittings.Pupil, str | None]:
        """With no variant given, it is the table's."""
        offered = {name: each for name, each in self._menu.variants.items() if session.knows(each)}
        if session.table:
            offered[here := own_name(session.table.rules)] = session.table.rules
            variant = variant or here
        return sittings.Pupil(self._desk.path, session.name, session.features, offered), variant

    async def _review(self, session: Session, work: Callable[..., Any], *args: Any) -> Any:
        await pay(session, REVIEWS_COST - 1)
        return await self._desk.report(session, work, *args)
