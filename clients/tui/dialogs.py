"""Screens that open over another: a page to read, a question, a form and a list."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Input, Label, OptionList, Static

from ...refusal import Refusal
from ...reports.terminal import printable
from .drawing import colours
from .drawing.blocks import Block, flowed
from .widgets import Drawing, Key, KeyScreen, app_of, draw_keys, row_keys


class Dialog(KeyScreen):
    def __init__(self, title: str, keys: Sequence[Key] = ()) -> None:
        super().__init__()
        self._title, self._keys = title, keys

    def compose(self) -> ComposeResult:
        yield Drawing(lambda _w, _h: [Text(f" {self._title}", "bold")], "header")
        yield from self.body()
        yield self.footer()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def keys(self) -> Sequence[Key]:
        return [*self._keys, Key("escape", "Back", self.close, once=True)]

    def press(self, key: str, at: float) -> bool:
        return self.obey([*self.keys(), Key("q", "", self.close, once=True)], key, at)

    def close(self) -> None:
        if self.is_active:
            self.dismiss()


class Page(Dialog):
    """One block is prose. Several stand side by side where they fit."""

    def __init__(
        self, title: str, *blocks: Iterable[Text], keys: Sequence[Key] = (), at_end: bool = False
    ) -> None:
        super().__init__(title, keys)
        self._blocks = [[printable(line) for line in block] for block in blocks]
        self._at_end = at_end
        # Held, and not looked up: an answer may come while the screen is being taken apart.
        self._text = Static()
        self._view = VerticalScroll(self._text)

    def body(self) -> ComposeResult:
        yield self._view

    def keys(self) -> Sequence[Key]:
        view = self._view
        scroll = [Key("up", "Up", view.scroll_page_up), Key("down", "Down", view.scroll_page_down)]
        return [*(scroll if view.max_scroll_y else ()), *super().keys()]

    def show(self, title: str, lines: Iterable[Text]) -> None:
        """In place of what it has."""
        self._title, self._blocks = title, [[*map(printable, lines)]]
        self.on_resize()

    def on_resize(self) -> None:
        lines: Block = self._blocks[0]
        if len(self._blocks) > 1:
            rows = flowed(self._blocks, self.size.width - 1, gap=1)
            lines = [line for row in rows for line in (*row, Text())]
            self.add_class("wide")
        self._text.update(Text("\n").join(lines))
        self.call_after_refresh(self.redraw)
        if self._at_end:
            self._view.scroll_end(animate=False)


class Menu(Dialog):
    """Text and a list of keys. Any of them closes it."""

    def __init__(self, title: str, text: str, choices: Sequence[Key]) -> None:
        super().__init__(title)
        self._text, self._choices = text, choices

    def body(self) -> ComposeResult:
        yield Static(printable(Text(self._text)), id="question")
        yield Drawing(self._draw, "choices")

    def _draw(self, width: int, height: int) -> Block:
        lines = [line for key in self._choices for line in draw_keys([key], width, buttons=True)]
        spaced = [part for line in lines for part in (line, Text())]
        lines = spaced if len(spaced) <= height else lines
        columns = [lines[start : start + height] for start in range(0, len(lines), height)]
        return [line for row in flowed(columns, width, gap=3) for line in row]

    def press(self, key: str, at: float) -> bool:
        if any(choice.key == key for choice in self._choices):
            self.close()
        return self.obey(self._choices, key, at) or super().press(key, at)


def are_you_sure(warnings: Iterable[str | None], *choices: Key) -> Menu:
    stay = Key("n", "Stay", lambda: None, once=True)
    return Menu("Are you sure?", " ".join(filter(None, warnings)), [*choices, stay])


class Field(NamedTuple):
    name: str
    label: str
    value: str = ""
    note: str = ""


class Form(Dialog):
    """Stays open, with the reason, if `submit` refuses. A `brief` one shows one note at a time."""

    # Ahead of the field, or what is typed hard behind an arrow would go into the one just left.
    BINDINGS = [
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[dict[str, str]], Awaitable[object]],
        *,
        brief: bool = False,
    ) -> None:
        super().__init__(title)
        self.set_class(brief, "brief")
        self._fields, self._submit = fields, submit
        self._sending = False

    def body(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            for field in self._fields:
                with Vertical(classes="entry"):
                    with Horizontal(classes="field"):
                        yield Label(printable(Text(field.label)))
                        yield Input(field.value, name=field.name, compact=True)
                    if lines := [printable(Text(line)) for line in field.note.splitlines()]:
                        yield Static(Text("\n").join(lines), classes="note")
        yield Static(id="refusal")

    def keys(self) -> Sequence[Key]:
        # An App's worker, since this screen may be gone before the answer comes.
        send = Key("enter", "Done", lambda: app_of(self).run_worker(self._send()), once=True)
        moves = [Key("up", "Previous", self.focus_previous), Key("down", "Next", self.focus_next)]
        return [send, *moves, *super().keys()]

    async def _send(self) -> None:
        if self._sending:
            return
        self._sending = True
        try:
            await self._submit({box.name or "": box.value for box in self.query(Input)})
            self.close()
        except Refusal as refusal:
            for line in self.query("#refusal").results(Static):
                line.update(printable(Text(refusal.message, colours.LOST)))
        finally:
            self._sending = False


class Listing(Dialog):
    """`choose` is given a row's index."""

    def __init__(
        self,
        title: str,
        rows: Iterable[Text],
        choose: Callable[[int], object],
        keys: Sequence[Key] = (),
    ) -> None:
        super().__init__(title, keys)
        self._rows = OptionList(*map(printable, rows), compact=True)
        self._choose = choose

    def body(self) -> ComposeResult:
        yield self._rows

    def keys(self) -> Sequence[Key]:
        choose = Key("enter", "Open", self._rows.action_select, once=True)
        return [choose, *row_keys(self._rows), *super().keys()]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)
