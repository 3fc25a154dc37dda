"""A table for the kernel: the shoe, the dealer and the bets, each looked up from the engine."""

import sys
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numba.core import event

from ...engine import CHIP, Card, Holding, Rules
from ...engine.play.shoe import cut_place
from ...engine.rules.actions import dealer_draws, dealer_peeks, offers_insurance
from ...solver.endings import ending_of
from ...strategy.counts import is_red
from ...strategy.playbook import Playbook
from ..plan import Plan
from ..tally import ROW, Played
from .counters import bet_table, count_table
from .graph import Graph
from .kernels import records
from .kernels.round import play
from .kernels.shoe import PICKS
from .switchers import switchers

_graph = lru_cache(maxsize=4)(Graph)


class Game:
    """Any number of threads may `play` it at once."""

    def __init__(self, plan: Plan, specs: tuple[str, ...]) -> None:
        rules, seated = plan.rules, (*specs, "basic")  # The last is the stand-in.
        self._graph = graph = _graph(rules, plan.model)
        self._seats, self._cut = len(specs), cut_place(rules)
        self._record: Any = np.zeros(1, records.GAME)
        self._table: Any = np.zeros(1, records.TABLE)
        game, cards = (
            self._record[0],
            rules.deck * (1 if rules.decks == "infinite" else rules.decks),
        )
        game["seats"], game["size"], game["cut"] = self._seats, len(cards), self._cut
        game["ordered"][: len(cards)] = [self._code(card) for card in cards]
        game["errs"] = any(spec != "basic" for spec in specs)
        _note_rules(game, rules, graph.kinds)
        game["solo"] = plan.spots == 1 and game["hidden"]
        # What is sure to be dealt, and what most last rounds take.
        needed = self._cut + 3 * plan.spots + 6
        game["ahead"] = 0 if game["solo"] else needed
        game["enough"] = min(needed, len(cards) - PICKS + 1)
        self._bets = bet_table(plan, seated)
        game["sits_out"] = self._sits_out = not self._bets.all()
        for seat, spec in enumerate(seated if self._sits_out else specs):
            begun = graph.begun(plan.player(spec))
            game["begun"][seat][tuple(map(slice, begun.shape))] = begun
        self._counts = self._seat_counters(plan, seated, cards)
        counts = self._bets.shape[1]
        self._switchers = switchers(plan, seated, graph, counts) if rules.switch else None

    def _code(self, card: Card) -> int:
        return self._graph.kinds.index(self._graph.kind_of[card]) + records.RED * is_red(card)

    def _seat_counters(self, plan: Plan, seated: Sequence[str], cards: Sequence[Card]) -> Any:
        """Seats that play one strategy share its count. Returns the table of those counts."""
        game, table = self._record[0], self._table[0]
        counters = [spec for spec in dict.fromkeys(seated) if plan.traits(spec).counts]
        books = [Playbook(plan.strategies[spec], plan.rules, plan.model) for spec in counters]
        game["counters"] = len(books)
        for tags, book in zip(game["tags"], books, strict=False):
            assert book.counting
            for card in plan.rules.deck:
                tags[self._code(card)] = book.counting.steps[card]
        seats = table["seats"][: len(seated)]
        seats["counter"] = [counters.index(spec) if spec in counters else -1 for spec in seated]
        seats["chips"] = self._bets[:, 0]
        table["playing"], table["spots"] = self._seats, plan.spots
        table["order"] = range(len(table["order"]))
        return count_table(books, cards) if books else None

    def compile(self) -> None:
        """Loads the kernel, and says so if it has to be compiled instead."""
        with event.install_listener("numba:compile", _Announcer()):  # pyright: ignore[reportUnknownMemberType]
            self.play(0, 0, 0)

    def play(self, seed: int, shoes: int, rounds: int, last_shoe: int | None = None) -> Played:
        """Plays so many shoes, but stops at `rounds` in all, or at `last_shoe` in the last."""
        # No round takes fewer than two cards for the dealer and each seat that plays.
        most = shoes * -(-self._cut // (4 if self._sits_out else 2 * self._seats + 2))
        places, lengths = (
            np.empty((min(rounds, most), self._seats), np.uint32),
            np.zeros(shoes, np.int64),
        )
        table, sized = self._table.copy(), (self._counts, self._bets, self._switchers)
        usual = table["written"] = self._seats * self._bets.shape[1] * records.RESULTS
        rows = np.empty(usual + places.size, ROW)

        def play_on(places: Any, lengths: Any) -> int:
            graph, rest = self._graph, (*sized, np.uint64(seed), rows, places, lengths)
            while blank := play(self._record, table, graph.nodes, *rest):
                graph.fill(blank)
            return int(table[0]["rounds"])

        limit = len(places) if last_shoe is None else play_on(places, lengths[:-1]) + last_shoe
        places = places[: play_on(places[:limit], lengths)]
        self._fill_usual(rows[:usual].reshape(self._seats, -1, records.RESULTS))
        return Played(rows[: table[0]["written"]], places, lengths[lengths > 0])

    def _fill_usual(self, rows: Any) -> None:
        """After play, which may have met new results."""
        stakes, pays = np.array([*self._graph.results]).T
        rows, chips = rows[:, :, : len(pays)], self._bets[: self._seats, :, None]
        rows["stake"], rows["net"] = chips * stakes, chips * pays
        rows["bet"], rows["hands"], rows["lost"] = CHIP * chips, chips > 0, 0
        rows["count"] = np.arange(rows.shape[1])[:, None]


class _Announcer(event.Listener):
    _said = False

    def on_start(self, event: object) -> None:
        if not self._said:
            print("Compiling the simulator, which takes a few seconds.", file=sys.stderr)
        self._said = True

    def on_end(self, event: object) -> None:
        pass


def _note_rules(game: Any, rules: Rules, kinds: list[Card]) -> None:
    game["hands"], game["infinite"] = rules.hands_dealt, rules.decks == "infinite"
    game["hole_card"], game["exposed"] = rules.dealer_peeks, rules.dealer_exposed
    game["hidden"] = rules.dealer_peeks and not rules.dealer_exposed
    for kind, card in enumerate(kinds):
        shown = Holding().plus(card.points)
        game["peeks"][kind] = dealer_peeks(rules, shown) or rules.dealer_exposed
        game["insures"][kind] = offers_insurance(rules, shown)
    _link_dealer(game["dealer"].T, rules, kinds)


def _link_dealer(links: Any, rules: Rules, kinds: list[Card]) -> None:
    for ending in range(records.DEALER_ENDINGS):
        links[ending] = ending
    drawing = [Holding()]
    # The list grows as it is walked.
    for state, hand in enumerate(drawing, records.DEALER_START):
        for kind, card in enumerate(kinds):
            drawn = hand.plus(card.points)
            if not dealer_draws(rules, drawn):
                links[state, kind] = ending_of(drawn)
                continue
            drawn = Holding(drawn.total, drawn.soft, min(drawn.count, 2))
            if drawn not in drawing:
                drawing.append(drawn)
            links[state, kind] = records.DEALER_START + drawing.index(drawn)
