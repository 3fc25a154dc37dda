"""What is drawn around the felt: the header, the shoe, the bars of a hint, and the log."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from rich.text import Text

from .... import protocol as wire
from ....engine import Action, format_chips
from ...visit.pages import EV_MEANS, count_words, limits, pay_lines
from ...visit.standings import short_name
from ...visit.table_state import TableState
from ...visit.wording import goal_words, round_words
from . import colours
from .blocks import Block, aligned, beside, both_ends, first_that_fits, wrapped

_SHOE_BAR = 10
_TWO_PANES = 120
_FLASH_SECONDS = 4


def header(table: TableState, width: int, told: wire.Tournament | None = None) -> Text:
    if table.tournament:
        return _tournament_header(table, told, width)
    chips = (format_chips(table.balance), f"bold {colours.GOLD}")
    purse = Text.assemble(" ", (table.me, colours.MINE), "  ", chips, " play chips ")
    if not table.entered:
        return both_ends(Text.assemble((" upcard", "bold"), " · lobby"), purse, width)
    info = table.entered.table
    variant = f" · {info.variant}" if info.variant != info.name else ""
    round_id = f" · round {table.round}" if table.round else ""
    name, bets = (f" {info.name}", "bold"), f" · bets {limits(info)}"
    code = f" · code {table.entered.code}" if table.entered.code else ""
    choices = [code + about + round_id for about in (variant + bets, variant, "")] + [code]
    room = width - purse.cell_len
    title = first_that_fits(room, *(Text.assemble(name, about) for about in choices))
    return both_ends(title, purse, width)


def _tournament_header(table: TableState, told: wire.Tournament | None, width: int) -> Text:
    stack = (format_chips(table.balance), f"bold {colours.GOLD}")
    purse = Text.assemble(" ", (table.me, colours.MINE), " ")
    purse += Text.assemble(" stack ", stack, " ") if table.my_seats else Text()
    name, progress = table.at_table().table.name, f" · {round_words(table, told)}"
    goal = f" · {goal_words(table)}" * bool(table.in_turn)
    short = short_name(name)
    choices = (name, progress + goal), (short, progress + goal), (short, progress)
    titles = (Text.assemble((f" {name}", "bold"), about) for name, about in choices)
    return both_ends(first_that_fits(width - purse.cell_len, *titles), purse, width)


def table_notes(table: TableState) -> Iterator[Text]:
    """What the marks on the felt mean, and who waits beside it."""
    if table.room.paused:
        yield Text("Paused by the host", colours.lit(colours.GOLD))
    if table.in_turn:
        yield Text("◆ bets and plays first", colours.GOLD)
        yield Text(f"Bets {limits(table.at_table().table)}", colours.CHALK)
    if table.rules and (table.rules.free_splits or table.rules.free_double_on):
        yield Text("○ free: the house's chips", colours.WON)
    if table.room.queue:
        yield Text(f"{len(table.room.queue)} in line for a seat", colours.CHALK)


def hold_up(table: TableState) -> Text | None:
    """What keeps the server from answering, for as long as it does."""
    if not table.online:
        return Text(" The connection is lost. Reconnecting... ", colours.lit(colours.LOST))
    paused = " Play is paused, and the clocks with it. It resumes by itself. "
    return Text(paused, colours.lit(colours.GOLD)) if table.paused else None


def shoe_notes(table: TableState, show_count: bool) -> Iterator[Text]:
    assert table.entered
    if size := table.entered.shoe_size:
        left = max(0, size - table.dealt)
        full = round(_SHOE_BAR * left / size)
        bar = "■" * full + "·" * (_SHOE_BAR - full)
        yield Text.assemble("Shoe ", (bar, colours.PAPER), f" {left} left", style=colours.CHALK)
    if not table.checked:
        yield Text("No shoe checked yet", colours.CHALK)
    elif table.checked.fault:
        yield Text("✗ Last shoe FAILED its check", colours.lit(colours.LOST))
    else:
        yield Text("✓ Last shoe verified", colours.WON)
    if show_count and (count := table.count):
        yield Text(count_words(count).capitalize(), f"bold {colours.MINE}")


def pay_tables(entered: wire.Entered, in_full: bool) -> Iterator[Text]:
    """Under a heading, or "Dealer 22 pays" would read as a rule of the game."""
    if entered.side_bets:
        yield Text("Side bets:", colours.CHALK)
    for bet in entered.side_bets:
        best = next(iter(bet.pays.values()), "")
        pays = f": {', '.join(pay_lines(bet))}" if in_full else f" pays to {best}"
        yield Text.assemble((bet.title, "bold"), pays, style=colours.CHALK)


def _ev_bars(
    prices: wire.Hint | wire.Prices, width: int, height: int, chosen: Action | None
) -> Block:
    """Each bar runs left of its axis for a loss, and right for a gain."""
    caption = [Text(f" {EV_MEANS}", colours.QUIET)] * (height > 2)
    columns = -(-len(prices.evs) // max(1, height - len(caption)))
    room = min(72, width // max(1, columns))
    scale = max(1.0, *map(abs, prices.evs.values()))
    rows: Block = []
    for action, ev in prices.evs.items():
        label = Text(f"{'▶' if action is chosen else ' '}{action:<10}{ev:+.3f} ")
        half = max(1, (room - label.cell_len - 7) // 2)
        bar = "■" * max(1, round(half * abs(ev) / scale)) if ev else ""
        loss, gain = (bar, "") if ev < 0 else ("", bar)
        drawn = (loss.rjust(half), colours.LOST), "│", (gain.ljust(half), colours.WON)
        row = Text.assemble(label, "best " if action is prices.best else " " * 5, *drawn)
        row.stylize_before(f"bold {colours.GOLD}" if action is prices.best else "")
        rows.append(aligned(row, room))
    tall = -(-len(rows) // max(1, columns))
    bars = beside([rows[start : start + tall] for start in range(0, len(rows), tall or 1)])
    return bars + [aligned(line, width) for line in caption]


class Log:
    """Talk (chat, the coach and notices) is kept apart, or the play would sweep it away."""

    def __init__(self) -> None:
        self.everything: deque[Text] = deque(maxlen=500)
        self._play: deque[Text] = deque(maxlen=100)
        self._talk: deque[tuple[Text, float]] = deque(maxlen=100)
        self._flash = (Text(), 0.0)
        self._pinned: list[Text] = []

    def flash(self, line: Text | None) -> None:
        """The answer to a key. It soon goes, and takes the place of the last."""
        self._flash = (line, time.monotonic() + _FLASH_SECONDS) if line else (Text(), 0.0)

    def play(self, lines: Iterable[Text]) -> None:
        for line in lines:
            self._play.append(line)
            self.everything.append(line)

    def talk(self, lines: Iterable[Text], seconds: float) -> None:
        """In a narrow window it is on show for `seconds`."""
        for line in lines:
            self._talk.append((line, time.monotonic() + seconds))
            self.everything.append(line)

    def new_table(self) -> None:
        self._play.clear()

    def pin(self, lines: list[Text]) -> None:
        """They stay on show until a key shows that the person has seen them."""
        self._pinned += lines
        self.everything += lines

    def key_pressed(self) -> None:
        self._pinned = []
        self.flash(None)

    def draw(self, width: int, height: int, all_talk: bool = False) -> Block:
        if self._pinned:
            return self.recent(width, height)
        said = [line for line, _ in self._talk]
        if width >= _TWO_PANES:
            pane = width // 2 - 1
            panes = (self._play, said + [self._flash[0]] * (self._flash[1] > time.monotonic()))
            return beside([[aligned(x, pane) for x in _tail(p, pane, height)] for p in panes], 2)
        talk = _tail(said, width, height) if all_talk else self.recent(width, height)
        return _tail(self._play, width, height - len(talk)) + talk

    def recent(self, width: int, height: int) -> Block:
        if len(rows := wrapped(self._pinned, width)) > height:
            return [*rows[: max(0, height - 1)], Text("... j shows the rest.", colours.QUIET)]
        now = time.monotonic()
        lines = [line for line, until in (*self._talk, self._flash) if until > now]
        return _tail(lines, width, height - len(rows)) + rows


def bars_and_log(
    prices: wire.Hint | wire.Prices, chosen: Action | None, log: Log, width: int, height: int
) -> Block:
    """The log too where there is room for it."""
    if width < _TWO_PANES:
        return _ev_bars(prices, width, height, chosen)
    pane = min(width // 2, _TWO_PANES - 1) - 1
    bars = [aligned(row, pane) for row in _ev_bars(prices, pane, height, chosen)]
    return beside([bars, log.draw(pane, height)], gap=2)


def _tail(lines: deque[Text] | list[Text], width: int, height: int) -> Block:
    """Exactly as many of the last rows as fit."""
    last = list(islice(reversed(lines), height))[::-1]
    return wrapped(last, width)[-height:] if height else []
