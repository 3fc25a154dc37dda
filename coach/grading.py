"""Grades one decision. Only what nothing excuses is called a mistake."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ..engine import CHIP, Action, Amount, Card, Model, RoundEvent, Rules, Turn
from ..engine.events import Acted, Source
from ..engine.view import TableView
from ..protocol import Prices, Verdict
from ..refusal import Refusal
from ..solver.advice import TIE, Advice, rank
from ..solver.solver import solver_for
from ..strategy.basic import basic_of
from ..strategy.sheet import column_of, row_of, total_name, value_of

CLOSE = 0.01
"""A choice that gives up less than this share of the bet is too close to matter."""

KINDS = ("hard", "soft", "pair", "insurance", "switch")


def judge(
    rules: Rules,
    model: Model,
    turn: Turn,
    action: Action,
    bet: Amount,
    seen: Sequence[Card] | None,
    source: Source = "player",
    left: bool = False,
    step: int = 0,
) -> Verdict:
    """Costs go by a fresh shoe, as hints do. `seen`, the shoe's other cards, can only excuse."""
    solver = solver_for(rules, model)
    advice = solver.price(turn)
    best, loss, hand = advice.best, _loss(advice, action), hand_name(turn)
    verdict = Verdict(
        turn.cards, turn.up, action, best, advice.evs, 0.0, "best", hand, "Best play.", step=step
    )
    if turn.bets > 1 or turn.free or turn.exposed or turn.other:
        verdict = replace(
            verdict, bets=turn.bets, free=turn.free, exposed=turn.exposed, other=turn.other
        )
    if loss <= TIE:
        return verdict

    better = f"{best} is better than {action} by {round(loss * bet) / CHIP:,.2f} chips"
    if source == "timer":
        verdict = replace(verdict, left=left)
        why = "The seat was given up" if left else "Time ran out"
        grade, comment = "timeout", f"{why} on {hand}, where {better}."
    elif loss < CLOSE:
        grade, comment = "close", f"Too close to matter: on {hand}, {better}."
    elif basic_of(solver).by_totals(turn) is action:
        grade, comment = "chart", f"That follows the chart, but with these very cards {better}."
    elif not (shoe := _on_the_shoe(rules, turn, (best, action), seen)):
        grade, comment = "mistake", f"On {hand}, {better}."
    elif shoe.best is action:
        comment = f"Right for the cards seen, though a fresh shoe calls for {best}."
        return replace(verdict, best=action, evs=shoe.evs, grade="count", comment=comment)
    else:
        loss = _loss(shoe, action)
        verdict = replace(verdict, best=shoe.best, evs=shoe.evs)
        grade, comment = "close", f"Too close to matter, given the cards seen, on {hand}."
    return replace(verdict, cost=loss * bet, grade=grade, comment=comment)


def round_prices(rules: Rules, model: Model, events: Iterable[RoundEvent]) -> tuple[Prices, ...]:
    """What the hint would have said before each action of a stored round."""
    solver, view = solver_for(rules, model), TableView()
    prices: list[Prices] = []
    for event in events:
        if isinstance(event, Acted):
            turn = view.turn_behind(rules, event)
            # Insurance is priced even where the balance ruled it out.
            evs = solver.price(turn).evs
            advice = rank({action: evs[action] for action in turn.actions})
            prices.append(Prices(advice.best, advice.evs))
        view.apply(event)
    return tuple(prices)


def hand_name(turn: Turn) -> str:
    if turn.insurance:
        return "insurance"
    if turn.switching:
        hand = " and ".join(",".join(map(value_of, cards)) for cards in (turn.cards, turn.other))
    elif turn.bets > 1:
        hand = f"raised {total_name(turn.holding)}"
    else:
        hand = "free " * turn.free + row_of(turn)
    return f"{hand} v {column_of(turn)}"


def kind_of(hand: str) -> str:
    """Of a `hand_name`: hard, soft, pair, insurance or switch."""
    kinds = (word for word in hand.partition(" v ")[0].split() if word in KINDS)
    return next(kinds, "switch")


def _loss(advice: Advice, action: Action) -> float:
    return advice.evs[advice.best] - advice.evs[action]


def _on_the_shoe(
    rules: Rules, turn: Turn, rivals: tuple[Action, Action], seen: Sequence[Card] | None
) -> Advice | None:
    """The turn's EVs given the cards seen, if they bring the second rival close to the best."""
    if not seen or rules.decks == "infinite":
        return None
    # Only the exact model counts cards. The two rivals alone settle most cases, and cost less.
    solver = solver_for(rules, "exact")
    try:
        if _loss(solver.price(replace(turn, actions=rivals), seen), rivals[1]) >= CLOSE:
            return None
        advice = solver.price(turn, seen)
    except Refusal:
        # So few cards are left that the shoe has no price.
        return None
    return advice if _loss(advice, rivals[1]) < CLOSE else None
