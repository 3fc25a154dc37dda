"""Works out a count's indices: where it departs from the chart by totals, and what that gains."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, starmap
from typing import NamedTuple

from msgspec import Struct

from ...engine import Action, Holding, Model, Rules
from ...engine.rules.actions import HIT, SPLIT, STAND, legal_actions, offers_insurance
from ...engine.rules.holding import holding_of
from ...solver.progress import Progress, reporting
from ...solver.questions import insurance_turn
from ...solver.solver import solver_for
from ...solver.unseen import VALUES, Unseen
from ..basic import Basic, basic_of
from ..counts import Counting
from ..ramp import Ramp
from ..sheet import Sheet, Stake, chance_of, row_name, total_name
from .index import INSURANCE, Index
from .lines import SolverAt


class Departure(Struct, frozen=True):
    index: Index
    gain: float
    """About how many units it adds to the win of an average round."""


class _Decision(NamedTuple):
    hand: str
    up: str
    usual: Sequence[Action]
    """The chart's plays, best first."""
    at: Sequence[Mapping[Action, float]]
    """The EVs at the true counts of 0 and 1."""
    chances: Mapping[tuple[Action, ...], float]
    """How often it comes with each set of choices."""


def departures(
    rules: Rules, model: Model, counting: Counting, ramp: Ramp, progress: Progress | None = None
) -> list[Departure]:
    """The most valuable first, for a player who bets by this ramp."""
    trues = {whole: counting.true_at(whole) for whole in counting.span}
    weights = {whole: counting.share(whole) * ramp.units(whole) for whole in trues}
    gains = defaultdict[Index, float](float)
    for decision in _decisions(rules, model, counting, progress):
        for index, gain in _crossings(decision, trues, weights):
            # The rest of a pair's indices are those of its total.
            if "pair" not in index.hand or SPLIT in (index.play, index.otherwise):
                gains[index] += gain
    return sorted(starmap(Departure, gains.items()), key=lambda each: -each.gain)


@lru_cache(maxsize=32)
def ranked_indices(rules: Rules, model: Model, counting: Counting, ramp: Ramp) -> tuple[Index, ...]:
    return tuple(each.index for each in departures(rules, model, counting, ramp))


def _crossings(
    decision: _Decision, trues: Mapping[int, float], weights: Mapping[int, float]
) -> Iterator[tuple[Index, float]]:
    zero, one = decision.at
    evs = {w: {a: zero[a] + true * (one[a] - zero[a]) for a in zero} for w, true in trues.items()}
    for choices, chance in decision.chances.items():
        if not (legal := [action for action in decision.usual if action in choices]):
            continue
        best = {whole: max(legal, key=each.__getitem__) for whole, each in evs.items()}
        for (_, otherwise), (least, play) in pairwise(best.items()):
            if play is not otherwise:
                # It gains on the side of the index that the chart's own play is not on.
                above = legal.index(otherwise) < legal.index(play)
                gain = sum(
                    weights[whole] * abs(each[play] - each[otherwise])
                    for whole, each in evs.items()
                    if (whole >= least) == above
                )
                yield Index(decision.hand, decision.up, play, otherwise, least), chance * gain


def _decisions(
    rules: Rules, model: Model, counting: Counting, progress: Progress | None
) -> Iterator[_Decision]:
    basic, shoe = basic_of(solver_for(rules, model)), Unseen.fresh(rules)
    solvers = [SolverAt(rules, model, counting, true) for true in (0, 1)]
    sheets = [Sheet(solver, basic.columns, Stake()) for solver in solvers]
    longer = basic.first.by_row(basic.of_length(3, Stake()))
    longer = {row: hands for row, hands in longer.items() if row.startswith("hard")}
    for column, dealers in reporting(list(basic.columns.items()), progress):
        shown, often = holding_of(dealers[0]), sum(chance_of(shoe, each) for each in dealers)
        if offers_insurance(rules, shown) and not rules.dealer_exposed:
            # No hand is a better stand-in for all than that of no cards.
            turn = insurance_turn((), dealers[0][0])
            usual = list(basic.solver.price(turn).evs)
            at = [solver.price(turn).evs for solver in solvers]
            yield _Decision(INSURANCE, column, usual, at, {turn.actions: often})
        for row, chances in _chances(basic, column, often * rules.hands_dealt).items():
            if usual := basic.plays(row, column):
                at = [sheet.evs(basic.rows[row], column) for sheet in sheets]
                if row in longer and (drawn := chances.get((STAND, HIT))):
                    for evs, sheet in zip(at, sheets, strict=True):
                        _blend(evs, sheet.evs(longer[row], column), drawn / sum(chances.values()))
                yield _Decision(row, column, usual, at, chances)


def _blend(evs: dict[Action, float], longer: Mapping[Action, float], share: float) -> None:
    """A total is more often hit or stood on with three cards than with two, and they differ."""
    if longer:
        evs[STAND] += share * ((longer[STAND] - longer[HIT]) - (evs[STAND] - evs[HIT]))


def _chances(basic: Basic, column: str, often: float) -> dict[str, dict[tuple[Action, ...], float]]:
    """How often each row comes with each set of choices, leaving out removal and split hands."""
    rules, shown = basic.rules, holding_of(basic.columns[column][0])
    shoe = Unseen.fresh(rules)
    draws = [(card.points, chance) for card in VALUES if (chance := shoe.chance(card.points))]
    chances: dict[str, dict[tuple[Action, ...], float]] = defaultdict(lambda: defaultdict(float))
    drawing = {Holding(): often}
    while drawing:
        drawn = defaultdict[Holding, float](float)
        for hand, chance in drawing.items():
            for points, share in draws:
                drawn[hand.plus(points)] += chance * share
        drawing = {}
        for hand, chance in drawn.items():
            legal = legal_actions(rules, hand, 1, shown)
            play = HIT if hand.count < 2 else STAND
            if hand.count > 1 and legal and has_indices(rules, hand):
                row = _row(basic, hand)
                chances[row][legal] += chance
                usual = basic.plays(row, column) if row in basic.rows else ()
                play = next((action for action in usual if action in legal), STAND)
                if hand.pair and play is not SPLIT and row != total_name(hand):
                    chances[total_name(hand)][legal] += chance
            if play is HIT:
                drawing[hand] = chance
    return {row: each for row, each in chances.items() if row in basic.rows}


def _row(basic: Basic, hand: Holding) -> str:
    return row if (row := row_name(hand)) in basic.rows else total_name(hand)


def has_indices(rules: Rules, hand: Holding) -> bool:
    """Totals say too little of a raised or a free hand, or of one a card short of a long bonus."""
    long = [cards for cards in (rules.charlie_cards, *(b.cards for b in rules.bonus)) if cards]
    near = hand.count > 2 and any(hand.count + 1 >= cards for cards in long if cards > 3)
    return hand.bets == 1 and not (hand.free or near)
