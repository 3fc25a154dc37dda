"""Best play off a fresh shoe: hand by hand, and summed up by totals as people learn it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import combinations_with_replacement

from ..engine import Action, Turn
from ..engine.rules.actions import DOUBLE, HIT, RAISES, STAND
from ..engine.rules.holding import holding_of
from ..solver.advice import rank
from ..solver.solver import Solver
from ..solver.unseen import VALUES, Unseen
from .points import Points
from .sheet import (
    ACE_LAST,
    ROWS,
    Columns,
    Hand,
    Sheet,
    Stake,
    chance_of,
    column_of,
    row_of,
    total_name,
)

_SAMPLE = 8
"""There are thousands of long hands, so a row of them goes by this many of its likeliest."""

_LONGEST = 7
"""The most cards that a chart tells apart."""


class Basic:
    """Hands and up cards that the variant's deck cannot deal are left out."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.rules = solver.rules
        self._shoe = Unseen.fresh(self.rules)
        self._values = [card for card in VALUES if self._shoe.chance(card.points)]
        self.ups = tuple(card for card in ACE_LAST if card in self._values)
        self.hands: tuple[Hand, ...] = tuple(combinations_with_replacement(self._values, 2))
        self.columns = self._columns()
        self.first = self._first_sheet(Stake(), self.hands)
        """For hands with the player's own bet on them."""
        self.rows, self.plays = self.first.rows, self.first.plays
        self.hits_from = cache(self.hits_from)
        self._long_sheet = cache(self._long_sheet)

    @cached_property
    def free(self) -> Sheet | None:
        """For the hands that free splits add."""
        if not self.rules.free_splits or self.rules.max_hands == 1:
            return None
        hands = [(card, drawn) for card in self._values for drawn in self._values]
        # Which card was split hardly matters, and each that is asked about costs a solve.
        by_cards = {frozenset(hand): hand for hand in reversed(hands) if self._is_free(hand)}
        return self._first_sheet(Stake(free=True), list(by_cards.values()))

    @cached_property
    def raised(self) -> dict[int, Sheet]:
        """By its stake in bets, for a raised hand that may be rescued or redoubled."""
        offered = {action for hand in self.hands for action in self.first.turn(hand).actions}
        stakes = [times for action, times in RAISES.items() if action in offered]
        sheets = {bets: self._raised_sheet(self.first, self.hands, bets) for bets in stakes}
        for bets in (2, 4)[: self.rules.redoubles] if sheets else ():
            before = [hand for row in sheets[bets].rows.values() for hand in row]
            sheets[2 * bets] = self._raised_sheet(sheets[bets], before, 2 * bets)
        return {bets: sheet for bets, sheet in sheets.items() if sheet.rows}

    @cached_property
    def points(self) -> Points:
        """For a game with a switch."""
        return Points(self.solver, self.first, self.hands)

    @property
    def counts(self) -> range:
        """The numbers of cards at which a hand could be drawing for a Charlie or a bonus."""
        longest = self.rules.charlie_cards or max(
            (b.cards or 0 for b in self.rules.bonus), default=0
        )
        return range(3, min(longest, _LONGEST + 1))

    def first_move(self, hand: Hand, column: str) -> Action:
        evs = self.first.evs([hand], column) if self.first.turn(hand).actions else None
        return rank(evs).best if evs else STAND

    def hits_from(self, row: str, column: str, stake: Stake) -> int | None:
        """The number of cards from which a cell's play gives way to a hit, if it ever does."""
        usual, least = self._sheet(stake).plays(row, column), None
        for count in reversed(self.counts):
            sheet = self._long_sheet(count, stake)
            if row in sheet.rows and (plays := sheet.plays(row, column)):
                if plays[0] is not HIT or next((a for a in usual if a in plays), HIT) is HIT:
                    break
                least = count
        return least

    def sheet_of(self, turn: Turn) -> Sheet | None:
        if turn.bets > 1:
            return self.raised.get(turn.bets)
        return self.free if turn.free else self.first

    def by_totals(self, turn: Turn) -> Action | None:
        """What the chart says. It is silent on insurance."""
        if turn.switching:
            return self.points.choice(turn)
        sheet, row, column = self.sheet_of(turn), row_of(turn), column_of(turn)
        if turn.insurance or not sheet or row not in sheet.rows:
            return None
        long = turn.bets == 1 and len(turn.cards) > 2
        if (
            long
            and (least := self.hits_from(row, column, sheet.stake))
            and len(turn.cards) >= least
        ):
            return HIT
        return next((action for action in sheet.plays(row, column) if action in turn.actions), None)

    def _columns(self) -> Columns:
        if not self.rules.dealer_exposed:
            return {up: [(up,)] for up in self.ups}
        totals: dict[str, list[Hand]] = defaultdict(list)
        for hand in self.hands:
            totals[total_name(holding_of(hand))].append(hand)
        return {name: totals[name] for name in ROWS if name in totals}

    def _sheet(self, stake: Stake) -> Sheet:
        return self.free if stake.free and self.free else self.first

    def _is_free(self, hand: Hand) -> bool:
        """Whether a free split's hand can come to these cards, and play them as any other hand."""
        first, drawn = (card.points for card in hand)
        return first != 10 and (first != 1 or drawn == 1 or self.rules.hit_split_aces)

    def _first_sheet(self, stake: Stake, hands: Iterable[Hand]) -> Sheet:
        """A row's hands are those of two cards, or else of three, or else a pair."""
        sheet = Sheet(self.solver, self.columns, stake)
        two, three = sheet.by_row(hands), sheet.by_row(self.of_length(3, stake))
        pairs = {total_name(holding_of(two[row][0])): two[row] for row in two if "pair" in row}
        if stake.free and not self.rules.hit_split_aces:
            pairs.pop("soft 12", None)
        sheet.unsplit = pairs.keys() - two.keys() - three.keys()
        sheet.rows = {row: held for row in ROWS if (held := (pairs | three | two).get(row))}
        return sheet

    def _long_sheet(self, count: int, stake: Stake) -> Sheet:
        return self._sampled(stake, self.of_length(count, stake))

    def _raised_sheet(self, before: Sheet, hands: Iterable[Hand], bets: int) -> Sheet:
        doubling = (hand for hand in hands if DOUBLE in before.turn(hand).actions)
        drawn = (
            sorted((*hand, card), key=VALUES.index) for hand in doubling for card in self._values
        )
        return self._sampled(Stake(bets), dict.fromkeys(map(tuple, drawn)))

    def _sampled(self, stake: Stake, hands: Iterable[Hand]) -> Sheet:
        def likeliest(some: Iterable[Hand], count: int) -> list[Hand]:
            chances = {hand: chance for hand in some if (chance := chance_of(self._shoe, hand))}
            return sorted(chances, key=chances.__getitem__, reverse=True)[:count]

        columns = {name: likeliest(dealers, 1) for name, dealers in self.columns.items()}
        sheet = Sheet(self.solver, columns, stake)
        rows = {row: likeliest(held, _SAMPLE) for row, held in sheet.by_row(hands).items()}
        sheet.rows = {row: held for row, held in rows.items() if held}
        return sheet

    def of_length(self, count: int, stake: Stake) -> Iterator[Hand]:
        """Under 21. A free hand's first card must be one that was split, and plays on."""
        for hand in combinations_with_replacement(self._values, count):
            if sum(card.points for card in hand) < 21:
                at = hand.count(VALUES[0]) if stake.free and not self.rules.hit_split_aces else 0
                if not stake.free or (at < count and hand[at].points != 10):
                    yield hand[at:] + hand[:at]


@lru_cache(maxsize=32)
def basic_of(solver: Solver) -> Basic:
    return Basic(solver)
