"""Plays a series in child processes. Each tournament is a block, with a seed of its own."""

import random
from collections.abc import Generator
from contextlib import closing

from msgspec import Struct

from ...bots.kept import Kept, any_lasts
from ...bots.specs import load_bot
from ...solver.warm_up import compile_kernels
from ..headless.run import PATIENCE
from ..headless.worker import all_or_none
from ..headless.workers import worker_reports
from .play import play_tournament
from .series import Series


def play_series(
    series: Series, wins: list[int], jobs: int = 1, patience: float = PATIENCE
) -> Generator[int]:
    """Counts each entrant's wins into `wins`, and yields the tournaments done."""
    if series.solves_exactly:
        compile_kernels()
    jobs, done = min(jobs, series.repeat), 0
    shares = [_Share(series, range(job, series.repeat, jobs)) for job in range(jobs)]
    reports = worker_reports(shares, _Report(), patience if series.loads_files else None)
    with closing(reports):
        while done < series.repeat:
            if (winner := next(reports).winner) is not None:
                wins[winner] += 1
                done += 1
            yield done


class _Report(Struct):
    winner: int | None = None
    ends_block: bool = False
    lasts: bool = False


class _Share(Struct):
    series: Series
    numbers: range

    def load(self) -> _Report:
        for spec in self.series.bots:
            load_bot(spec)
        if self.series.solves_exactly:
            compile_kernels()
        return _Report(lasts=any_lasts(self.series.bots))

    def reports(self) -> Generator[_Report]:
        series = self.series
        with Kept() as kept:
            for number in all_or_none(self.numbers) if any_lasts(series.bots) else self.numbers:
                # A bot from a file may well use this generator.
                random.seed(f"bots/{number}/{series.seed}")
                tournament = play_tournament(series, random.Random(f"{number}/{series.seed}"), kept)
                (winner,) = tournament.still_in()
                yield _Report(series.names.index(winner), ends_block=True)

    def report(self) -> _Report:
        return _Report()
