"""The quality of play and the luck that a board shows beside a player's result."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import astuple

from ..protocol import Play, ReviewedRound
from ..store.database import open_database
from .reckoning import Reckoning
from .review import reviewed_rounds

_ROUNDS_KEPT = 50_000
_VOID = Play(0, 0, 0, 0, 0.0, 0.0, 0.0)

_graded: dict[tuple[Path, str, int], Play] = {}
"""A settled round never changes, so a board that is asked for again grades only the new ones."""


def play_of(path: Path, player: str, rounds: Sequence[int]) -> Play:
    """`rounds` are ids of the player's, the newest first."""
    if len(_graded) > _ROUNDS_KEPT:
        _graded.clear()
    if new := [each for each in rounds if (path, player, each) not in _graded]:
        with open_database(path) as db:
            found = {each.id: _play(each) for each in reviewed_rounds(db, player, "exact", ids=new)}
        _graded.update({(path, player, each): found.get(each, _VOID) for each in new})
    plays = (astuple(_graded[path, player, each]) for each in rounds)
    return Play(*map(sum, zip(astuple(_VOID), *plays, strict=True)))


def _play(reviewed: ReviewedRound) -> Play:
    reckoning = Reckoning()
    reckoning.add(reviewed)
    return reckoning.play()
