"""A player's priced rounds and their answers in drills, from a database or from a server."""

from pathlib import Path
from typing import TypeAlias

import click

from ...engine import Model
from .database_source import DatabaseSource
from .filters import Filters
from .options import together
from .server_source import ServerSource

Source: TypeAlias = DatabaseSource | ServerSource

source_options = together(
    click.option(
        "--player", metavar="NAME", help="Whose rounds.  [default: the name you last played under]"
    ),
    click.option(
        "--server", metavar="URL", help="Take your rounds from a server that you have played on."
    ),
)


def source_of(
    db: Path, server: str | None, player: str | None, model: Model, filters: Filters | None = None
) -> Source:
    filters = filters or Filters()
    if server is None:
        return DatabaseSource(db, player, model, filters)
    return ServerSource(server, player, filters)
