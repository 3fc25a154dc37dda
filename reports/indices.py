"""A count's indices for people: as a table, as CSV and as JSON."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict
from rich.console import RenderableType, group

from ..solver.unseen import VALUES
from ..strategy.counts import Count, Counting
from ..strategy.indices.departures import Departure
from ..strategy.indices.index import INSURANCE, Index
from .exports.cells import csv_of
from .layout import columns, heading, note
from .strategies import count_title, signed

_ROUNDED = {"down": "down", "nearest": "to the nearest", "toward-zero": "toward zero"}


def words_of(index: Index) -> tuple[str, str, str, str]:
    """The hand, the play, the count from which to make it, and the play below that."""
    hand = index.hand if index.hand == INSURANCE else f"{index.hand} v {index.up}"
    return hand, index.play, signed(index.index), index.otherwise


def how_to_count(counting: Counting) -> Iterator[str]:
    count = counting.count
    yield tags_sentence(count)
    if not counting.balanced:
        yield f"Start each shoe at {signed(counting.start)}, and go by the running count."
    else:
        if by := counting.drift:
            yield f"Here a whole deck counts {by:+}: first take {by:+} off for each dealt."
        judged = f", to the nearest {count.deck_estimate} deck" * (count.deck_estimate != "exact")
        yield f"Divide by the decks unseen{judged}, and round {_ROUNDED[count.rounding]}."
    yield "An index chooses between its own two plays. It never overrules a third."


def tags_sentence(count: Count) -> str:
    return f"Count {'; '.join(_tag_words(count))}."


def _tag_words(count: Count) -> Iterator[str]:
    cards: dict[float, list[str]] = defaultdict(list)
    for card, black, red in zip(VALUES, count.black, count.red, strict=True):
        for tag, colour in [(red, "")] if red == black else [(red, "red "), (black, "black ")]:
            cards[tag].append(f"{colour}{card}")
    for tag in sorted(filter(None, cards), reverse=True):
        yield f"{signed(tag)} for {', '.join(cards[tag])}"


@group()
def indices_text(
    game: str, counting: Counting, found: Sequence[Departure], top: int | None
) -> Iterator[RenderableType]:
    yield heading(f"{game}: indices by the {count_title(counting.count)}")
    table = columns("Hand", "Play", "From", "Below it", "Gain", "So far", left=4)
    whole, so_far = sum(each.gain for each in found), 0.0
    for each in found[:top]:
        so_far += each.gain
        table.add_row(
            *words_of(each.index), f"{100 * each.gain:.4f}", f"{so_far / (whole or 1):.0%}"
        )
    yield from ("", table, "", *map(note, how_to_count(counting)))
    yield note(
        "Gain is about how many units it wins in 100 rounds over the chart by totals, with the "
        f"count's own ramp. So far is the share of what all {len(found)} gain."
    )


def indices_document(found: Sequence[Departure]) -> list[dict[str, Any]]:
    return [asdict(each.index) | {"gain": each.gain} for each in found]


def indices_csv(found: Sequence[Departure]) -> str:
    rows = [row | {"gain": f"{row['gain']:.8f}"} for row in indices_document(found)]
    return csv_of((*Index.__struct_fields__, "gain"), rows)
