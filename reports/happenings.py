"""The words for what happened in a round, by which rounds are searched."""

from collections.abc import Iterator

from ..engine import Action
from ..engine.events import DEALER, Acted, Dealt, Settled
from ..engine.rules.holding import Outcome, holding_of
from ..store.history import StoredRound

HAPPENINGS = (
    *map(str, (*Action, *Outcome)),
    *("side_bet", "timeout", "dealer_blackjack", "dealer_bust"),
)


def happenings(played: StoredRound, player: str | None = None) -> Iterator[str]:
    """The dealer's, and those of that player's seats or else of any. A word may come twice."""
    wagers = {each.seat: each for each in played.start.wagers if player in (None, each.name)}
    yield from ("side_bet" for wager in wagers.values() if wager.side_bets)
    for event in played.events:
        if type(event) is Acted and event.seat in wagers:
            yield event.action
            if event.source == "timer":
                yield "timeout"
        elif type(event) is Settled and event.seat in wagers:
            yield from (result.outcome for result in event.results if result.bet == "main")
    dealer = holding_of([e.card for e in played.events if type(e) is Dealt and e.seat == DEALER])
    if dealer.natural:
        yield "dealer_blackjack"
    if dealer.total > 21:
        yield "dealer_bust"
