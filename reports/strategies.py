"""A strategy's parts in words."""

from collections import defaultdict
from collections.abc import Iterator

from ..solver.unseen import VALUES
from ..strategy.counts import Count, Counting
from ..strategy.indices.lines import AtCount
from ..strategy.ramp import Ramp

ROUNDED = {"down": "down", "nearest": "to the nearest", "toward-zero": "toward zero"}


def signed(count: float) -> str:
    return f"{count:+g}" if count else "0"


def count_among(count: int, lowest: int, highest: int) -> str:
    """As a row of a table, whose two ends take in all beyond them."""
    return signed(count) + {lowest: " or less", highest: " or more"}.get(count, "")


def count_title(count: Count) -> str:
    return f"{count.name} {'running' if count.imbalance else 'true'} count"


def shoe_words(at: AtCount | None) -> str:
    return f"at a {count_title(at.count)} of {signed(at.whole)}" if at else "off a fresh shoe"


def ramp_words(ramp: Ramp) -> str:
    bets = [f"{units} from {signed(count)}" for count, units in ramp.steps]
    if not ramp.steps:
        bets = ["1 unit"]
    elif ramp.units(lowest := ramp.steps[0][0] - 1):
        bets.insert(0, f"1 unit below {signed(lowest + 1)}")
    else:
        bets[0] = bets[0].replace(" from", " units from")
    out = "" if ramp.sit_out_at is None else f" Sit out at {signed(ramp.sit_out_at)} or less."
    return f"Bet {', '.join(bets)}.{out}"


def how_to_count(counting: Counting) -> Iterator[str]:
    count = counting.count
    yield tags_sentence(count)
    if not counting.balanced:
        yield f"Start each shoe at {signed(counting.start)}, and go by the running count."
    else:
        yield from drift_words(counting)
        judged = f", to the nearest {count.deck_estimate} deck" * (count.deck_estimate != "exact")
        yield f"Divide by the decks unseen{judged}, and round {ROUNDED[count.rounding]}."
    yield "An index chooses between its own two plays. It never overrules a third."


def drift_words(counting: Counting) -> Iterator[str]:
    if by := counting.drift:
        yield f"Here a whole deck counts {by:+}: first {drift_undone(by)}."


def drift_undone(drift: float) -> str:
    return f"{f'take {drift:g} off' if drift > 0 else f'add {-drift:g}'} for each deck dealt"


def tags_sentence(count: Count) -> str:
    return f"Count {'; '.join(_tag_words(count))}."


def _tag_words(count: Count) -> Iterator[str]:
    cards: dict[float, list[str]] = defaultdict(list)
    for card, black, red in zip(VALUES, count.black, count.red, strict=True):
        for tag, colour in [(red, "")] if red == black else [(red, "red "), (black, "black ")]:
            cards[tag].append(colour + card.replace("10", "tens and faces"))
    for tag in sorted(filter(None, cards), reverse=True):
        yield f"{signed(tag)} for {', '.join(cards[tag])}"
