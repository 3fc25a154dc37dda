"""What a runner does with its share of a run: it plays it, and watches for a bot that stalls."""

import faulthandler
import os
import sys
import threading
import time
import traceback
from collections.abc import Generator
from contextlib import closing
from types import FrameType
from typing import Protocol, TypeVar

import msgspec

from ...bots.faults import BotFault, own_stack
from ...bots.runner import answer, asked_to_stop
from ...bots.seat import BotSeat
from ...refusal import Refusal

_LOOKS = 20
"""How often the watchdog looks in the time that a bot may take."""


class Reported(Protocol):
    ends_block: bool
    lasts: bool
    """In the first report, whether a bot lasts the whole run, and is to be told of its end."""


R_co = TypeVar("R_co", bound=Reported, covariant=True)


class Work(Protocol[R_co]):
    """A process's share of a run: rounds, or tournaments."""

    def load(self) -> R_co:
        """Runs the bots' files and compiles the solver, which may be slow and is no stall."""
        ...

    def reports(self) -> Generator[R_co]: ...

    def report(self) -> R_co:
        """Whatever is still unreported, after a fault."""
        ...


def all_or_none(blocks: range) -> range:
    """A process's blocks when a bot lasts the whole run, so that the first must play them all."""
    return range(0 if blocks.start else blocks.stop)


def play_share(share: Work[Reported], patience: float | None) -> None:
    """Answers with each report. `patience` is the seconds that a bot may take over one answer."""
    sys.stdout = sys.stderr  # A bot's prints come a line at a time, and outlast a fault.
    _send(share.load())
    if patience:
        threading.Thread(target=_watch, args=(share, patience), daemon=True).start()
    try:
        with closing(share.reports()) as reports:
            for report in reports:
                _send(report)
                if asked_to_stop():
                    return
    except Refusal as refusal:
        _stop(share, refusal)


def _send(report: Reported) -> None:
    # Pickling so many small objects would take several times as long.
    answer(msgspec.msgpack.encode(report))


def _stop(share: Work[Reported], refusal: Refusal) -> None:
    sys.stderr.flush()
    _send(share.report())
    answer(refusal)
    os._exit(0)


def _watch(share: Work[Reported], patience: float) -> None:
    """Finds a stall by looking at the stack, which costs a bot that answers nothing at all."""
    call, looks = None, 0
    while True:
        # A bot stuck in C code can keep this thread from running. This timer needs no GIL.
        faulthandler.dump_traceback_later(max(10, 3 * patience), exit=True)
        time.sleep(patience / _LOOKS)
        top = sys._current_frames()[threading.main_thread().ident or 0]  # pyright: ignore[reportPrivateUsage]
        last, call = call, _open_call(top)
        looks = looks + 1 if call and call is last else 0
        if call and looks >= _LOOKS:
            _stop(share, _stall(call, top, patience))


def _open_call(top: FrameType) -> FrameType | None:
    """The frame in which a seat is waiting for its bot."""
    calls = (BotSeat.__init__, BotSeat.show, BotSeat.bet, BotSeat.act)
    codes = [call.__code__ for call in calls]
    return next((frame for frame, _ in traceback.walk_stack(top) if frame.f_code in codes), None)


def _stall(call: FrameType, top: FrameType, patience: float) -> BotFault:
    names = call.f_locals
    seat: BotSeat = names["self"]
    saw = names.get("turn") or names.get("event") or names.get("balance")
    return seat.fault(f"gave no answer in {patience:g} s", saw, own_stack(top, call))
