"""How often an account, and the address that it calls from, may do each thing.

Neither count belongs to a connection, so reconnecting resets nothing. A new account is held by its
address's count. When that runs out, each account still has a reserve of a tenth of its own, so that
one person cannot shut out the rest behind the same router.
"""

import asyncio
from collections.abc import Generator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import NamedTuple

from ...codes import Code
from ...refusal import Refusal
from ..clock import Clock
from ..config import Limits
from .limits import Allowance

BURST = 100


class Rate(NamedTuple):
    per_second: float
    burst: float

    def times(self, factor: float) -> "Rate":
        return Rate(self.per_second * factor, self.burst * factor)


class Counts:
    """An allowance for each key, kept only until it is full again."""

    def __init__(self, rate: Rate) -> None:
        self.rate = rate
        self._of: dict[str, Allowance] = {}

    def of(self, key: str, now: float) -> Allowance:
        if (allowance := self._of.get(key)) is None:
            allowance = self._of[key] = Allowance(*self.rate, now)
        return allowance

    def forget_quiet(self, now: float) -> None:
        self._of = {key: each for key, each in self._of.items() if not each.is_full(now)}


class Meter:
    def __init__(self, clock: Clock, account: Rate, address: Rate) -> None:
        self.clock = clock
        self.accounts, self.addresses = Counts(account), Counts(address)
        self.reserves = Counts(Rate(account.per_second / 10, max(2, account.burst / 10)))


class Share:
    """One connection's use of a meter."""

    __slots__ = ("_address", "_meter", "_name", "_taken", "overdrawn")

    def __init__(self, meter: Meter, name: str, address: str) -> None:
        self._meter, self._name, self._address = meter, name, address
        self._taken: tuple[Allowance, ...] = ()
        self.overdrawn = 0
        """How many takes have failed in a row."""

    def take(self) -> bool:
        meter, now = self._meter, self._meter.clock.seconds()
        if (own := meter.accounts.of(self._name, now)).take(now):
            shared = meter.addresses.of(self._address, now)
            if shared.take(now) or (shared := meter.reserves.of(self._name, now)).take(now):
                self._taken, self.overdrawn = (own, shared), 0
                return True
            own.give_back()
        self.overdrawn += 1
        return False

    def give_back(self) -> None:
        """Undoes the last take."""
        for allowance in self._taken:
            allowance.give_back()
        self._taken = ()

    @contextmanager
    def spending(self, code: Code, message: str) -> Generator[None]:
        """What is refused inside costs nothing."""
        if not self.take():
            raise Refusal(code, message)
        try:
            yield
        except Refusal:
            self.give_back()
            raise

    async def rest(self) -> None:
        """For as long as the account takes to earn one more."""
        due = asyncio.Event()
        self._meter.clock.after(1 / self._meter.accounts.rate.per_second, due.set)
        await due.wait()


class Shares(NamedTuple):
    requests: Share
    chat: Share
    queries: Share
    tables: Share
    join_codes: Share

    def making_a_table(self) -> AbstractContextManager[None]:
        # Not `slow_down`, at which a client tries again in silence, here for minutes.
        many = "Too many tables have been made from here. Use one of them, or wait a few minutes."
        return self.tables.spending("too_many_tables", many)


class Meters:
    """A host who has raised a limit for a bigger crowd, or a busier one, has raised these too."""

    def __init__(self, limits: Limits, clock: Clock) -> None:
        usual, self._clock = Limits(), clock
        crowd = max(
            1,
            limits.connections_per_address / usual.connections_per_address,
            limits.new_accounts_per_hour / usual.new_accounts_per_hour,
        )
        tables = max(1, limits.tables_per_player / usual.tables_per_player)
        rate, meter = limits.requests_per_second, partial(Meter, clock)
        busy = tables * max(1, rate / usual.requests_per_second)

        def scaled(account: Rate, address: Rate) -> Meter:
            return meter(account.times(busy), address.times(busy * crowd))

        own = Rate(rate, max(rate, BURST)).times(tables)
        requests = meter(own, Rate(300, 1000).times(busy * crowd))
        self._chat = meter(Rate(1, 5), Rate(5, 50).times(crowd))
        self._queries = scaled(Rate(5, 100), Rate(25, 500))
        self._tables = scaled(Rate(1 / 60, 20), Rate(1 / 12, 100))
        guesses = Rate(1 / 30, 10), Rate(1 / 6, 100).times(crowd)
        join_codes, self._sign_in_codes = meter(*guesses), meter(*guesses)
        self._of_shares = requests, self._chat, self._queries, self._tables, join_codes
        """In the order of `Shares`."""
        self.connections = max(32, limits.connections_per_address // 8, round(8 * tables))
        """The most that one account may have open."""

    def shares(self, name: str, address: str, *, new: bool) -> Shares:
        if new:
            # It starts with only the reserves that it needs to find a seat and play.
            for meter in (self._chat, self._queries, self._tables):
                meter.reserves.of(name, self._clock.seconds()).empty()
        return Shares(*(Share(meter, name, address) for meter in self._of_shares))

    def sign_in_codes(self, account: str, address: str) -> Share:
        """Anyone can name an account, so guesses from elsewhere are not held against its owner."""
        return Share(self._sign_in_codes, f"{address} {account}", address)

    def forget_quiet(self) -> None:
        for meter in (*self._of_shares, self._sign_in_codes):
            for counts in (meter.accounts, meter.addresses, meter.reserves):
                counts.forget_quiet(self._clock.seconds())
