import asyncio
import os

import pytest
from fakes import InlineWorker

from upcard import Refusal
from upcard.bots.runner import RunnerError
from upcard.engine.cards import parse_card
from upcard.server.batches import Batches
from upcard.server.workers import Worker


async def test_calls_that_wait_go_together_and_each_has_its_own_answer():
    sizes = []

    async def trip(function, calls):
        sizes.append(len(calls))
        await asyncio.sleep(0)
        return await InlineWorker().call(function, calls)

    batches = Batches(trip)
    assert await asyncio.gather(*(batches.call(abs, -n) for n in range(40))) == [*range(40)]
    assert sizes == [1, 32, 7]


async def test_one_calls_fault_is_no_others_and_a_dead_worker_is_replaced():
    worker = Worker()
    batches = Batches(worker.call)
    calls = (abs, -1), (parse_card, "Z"), (int, "Z"), (abs, -2)
    try:
        answers = (batches.call(*call) for call in calls)
        first, refused, raised, last = await asyncio.gather(*answers, return_exceptions=True)
        assert (first, refused.code, last) == (1, "bad_card", 2) and type(refused) is Refusal
        assert type(raised) is RunnerError and "ValueError" in str(raised)
        with pytest.raises(RunnerError, match="ended with status 3"):
            await batches.call(os._exit, 3)
        assert await batches.call(abs, -3) == 3
    finally:
        await worker.close()
