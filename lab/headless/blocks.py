"""Plays a run in blocks of whole shoes, each with new bots and a seed of its own.

Blocks depend on nothing before them, so any number of processes give the same rounds. They go to
the tables in turn, and to the processes in turn. But a bot that is to be told of the run's end is
kept from block to block, and then one process plays them all.
"""

import hashlib
import random
import sys
import time
from collections.abc import Generator, Iterator

from msgspec import Struct

from ...bots.kept import Kept, any_lasts
from ...engine import RoundEvent
from ...engine.events import ShoeCommitted, ShoeRetired, ShoeStarted
from ...engine.play.proof import commit, proven_shoe
from ...solver.warm_up import compile_kernels
from ..plan import Plan, Traits
from ..tally import Row
from .table import AsideRow, BotTable
from .worker import all_or_none

ROUNDS_IN_A_BLOCK = 2000
"""On average. Cutting a shoe short to make it exact would favour the rounds early in a shoe."""

_REPORT_SECONDS = 0.1


class PlayedShoe(Struct):
    table: int
    """From 0."""
    number: int
    secret: bytes
    commitment: str
    rows: list[list[Row]] = []
    """By round and seat."""
    rival_rows: list[Row] = []
    histories: list[list[RoundEvent]] = []
    """Empty unless the run is saved."""
    asides: list[AsideRow] = []
    """The rival's have the seat after the last."""

    def cut_short(self, rounds: int) -> None:
        del self.rows[rounds:], self.rival_rows[rounds:], self.histories[rounds:]
        self.asides = [each for each in self.asides if each[0] < rounds]


class Report(Struct):
    shoes: list[PlayedShoe]
    ends_block: bool = False
    traits: dict[str, Traits] = {}
    """Of each bot, once its file has loaded."""
    lasts: bool = False


def table_name(table: int) -> str:
    return f"headless-{table + 1}"


class Share:
    """One process's blocks. It cannot know where the others have got to, and may play too many."""

    def __init__(self, plan: Plan, save: bool, job: int = 0, jobs: int = 1) -> None:
        self.plan, self._save = plan, save
        self._blocks = range(job, sys.maxsize, jobs)
        self._kept, self._kept_rivals = Kept(), Kept(told=(1,))
        """The rival's other seats are copies, which must not save over the real ones' work."""
        self._rules_json = plan.rules.to_json()
        self._left = [plan.rounds] * plan.tables
        self._unreported: list[PlayedShoe] = []
        self._reported_at = time.monotonic()

    def load(self) -> Report:
        traits = {spec: self.plan.traits(spec) for spec in self.plan.scored}
        if self.plan.solves_exactly:
            compile_kernels()
        return Report([], traits=traits, lasts=self._lasts)

    @property
    def _lasts(self) -> bool:
        return any_lasts(map(self.plan.source, self.plan.scored))

    def reports(self) -> Generator[Report]:
        """Closing it ends the run."""
        with self._kept_rivals, self._kept:
            for block in all_or_none(self._blocks) if self._lasts else self._blocks:
                number, table = divmod(block, self.plan.tables)
                if self._left[table]:
                    yield from self._play_block(table, number)
                yield self.report(ends_block=True)

    def report(self, *, ends_block: bool = False) -> Report:
        """Takes every round that has been settled since the last one."""
        shoes, self._unreported, self._reported_at = self._unreported, [], time.monotonic()
        return Report([shoe for shoe in shoes if shoe.rows], ends_block)

    def _play_block(self, table: int, block: int) -> Iterator[Report]:
        plan, shoes = self.plan, self.plan.shoes_for(ROUNDS_IN_A_BLOCK)
        seed = _derive(plan, "bots", table, block).hex()
        if plan.loads_files:
            # A bot from a file has a process of ours to itself, and may well use this generator.
            random.seed(seed)
        seated = BotTable(plan, plan.bots, seed, self._kept)
        rival = BotTable(plan, plan.rival_bots, seed, self._kept_rivals) if plan.against else None
        for number in range(block * shoes + 1, (block + 1) * shoes + 1):
            secret = _derive(plan, "shoe", table, number)
            commitment = commit(secret, table_name(table), number, self._rules_json)
            played = PlayedShoe(table, number, secret, commitment)
            # The rival goes first, so that no round is ever reported without its counterpart.
            if rival:
                self._deal_rival(rival, played)
            self._unreported.append(played)
            for history, rows in self._deal(seated, played):
                if self._save:
                    played.histories.append(history)
                if seated.aside:
                    played.asides += seated.asides(history, len(played.rows))
                played.rows.append(rows)
            self._left[table] -= len(played.rows)
            if not self._left[table]:
                return
            if time.monotonic() - self._reported_at > _REPORT_SECONDS:
                yield self.report()

    def _deal_rival(self, rival: BotTable, played: PlayedShoe) -> None:
        place = len(self.plan.scored)
        for history, rows in self._deal(rival, played):
            if 1 in rival.aside:
                asides = rival.asides(history, len(played.rival_rows))
                played.asides += ((each[0], place, *each[2:]) for each in asides if each[1] == 1)
            played.rival_rows.append(rows[0])

    def _deal(
        self, seated: BotTable, played: PlayedShoe
    ) -> Iterator[tuple[list[RoundEvent], list[Row]]]:
        number, commitment = played.number, played.commitment
        shoe = proven_shoe(self.plan.rules, played.secret, commitment, ())
        seated.show([ShoeCommitted(number, commitment), ShoeStarted(number, commitment, ())])
        for _ in range(self._left[played.table]):
            yield seated.play_round(shoe)
            if shoe.spent:
                break
        seated.show([ShoeRetired(number, commitment, (), played.secret.hex())])


def _derive(plan: Plan, purpose: str, table: int, number: int) -> bytes:
    return hashlib.sha256(f"{purpose}/{table}/{number}/{plan.seed}".encode()).digest()
