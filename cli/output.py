"""Printing: results go to stdout, and everything else to stderr."""

from typing import TYPE_CHECKING

import click
import msgspec

if TYPE_CHECKING:
    from rich.console import Console


def print_json(document: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(document)).decode())


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


def console(*, stderr: bool = False) -> "Console":
    """Reads no markup in strings, so that a user's text stays text. Style with `rich.text.Text`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
