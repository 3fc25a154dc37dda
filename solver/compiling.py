"""Compiles kernels with numba, and keeps them on disk. Importing this does not import numba."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from ..engine.rules import Rules
from ..engine.rules.holding import Holding
from .unseen import Unseen

F = TypeVar("F", bound=Callable[..., Any])

_SOLVER_KERNELS = Path(__file__).parent / "exact" / "kernels.py"

_NOT_KEPT = "It cannot be kept, since your cache folder is not writable."

_sources: dict[int, set[Path]] = {}
"""By each kernel's id, the files that its machine code may come from."""


def kernel(function: F) -> F:
    """Compiles a function at its first call. It runs without the GIL, and checks no division.

    numba's own cache misses an edit to a kernel that is called from another file, so the folder
    is named after the function's file and those of the kernels imported into it.
    """
    numba: Any = __import__("numba")
    sources = {Path(function.__code__.co_filename)}
    for value in function.__globals__.values():
        sources |= _sources.get(id(value), set())
    folder = _cache_folder(sources)
    # numba reads this setting as it decorates, and a user's own kernels must not see ours.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiled = numba.njit(function, cache=_writable(folder), nogil=True, error_model="numpy")
    finally:
        numba.config.CACHE_DIR = theirs
    _sources[id(compiled)] = sources
    return compiled


def is_compiled() -> bool:
    """Whether the exact solver can start without compiling."""
    if compile_kernels.cache_info().currsize:
        return True
    # numba reads no cache that it cannot write to.
    receipt = _receipt()
    return _writable(receipt.parent) and receipt.exists()


@cache
def compile_kernels() -> None:
    """Makes the exact solver ready: from the disk, or by compiling, which it says on stderr."""
    receipt = _receipt()
    if not is_compiled():
        once = "It is kept for next time." if _writable(receipt.parent) else _NOT_KEPT
        print(f"Compiling the solver, which takes a few seconds. {once}", file=sys.stderr)

    from .exact.hands import EMPTY
    from .exact.sweeps import Sweeper

    rules = Rules()
    Sweeper(rules).sweep(10, Unseen.fresh(rules), Holding(), EMPTY)
    with suppress(OSError):
        receipt.touch()


def _receipt() -> Path:
    """Left by a finished compile. Its name holds all else that makes numba compile again."""
    numba = find_spec("numba")
    files = (_SOLVER_KERNELS, Path(numba.origin if numba and numba.origin else sys.executable))
    setting = repr([sys.version, *((str(file), file.stat().st_mtime) for file in files)])
    return _cache_folder([_SOLVER_KERNELS]) / f"compiled-{_digest(setting.encode())}"


def _cache_folder(sources: Iterable[Path]) -> Path:
    text = b"".join(path.read_bytes() for path in sorted({Path(__file__), *sources}))
    return platformdirs.user_cache_path("upcard", False) / "kernels" / _digest(text)


def _digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:16]


def _writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        return os.access(folder, os.W_OK)
    return False
