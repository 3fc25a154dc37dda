"""Calls that go to a worker together. A trip there costs several times a built-in bot's answer."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from ..bots.runner import RunnerError, for_parent

Call: TypeAlias = tuple[Callable[..., Any], tuple[Any, ...]]

_MOST = 32
"""In a batch, since a hint may be waiting behind it."""


class Batches:
    def __init__(self, trip: Callable[..., Awaitable[Any]]) -> None:
        self._trip, self._turn = trip, asyncio.Lock()
        self._waiting: list[tuple[Call, asyncio.Future[Any]]] = []

    async def call(self, function: Callable[..., Any], *args: Any) -> Any:
        """Whoever's turn it is takes along the calls that came after."""
        answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self._waiting.append(((function, args), answer))
        async with self._turn:
            while not answer.done():
                await self._send()
        if isinstance(value := answer.result(), Exception):
            raise value
        return value

    async def _send(self) -> None:
        batch = self._waiting[:_MOST]
        try:
            values = await self._trip(_make_each, [call for call, _ in batch])
        except (RunnerError, OSError) as fault:
            values = [fault] * len(batch)
        del self._waiting[: len(batch)]
        for (_, answer), value in zip(batch, values, strict=True):
            answer.set_result(value)


def _make_each(calls: list[Call]) -> list[Any]:
    """In the worker. One call's fault is that call's answer."""
    values: list[Any] = []
    for function, args in calls:
        try:
            values.append(function(*args))
        except Exception as error:
            values.append(for_parent(error))
    return values
