"""What a screen may ask of the app that shows it."""

from collections.abc import Awaitable
from typing import Protocol

from textual.screen import Screen

from ..visit.visit import Visit
from .drawing.panels import Log


class Host(Protocol):
    visit: Visit
    journal: Log

    def attempt(self, request: Awaitable[object]) -> None:
        """Runs it in the background, and shows its refusal if it meets one."""

    def open(self, screen: Screen[None]) -> None: ...

    def fetch(self, screen: Awaitable[Screen[None]]) -> None:
        """Opens it when it is ready, unless the person has moved on by then."""

    def flash(self, message: str) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def catch_up(self) -> None:
        """Cuts any animation short."""

    def depart(self, *, quitting: bool) -> None:
        """To the lobby or out of the app, with a warning first where one is due."""
