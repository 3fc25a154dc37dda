"""A run's score, for a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType, group
from rich.text import Text

from ...bots.specs import label
from ...lab import score as scoring
from ...lab.plan import Plan
from ...lab.score import Z95, Comparison, Score, SeatScore, seat_title
from ...reports.changes import game_title
from ...reports.layout import columns, counted, heading, note
from ...reports.terminal import needs_ascii, printable
from .figures import chips, percent, plus_or_minus
from .risks import outlook_text, spread_text
from .seat import seat_text


@group()
def score_text(plan: Plan, score: Score) -> Iterator[RenderableType]:
    rounds = counted(score.rounds, "round")
    if not score.complete:
        rounds = f"stopped after {score.rounds:,} of {plan.rounds * plan.tables:,} rounds"
    tables = f" at {score.tables:,} tables" if score.tables > 1 else ""
    title = heading(f"{game_title(score.variant, score.set)}: {rounds}{tables}, seed {score.seed}")
    yield printable(title, needs_ascii())
    if not score.rounds:
        return
    seats = scoring.with_rival(score)
    evs = columns("Bot", "EV per unit bet", "Chips per round", "SD", "EV given up")
    totals = columns("Bot", "Rounds", "Hands", "First bets", "Total stakes", "Net")
    for seat in seats:
        title, lost = seat_title(score, seat), percent(seat.ev_lost, seat.ev_lost_error, "")
        per_round = chips(seat.ev_per_round, seat.ev_per_round_error)
        ev = percent(seat.ev, seat.ev_error)
        evs.add_row(
            title, ev, per_round, f"{seat.sd_per_round:,.2f}", lost if seat.ev_lost else "0"
        )
        amounts = (f"{seat.first_bets:,.0f}", f"{seat.total_stakes:,.0f}", f"{seat.net:+,.2f}")
        totals.add_row(title, f"{seat.rounds:,}", f"{seat.hands:,}", *amounts)
    yield from ("", evs, "", totals, "")
    yield note(
        f"{plus_or_minus()} is a 95% confidence interval. A unit bet is one chip of a round's "
        "first bet. SD is that of one round, in chips. EV given up is per unit bet, against the "
        "solver's play off a fresh shoe"
        + (", which a counter departs from on purpose." if any(s.counting for s in seats) else ".")
    )
    yield from spread_text(score)
    for seat in seats:
        yield from seat_text(seat_title(score, seat), seat, plan.counter(seat.bot), plan.rules)
    yield from outlook_text(score)
    if score.against:
        yield from ("", *_comparison(score.seats[0], score.against))


def _comparison(first: SeatScore, against: Comparison) -> Iterator[RenderableType]:
    ours, theirs = label(first.bot), label(against.rival.bot)
    difference, error = against.ev_difference, against.ev_difference_error
    per_round = chips(against.ev_per_round_difference, against.ev_per_round_difference_error)
    yield heading(f"{ours} less {theirs}, on the same shoes")
    yield Text(f"{percent(difference, error)} per unit bet, and {per_round} chips per round.")
    if error is None or abs(difference) <= Z95 * error:
        yield Text("Their winnings do not tell them apart.")
    else:
        yield Text(f"{ours if difference > 0 else theirs} does better per unit bet.")
    lost, error = against.ev_lost_difference, against.ev_lost_difference_error
    if lost and not (first.counting or against.rival.counting):
        yield Text(f"{ours if lost > 0 else theirs} gives up {percent(abs(lost), error, '')} more.")
