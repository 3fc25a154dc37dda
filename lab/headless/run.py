"""A headless run: takes the shoes in order, up to the rounds asked for, to score and store."""

import math
from collections.abc import Generator
from contextlib import closing
from itertools import chain

from ...refusal import Refusal
from ...solver.warm_up import compile_kernels
from ..plan import Plan
from ..tally import Played, Tally, shoes_in_a_stretch
from .blocks import ROUNDS_IN_A_BLOCK, PlayedShoe, Report, Share
from .saving import Archive
from .workers import worker_reports

PATIENCE = 10
"""The seconds that a bot from a file may take over one answer."""


def play_headless(
    tally: Tally,
    jobs: int = 1,
    archive: Archive | None = None,
    patience: float = PATIENCE,
    *,
    in_process: bool = False,
) -> Generator[int]:
    """Plays `tally.plan`, and yields the rounds done. However it ends, `tally` holds them all."""
    plan = tally.plan
    left = [plan.rounds] * plan.tables
    untallied: list[PlayedShoe] = []
    # Reports come by the clock. Sums taken at fixed places are the same to the last digit.
    at_once = 32 * shoes_in_a_stretch(plan)
    save = bool(archive)
    reports = _own_reports(plan, save) if in_process else _reports(plan, save, jobs, patience)
    try:
        with closing(reports):
            while any(left):
                report = next(reports)
                tally.traits |= report.traits
                shoes = [shoe for shoe in report.shoes if _take(shoe, left)]
                if archive and shoes:
                    archive.add(shoes)
                untallied += shoes
                for _, seat, count, bet, stake, net in chain(*(shoe.asides for shoe in shoes)):
                    tally.add_aside((seat - 1, bet, count), stake, net)
                while len(untallied) >= at_once:
                    tally.add(_tally_of(plan, untallied[:at_once]))
                    del untallied[:at_once]
                yield plan.rounds * plan.tables - sum(left)
    finally:
        if untallied:
            tally.add(_tally_of(plan, untallied))


def _reports(plan: Plan, save: bool, jobs: int, patience: float) -> Generator[Report]:
    jobs = min(jobs, plan.tables * math.ceil(plan.rounds / ROUNDS_IN_A_BLOCK))
    if plan.solves_exactly:
        compile_kernels()
    if jobs == 1 and not plan.loads_files:
        return Share(plan, save).reports()
    # Only a process can be stopped, whatever a bot is doing in it.
    shares = [Share(plan, save, job, jobs) for job in range(jobs)]
    return worker_reports(shares, Report([]), patience if plan.loads_files else None)


def _own_reports(plan: Plan, save: bool) -> Generator[Report]:
    """Nothing watches for a stall here, since a bot may be stopped in a debugger."""
    share = Share(plan, save)
    yield share.load()
    try:
        yield from share.reports()
    except Refusal:
        yield share.report()
        raise


def _take(shoe: PlayedShoe, left: list[int]) -> bool:
    """Keeps the rounds that its table still needs, and says whether there are any."""
    shoe.cut_short(left[shoe.table])
    left[shoe.table] -= len(shoe.rows)
    return bool(shoe.rows)


def _tally_of(plan: Plan, shoes: list[PlayedShoe]) -> Tally:
    rows = chain.from_iterable(seats for shoe in shoes for seats in shoe.rows)
    played = Played.listing(rows, [len(shoe.rows) for shoe in shoes])
    if not plan.against:
        return Tally.of(plan, played)
    rows = chain.from_iterable(shoe.rival_rows for shoe in shoes)
    return Tally.of(plan, played, Played.listing(rows, [len(shoe.rival_rows) for shoe in shoes]))
