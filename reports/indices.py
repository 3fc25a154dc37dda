"""A count's indices for people: as a table, as CSV and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict
from rich.console import RenderableType, group

from ..strategy.counts import Counting
from ..strategy.indices.departures import Departure
from ..strategy.indices.index import INSURANCE, Index
from .exports.cells import csv_of
from .layout import columns, heading, note
from .strategies import count_title, how_to_count, signed


def words_of(index: Index) -> tuple[str, str, str, str]:
    """The hand, the play, the count from which to make it, and the play below that."""
    hand = index.hand if index.hand == INSURANCE else f"{index.hand} v {index.up}"
    return hand, index.play, signed(index.index), index.otherwise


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
