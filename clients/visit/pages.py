"""The server's replies as lines of text, the same in both terminal clients."""

import math
import textwrap
from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

from ... import protocol as wire
from ...engine import Rules, format_chips
from ...reports.layout import counted, heading, note
from ...reports.narration import net_style
from ...reports.times import local_time
from ...strategy.counts import Reading
from ..connection.address import Address
from ..connection.shoe_watch import ShoeChecked

EV_MEANS = "EV: the average win, in bets. -0.5 loses half your bet."

_NARROWEST_NOTE = 39
_IN_A_TOURNAMENT = (
    "You play against the others: the biggest stacks after the last round go through, or win.",
    "The button moves on each round. Its seat bets first, and each bet is seen before the next.",
    "A tie for a place that matters plays one more round. Your account's balance is not touched.",
)


def limits(table: wire.TableInfo | wire.TournamentInfo) -> str:
    return f"{format_chips(table.min_bet)} to {format_chips(table.max_bet)}"


def on_each(table: wire.TableInfo) -> str:
    """To follow the amount of a bet."""
    return " on each of two hands" if table.hands > 1 else ""


def pay_lines(bet: wire.SideBetInfo) -> list[str]:
    return [f"{line.replace('_', ' ')} {ratio}" for line, ratio in bet.pays.items()]


def rules_page(entered: wire.Entered) -> Iterator[Text]:
    yield heading("How to play")
    yield from map(Text, entered.how_to_play)
    yield Text()
    yield heading(f"The rules of {entered.table.variant}")
    yield from (Text(f"- {line}") for line in entered.summary)
    chips = "tournament chips" if entered.tournament else "chips of play money"
    yield Text(f"- Bets are from {limits(entered.table)} {chips}{on_each(entered.table)}")
    if entered.tournament:
        yield from (Text(), heading("In a tournament"), *map(Text, _IN_A_TOURNAMENT))
    if entered.side_bets:
        yield Text()
        yield heading("Side bets")
    for bet in entered.side_bets:
        yield Text.assemble((bet.title, "bold"), f" ({bet.name}) wins when {bet.summary}.")
        yield Text(f"  {', '.join(pay_lines(bet))}")


def lobby_rules_page() -> Iterator[Text]:
    from ...reports.rules_text import how_to_play

    yield heading("How to play classic blackjack")
    yield from map(Text, how_to_play(Rules.load("classic")))
    yield note("Other variants differ. At a table, this page gives that table's own rules.")


def hint_page(hint: wire.Hint) -> Iterator[Text]:
    yield Text.assemble("Hint: ", (hint.best, "bold green"), ". The EV of each choice, in bets:")
    yield from (Text(f"  {action:<10}{ev:+.4f}") for action, ev in hint.evs.items())


def chart_blocks(chart: wire.Chart, width: int) -> list[list[Text]]:
    """A grid for each part, and last what the letters mean. None is wider than `width`."""
    kinds = groupby(chart.rows, lambda row: row.label.split()[0])
    parts = chart.parts or [wire.ChartPart("", "", chart.ups, tuple(rows)) for _, rows in kinds]
    notes = [Text(f"{code:<3} {words}") for code, words in chart.legend.items()]
    if chart.exceptions:
        notes += [Text(), heading("Two-card exceptions"), *map(Text, chart.exceptions)]
    notes += [Text()] * bool(chart.notes) + [*map(note, chart.notes)]
    return [*(block for part in parts for block in _grids(part, width)), _filled(notes, width)]


def _grids(part: wire.ChartPart, width: int) -> Iterator[list[Text]]:
    """One that is too wide is cut between columns, and each piece has the rows' labels."""
    from ...reports.charts.text import grid

    def pieces(count: int) -> Iterator[list[Text]]:
        step = math.ceil(len(part.ups) / count)
        for start in range(0, len(part.ups), step):
            span = slice(start, start + step)
            rows = [wire.ChartRow(row.label, row.cells[span]) for row in part.rows]
            yield list(grid(part.ups[span], rows).split())

    cuts = (list(pieces(count)) for count in range(1, len(part.ups) + 1))
    fits = (cut for cut in cuts if all(piece[0].cell_len <= width for piece in cut))
    for piece in next(fits, None) or pieces(1):
        room = max(piece[0].cell_len, min(width, _NARROWEST_NOTE))
        title = Text.assemble(heading(part.title), note(f" ({part.across.lower()} across)"))
        titles = [title if title.cell_len <= room else heading(part.title)] * bool(part.title)
        yield [*titles, *piece, *_filled([note(part.note)] * bool(part.note), room)]


def _filled(lines: list[Text], width: int) -> list[Text]:
    rows = ((textwrap.wrap(line.plain, max(1, width)) or [""], line.style) for line in lines)
    return [Text(row, style) for wrapped, style in rows for row in wrapped]


def history_page(history: wire.History, *, of_tournament: bool = False) -> Iterator[Text]:
    """A tournament's has every table's rounds, and no balance."""
    if not history.rounds:
        yield Text("It has had no round yet." if of_tournament else "You have played no round yet.")
    for played in history.rounds:
        line = Text(f"Round {played.id}, {local_time(played.at):%Y-%m-%d %H:%M}, at {played.table}")
        net = (format_chips(played.net, signed=True), net_style(played.net))
        if of_tournament:
            yield Text.assemble(line, ": you ", net) if played.net else line
        else:
            yield Text.assemble(line, ": ", net, f", leaving {format_chips(played.balance)}")


def sign_in_page(address: Address, name: str, code: wire.SignInCode) -> Iterator[Text]:
    yield Text("Open this link in a browser, or give it to `upcard join` in quotes:")
    yield Text(address.link(name=name, signin=code.code), "bold")
    when = "any number of times, until you make another. Keep it as you would a password"
    if code.seconds:
        when = f"once, within {counted(max(1, code.seconds // 60), 'minute')}"
    yield note(f"It signs in as {name}, {when}. Show it to no one else.")


def shoe_line(checked: ShoeChecked) -> Text:
    shoe = f"Shoe {checked.shoe}" + (f" at {checked.left}" if checked.left else "")
    if checked.fault:
        return Text(f"{shoe} FAILED its check: {checked.fault}.", "bold red")
    seed = "with your seed in it" if checked.seeded else "which had no seed of yours"
    cards = f"the {counted(checked.cards, 'card')} that you saw"
    return Text(f"{shoe} verified: {cards} match its shuffle, {seed}.", "green")


def count_words(count: Reading) -> str:
    running = f"{count.running:+g}" if count.running else "0"
    return f"running {running}, true {count.true:+z.1f}"
