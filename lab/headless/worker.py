"""A process that plays its share of a run: an `Order` on stdin, and messages on stdout."""

import faulthandler
import os
import pickle
import sys
import threading
import time
import traceback
from types import FrameType
from typing import BinaryIO, NamedTuple

import msgspec

from ...bots.faults import BotFault, own_stack
from ...bots.seat import BotSeat
from ...bots.specs import check_spec
from ...refusal import Refusal
from ...solver.warm_up import compile_kernels
from ..plan import Plan
from .blocks import Report, Share

_LOOKS = 20
"""How often the watchdog looks in the time that a bot may take."""


class Order(NamedTuple):
    plan: Plan
    save: bool
    job: int
    jobs: int
    patience: float | None
    """The seconds that a bot may take over one answer, if there is a limit."""


class Message(msgspec.Struct):
    report: Report
    refusal: tuple[str, str] | None = None
    """What stopped the worker after the rounds in the report."""


def _work() -> None:
    # What a bot prints must reach neither the messages nor the run's own JSON.
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    order: Order = pickle.load(sys.stdin.buffer)
    share = Share(order.plan, order.save, order.job, order.jobs)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    try:
        # Loading may be slow, and is no stall.
        for spec in order.plan.scored:
            check_spec(spec)
        if order.plan.solves_exactly:
            compile_kernels()
        if order.patience:
            threading.Thread(target=_watch, args=(share, pipe, order.patience), daemon=True).start()
        for report in share.reports():
            _send(pipe, Message(report))
    except Refusal as refusal:
        _stop(share, pipe, refusal)


def _send(pipe: BinaryIO, message: Message) -> None:
    data = msgspec.msgpack.encode(message)
    try:
        pipe.write(len(data).to_bytes(4) + data)
        pipe.flush()
    except OSError:
        os._exit(0)


def _stop(share: Share, pipe: BinaryIO, refusal: Refusal) -> None:
    sys.stderr.flush()
    _send(pipe, Message(share.report(), (refusal.code, refusal.message)))
    os._exit(0)


def _leave_with_parent() -> None:
    os.read(0, 1)
    os._exit(0)


def _watch(share: Share, pipe: BinaryIO, patience: float) -> None:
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
            _stop(share, pipe, _stall(call, top, patience))


def _open_call(top: FrameType) -> FrameType | None:
    """The frame in which a seat is waiting for its bot."""
    calls = (BotSeat.__init__, BotSeat.see, BotSeat.bet, BotSeat.act)
    codes = [call.__code__ for call in calls]
    return next((frame for frame, _ in traceback.walk_stack(top) if frame.f_code in codes), None)


def _stall(call: FrameType, top: FrameType, patience: float) -> BotFault:
    names = call.f_locals
    seat: BotSeat = names["self"]
    saw = names.get("turn") or names.get("event") or names.get("balance")
    return seat.fault(f"gave no answer in {patience:g} s", saw, own_stack(top, call))


if __name__ == "__main__":
    _work()
