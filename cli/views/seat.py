"""One bot's results by its count and by its bets, for a terminal."""

import math
from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from ...engine import Rules
from ...engine.rules.side_bets import SIDE_BETS
from ...lab.by_count import AtCount
from ...lab.estimates import FEW
from ...lab.outlook import risk_of_ruin
from ...lab.score import Z95, Counting, SeatScore
from ...reports.layout import columns, counted, heading, note
from ...reports.strategies import count_among, count_title
from ...reports.terminal import needs_ascii, printable
from ...strategy.strategy import Strategy
from .figures import percent


def seat_text(
    title: str, seat: SeatScore, counter: Strategy, rules: Rules
) -> Iterator[RenderableType]:
    by = counter.count and f"by {count_title(counter.count)} at the bet"
    if seat.sat_out:
        share = seat.sat_out / seat.rounds
        yield from ("", Text(f"{title} sat out {counted(seat.sat_out, 'round')}: {share:.1%}."))
    if seat.counting:
        yield from _by_count(f"{title} {by}", seat.counting.by_count, counter.counts(rules))
    if seat.counting and seat.first_bets:
        yield from ("", *_prospects(seat, seat.counting))
    if seat.bets:
        table = columns("Bet", "Rounds", "Staked", "Net", "EV per chip")
        names = [
            SIDE_BETS[each.bet].title if each.bet in SIDE_BETS else "Main" for each in seat.bets
        ]
        for name, bet in zip(names, seat.bets, strict=True):
            amounts = f"{bet.rounds:,}", f"{bet.staked:,.0f}", f"{bet.net:+,.2f}"
            table.add_row(name, *amounts, percent(bet.ev, bet.ev_error))
        yield from ("", heading(f"{title}: each bet apart"), table)
        for name, bet in zip(names[1:], seat.bets[1:], strict=True):
            yield from _by_count(f"{name} {by}", bet.by_count, counter.counts(rules))


def _by_count(title: str, rows: Sequence[AtCount], counts: range) -> Iterator[RenderableType]:
    table = columns("Count", "Rounds", "Share", "Average bet", "EV per unit bet", "SD", left=0)
    rounds = sum(row.rounds for row in rows)
    for row in rows:
        count = count_among(row.true_count, counts[0], counts[-1])
        often = count, f"{row.rounds:,}", f"{row.rounds / rounds:.1%}"
        if not row.average_bet and row.rounds >= FEW:
            table.add_row(*often, "out")
        elif row.sd is not None:
            figures = f"{row.average_bet:,.1f}", percent(row.ev, row.ev_error), f"{row.sd:.2f}"
            table.add_row(*often, *figures)
    if table.rows:
        yield from ("", printable(heading(title), needs_ascii()), table)


def _prospects(seat: SeatScore, counting: Counting) -> Iterator[Text]:
    bankroll = counted(counting.bankroll, "chip")
    if counting.n0 is None:
        yield Text(f"It showed no edge, so it has no N0, and would lose {bankroll} in the end.")
    else:
        margin, units = (
            Z95 * (seat.ev_per_round_error or math.inf),
            counting.bankroll / counting.stake,
        )
        low, high = (
            risk_of_ruin(seat.ev_per_round + by * margin, seat.sd_per_round, units)
            for by in (1, -1)
        )
        at = f" at a stake of {counting.stake:,}" * (counting.stake > 1)
        risk = f"{counting.risk_of_ruin:.1%} ({low:.1%} to {high:.1%})"
        yield Text(f"N0: {counting.n0:,.0f} rounds. SCORE: {counting.score:,.1f}.")
        yield Text(f"Risk of ruin with {bankroll}{at}: {risk}.")
    if abs(seat.ev) < Z95 * (seat.ev_error or math.inf):
        yield note("Its interval takes in zero, so play more rounds before you trust that.")
