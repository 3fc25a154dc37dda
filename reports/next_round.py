"""The answers about one round, for a terminal: a chart's return, removal, the dealer's endings."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rich.console import RenderableType, group
from rich.text import Text

from ..engine import Card, Rules
from ..solver.endings import NATURAL
from ..strategy.costs import Cost
from ..strategy.files import built_in_counts
from ..strategy.sheet import ACE_LAST
from .layout import columns, counted, heading, note
from .odds import RETURN_MEANS
from .odds_text import figures
from .terminal import printable

_COSTS_SHOWN = 10
_22 = -2


@group()
def returns_text(evs: Mapping[str, float]) -> Iterator[RenderableType]:
    """The first is the one that was asked for."""
    table = columns("Main bet", "Return", "EV", "House edge")
    for place, (name, ev) in enumerate(evs.items()):
        table.add_row(printable(Text(name)), *figures(ev), style="" if place else "bold")
    yield from ("", table, "")
    yield note(f"Each is for one round, without insurance. {RETURN_MEANS}")


@group()
def costs_text(costs: Sequence[Cost]) -> Iterator[RenderableType]:
    if not costs:
        yield Text("\nNo cell costs anything against the chart by totals.")
        return
    table = columns("Hand", "Against", "It says", "Better", "Cost", left=4)
    for each in costs[:_COSTS_SHOWN]:
        table.add_row(each.hand, each.up, each.play, each.better, f"{each.cost:.5%}")
    shown = min(len(costs), _COSTS_SHOWN)
    title = f"The costliest {shown} of {len(costs)} cells" if costs[shown:] else "Costly cells"
    yield from ("", heading(title), table, "")
    yield note("A cost is what the return would gain if that cell alone were put right.")


def correlations(rules: Rules, removal: Mapping[Card, float]) -> dict[str, float]:
    return {name: each.correlation(removal, rules.deck) for name, each in built_in_counts().items()}


def removal_document(rules: Rules, removal: Mapping[Card, float]) -> dict[str, Any]:
    counts = {name: {"betting_correlation": r} for name, r in correlations(rules, removal).items()}
    return {"removal": {str(card): ev for card, ev in removal.items()}, "counts": counts}


@group()
def removal_text(rules: Rules, removal: Mapping[Card, float]) -> Iterator[RenderableType]:
    decks = rules.decks
    assert isinstance(decks, int)
    effects = columns("Card gone", "Change in return", "For one in each deck")
    for card, ev in removal.items():
        effects.add_row(card, f"{ev:+.4%}", f"{ev * decks:+.3%}")
    counts = columns("Count", "Betting correlation")
    for name, r in sorted(correlations(rules, removal).items(), key=lambda each: -each[1]):
        counts.add_row(name, f"{r:.3f}")
    yield from ("", heading("Effects of removal"), effects, "", counts, "")
    yield note(
        f"Each change is exact, at best play with one card gone from {counted(decks, 'deck')}. The "
        "last column scales it, as books do. A correlation of 1 follows those changes perfectly."
    )


def dealer_document(dealer: Mapping[Card, Sequence[Fraction]]) -> dict[str, Any]:
    return {
        "dealer": {str(up): _endings(chances) for up, chances in dealer.items()},
        "dealer_22": {str(up): float(chances[_22]) for up, chances in dealer.items()},
    }


@group()
def dealer_text(
    rules: Rules, dealer: Mapping[Card, Sequence[Fraction]]
) -> Iterator[RenderableType]:
    on_22 = ["Of which 22"] * rules.dealer_22_pushes
    table = columns("Up", *map(str, range(17, 22)), "Blackjack", "Bust", *on_22)
    for up in filter(dealer.__contains__, ACE_LAST):
        shares = (*_endings(dealer[up]).values(), *[float(dealer[up][_22])] * len(on_22))
        table.add_row(up, *(f"{share:.2%}" if share else "" for share in shares))
    yield from ("", heading("How the dealer ends"), table, "")
    yield note("With no card of the round gone but the up card, and before any peek.")


def _endings(chances: Sequence[Fraction]) -> dict[str, float]:
    totals = {str(total): chance for total, chance in enumerate(chances[1:_22], 17)}
    endings = totals | {"blackjack": chances[NATURAL], "bust": sum(chances[_22:])}
    return {name: float(chance) for name, chance in endings.items()}
