"""Compiles kernels with numba, and keeps them on disk. Importing this does not import numba."""

import hashlib
import os
import pickle
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

F = TypeVar("F", bound=Callable[..., Any])

_sources: dict[int, set[Path]] = {}
"""By each kernel's id, the files that its machine code may come from."""


def kernel(function: F) -> F:
    """Compiles a function at its first call. It runs without the GIL, and checks no division.

    numba's own cache misses an edit to a kernel that is called from another file, so the folder
    is named after the function's file and those of the kernels imported into it.
    """
    numba: Any = __import__("numba")
    sources = _sources_of(function)
    folder = cache_folder(sources)
    # numba reads this setting as it decorates, and a user's own kernels must not see ours.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiled = numba.njit(function, cache=is_writable(folder), nogil=True, error_model="numpy")
    finally:
        numba.config.CACHE_DIR = theirs
    compiled._cache = _ForgivingCache(compiled._cache)
    _sources[id(compiled)] = sources
    return compiled


def inlined(function: F) -> F:
    """A part of a kernel that allocates nothing, and that Python never calls.

    Without `_nrt=False`, numba counts references to each array that it is passed, with atomic
    steps that make a table of seven take nearly twice as long.
    """
    numba: Any = __import__("numba")
    unwrapped = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    compiled = numba.njit(function, forceinline=True, _nrt=False, error_model="numpy", **unwrapped)
    _sources[id(compiled)] = _sources_of(function)
    return compiled


def intrinsic(function: Callable[..., Any]) -> Callable[..., Any]:
    """A step of a kernel that writes its own LLVM code."""
    compiled = __import__("numba.extending").extending.intrinsic(function)
    _sources[id(compiled)] = _sources_of(function)
    return compiled


def _sources_of(function: Callable[..., Any]) -> set[Path]:
    imported = (_sources.get(id(value), ()) for value in function.__globals__.values())
    return {Path(function.__code__.co_filename)}.union(*imported)


class _ForgivingCache:
    """numba's own cache fails the call if one of its files is cut short, or cannot be written."""

    def __init__(self, cache: Any) -> None:
        self._cache = cache

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cache, name)

    def load_overload(self, *args: Any) -> Any:
        try:
            return self._cache.load_overload(*args)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self._cache.flush()
            return None

    def save_overload(self, *args: Any) -> None:
        # Saving reads the index first, which is still damaged if the disk is still full.
        with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
            self._cache.save_overload(*args)


def cache_folder(sources: Iterable[Path]) -> Path:
    text = b"".join(path.read_bytes() for path in sorted({Path(__file__), *sources}))
    return platformdirs.user_cache_path("upcard", False) / "kernels" / digest(text)


def digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:16]


def is_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        return os.access(folder, os.W_OK)
    return False
