"""The parts that every screen is made of."""

import asyncio
import signal
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import App
from textual.color import Color
from textual.filter import LineFilter, NoColor
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import OptionList

from ...reports.terminal import printable
from .drawing import colours
from .drawing.blocks import Block, flowed

_IN_ASCII = str.maketrans("♠♥♦♣▏│░■●○◆▶·…✓✗←→↑↓", "SHDC||##*o@>-.+x<>^v")
_BLOCKS = range(0x2500, 0x25A0)
_DOUBLE_TAP = 0.4
_KEY_NAMES = {"escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}


class Key(NamedTuple):
    key: str
    label: str
    do: Callable[[], object]
    once: bool = False
    """Whether a double tap counts as one, so that its second half does nothing on any screen."""
    dim: bool = False
    """For a choice that is not open. Its `do` says why."""


def app_of(widget: Widget) -> "BaseApp":
    return cast("BaseApp", widget.app)  # pyright: ignore[reportUnknownMemberType]


class Drawing(Widget):
    """Shows the lines that `draw` makes for its size. One that `grows` is as tall as they are."""

    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], Block], id: str, grows: bool = False) -> None:
        super().__init__(id=id)
        self._draw, self._grows = draw, grows
        self.lines: Block = []

    def redraw(self) -> None:
        width, height = self.size
        lines = self._draw(width, height) if width and height else []
        if lines != self.lines:
            self.lines = lines
            self.refresh()
            if self._grows:
                self.styles.height = max(1, len(lines))

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        line = printable(self.lines[y]) if y < len(self.lines) else Text()
        segments = Text.assemble(line).render(app_of(self).console)
        strip = Strip(segments).adjust_cell_length(self.size.width, Style())
        return strip.apply_style(self.rich_style)


def row_keys(rows: OptionList) -> list[Key]:
    """The list's own bindings run late, so an Enter hard behind one would take the wrong row."""
    return [Key("up", "Up", rows.action_cursor_up), Key("down", "Down", rows.action_cursor_down)]


def draw_keys(keys: Iterable[Key], width: int, *, buttons: bool = False) -> Block:
    """Each can be clicked. Buttons close up when there is no room for them."""
    keys = list(keys)
    rows: list[Block] = []
    for pad in (" ", "") if buttons else ("",):
        rows = flowed(([_draw_key(key, pad, buttons)] for key in keys), width, 2 - buttons)
        if len(rows) < 2:
            break
    return [row[0] for row in rows]


def fitting_keys(spare: Sequence[Key], kept: Sequence[Key], width: int) -> Block:
    """On one row: as many of the first as there is room for, and then the others."""
    shown, kept = [*spare], [key for key in kept if key.label]
    while shown and len(draw_keys([*shown, *kept], width)) > 1:
        shown.pop()
    return draw_keys([*shown, *kept], width)


def _draw_key(key: Key, pad: str, button: bool) -> Text:
    name = f"{pad}{_KEY_NAMES.get(key.key, key.key.title() if key.key[1:] else key.key)}{pad}"
    cap = colours.lit(colours.GOLD) if button else f"bold {colours.GOLD}"
    label = "bold on #39443f" if button else colours.QUIET
    if key.dim:
        cap = label = f"strike {colours.QUIET}"
    text = Text.assemble((name, cap), (f" {key.label}{pad}", label))
    text.apply_meta({"key": key.key})
    return text


class KeyScreen(Screen[None]):
    """A key and a click on its picture do the same."""

    def keys(self) -> Sequence[Key]:
        raise NotImplementedError

    def press(self, key: str, at: float) -> bool:
        """Returns whether the key meant anything. `at` is its event's time."""
        return self.obey(self.keys(), key, at)

    def obey(self, keys: Iterable[Key], key: str, at: float) -> bool:
        for each in keys:
            if each.key == key:
                if each.once:
                    app_of(self).tapped = (key, at)
                each.do()
                return True
        return False

    def footer(self) -> Drawing:
        return Drawing(lambda width, _: draw_keys(self.keys(), width), "footer", grows=True)

    def buttons(self, keys: Callable[[], Iterable[Key]]) -> Drawing:
        return Drawing(lambda width, _: draw_keys(keys(), width, buttons=True), "buttons", True)

    def redraw(self) -> None:
        for drawing in self.query(Drawing):
            drawing.redraw()

    def on_key(self, event: events.Key) -> None:
        key = event.character.lower() if event.character and event.is_printable else event.key
        # Keys that came in a burst may arrive after the first has opened another screen.
        if not self.is_active or self._is_echo(key, event.time) or self.press(key, event.time):
            event.stop()
            event.prevent_default()
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        if (key := event.style.meta.get("key")) and not self._is_echo(key, event.time):
            self.press(key, event.time)
            self.redraw()

    def _is_echo(self, key: str, at: float) -> bool:
        """A key that is held down stays one press."""
        app = app_of(self)
        echo = key == app.tapped[0] and at - app.tapped[1] < _DOUBLE_TAP
        app.tapped = (key if echo else "", at)
        return echo


class _AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [part if part.text.isascii() else _in_ascii(part) for part in segments]


def _in_ascii(segment: Segment) -> Segment:
    chars = (
        char if char.isascii() else " " if ord(char) in _BLOCKS else "?" * Segment(char).cell_length
        for char in segment.text.translate(_IN_ASCII)
    )
    return Segment("".join(chars), segment.style)


class BaseApp(App[None]):
    """The look, and the plainer ones for a terminal with no colour or no Unicode."""

    CSS_PATH = "table.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, ascii_only: bool) -> None:
        super().__init__()
        self.tapped: tuple[str, float] = ("", 0.0)
        """The last key and its time, if it is one that acts `once`."""
        self.ansi_theme_dark = colours.NAMED
        self._plainer: list[LineFilter] = [_AsciiOnly()] if ascii_only else []
        if self.no_color:
            self._plainer.append(NoColor())

    def on_load(self) -> None:
        loop = asyncio.get_running_loop()
        # Textual makes tasks start eagerly, which a server on the same loop does not expect.
        loop.set_task_factory(None)
        # Or the terminal would be left as it is.
        with suppress(NotImplementedError):  # Windows.
            loop.add_signal_handler(signal.SIGTERM, self.exit)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._plainer]
