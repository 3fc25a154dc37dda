"""Stand-ins for the server's time, chance and child processes."""

import heapq
import itertools
import pickle
import random

from upcard.engine.cards import parse_cards
from upcard.engine.play.shoe import Shoe
from upcard.server.clock import Clock
from upcard.server.tables.shoes import Shuffler
from upcard.server.workers import Worker


class FakeTimer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class FakeClock(Clock):
    """Stands still until `advance`."""

    def __init__(self, start=1_780_000_000_000):
        self._start, self._elapsed = start, 0.0
        self._timers, self._order = [], itertools.count()

    def now(self):
        return self._start + round(1000 * self._elapsed)

    def seconds(self):
        return self._elapsed

    def after(self, seconds, callback):
        timer = FakeTimer(callback)
        heapq.heappush(self._timers, (self._elapsed + seconds, next(self._order), timer))
        return timer

    def advance(self, seconds):
        end = self._elapsed + seconds
        while self._timers and self._timers[0][0] <= end:
            self._elapsed, _, timer = heapq.heappop(self._timers)
            if timer.callback:
                timer.callback()
        self._elapsed = end


class SeededShuffler(Shuffler):
    """With `cards`, each table's first shoe starts with them, and so fails verification."""

    def __init__(self, seed=0, cards=None):
        self._random, self._cards = random.Random(seed), cards

    def secret(self):
        return self._random.randbytes(32)

    def shoe(self, rules, stored):
        if self._cards is None or stored.number > 1:
            return super().shoe(rules, stored)
        cards = parse_cards(self._cards)
        return Shoe([*cards, *rules.deck * 2], cut=len(cards) + 1)


class InlineWorker(Worker):
    """Saves each test the second that a child takes to load the solver."""

    async def call(self, function, *args):
        function, args = pickle.loads(pickle.dumps((function, args)))
        return function(*args)
