"""New files that appear whole or not at all, and replace nothing."""

import os
from collections.abc import Generator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..refusal import Refusal


@contextmanager
def drafting(targets: Sequence[Path]) -> Generator[Path]:
    """A folder in which to write files of these names. They move once the block has succeeded."""
    home = targets[0].parent
    for target in targets:
        refuse_existing(target)
    try:
        drafts = TemporaryDirectory(".partial", "upcard-", home)
    except OSError as error:
        cause = f"Nothing can be written in {home}: {error.strerror}."
        raise Refusal("bad_path", f"{cause} Choose another folder.") from None
    with drafts as folder, ExitStack() as undo:
        yield Path(folder)
        for target in targets:
            # A move would replace a file that has appeared meanwhile, so the name is taken first.
            try:
                target.touch(exist_ok=False)
            except FileExistsError:
                raise _taken(target) from None
            undo.callback(target.unlink)
            Path(folder, target.name).replace(target)
        undo.pop_all()


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise _taken(path)


def _taken(path: Path) -> Refusal:
    advice = "Choose another name, or remove it first."
    return Refusal("file_exists", f"{path} exists already, and is never replaced. {advice}")
