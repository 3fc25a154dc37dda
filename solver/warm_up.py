"""Makes the exact model ready. Importing this does not import numba."""

import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from ..engine import Holding, Rules
from .compiling import cache_folder, digest, is_writable
from .unseen import VALUES, Unseen

_KERNELS = [Path(__file__).parent / f"exact/{name}.py" for name in ("kernels", "dealing", "lanes")]

_NOT_KEPT = "It cannot be kept, since your cache folder is not writable."


def is_compiled() -> bool:
    """Whether the exact solver can start without compiling."""
    if compile_kernels.cache_info().currsize:
        return True
    # numba reads no cache that it cannot write to.
    receipt = _receipt()
    return is_writable(receipt.parent) and receipt.exists() and not _emptied(receipt.parent)


@cache
def compile_kernels() -> None:
    """From the disk, or by compiling, which it says on stderr."""
    receipt = _receipt()
    if not is_compiled():
        once = "It is kept for next time." if is_writable(receipt.parent) else _NOT_KEPT
        print(f"Compiling the solver, which takes a few seconds. {once}", file=sys.stderr)
        with suppress(OSError):
            for file in _emptied(receipt.parent):
                file.unlink()

    from .exact.hands import number_of
    from .exact.sweeps import Sweeper

    sweeper, shoe, shown = Sweeper(Rules()), Unseen.fresh(Rules()), Holding().plus(10)
    sweep = sweeper.sweep(shown, shoe, Holding(), number_of(VALUES[-1:]))
    sweeper.follow(shown, shoe, sweep, 10, 1)
    with suppress(OSError):
        receipt.touch()


def _emptied(folder: Path) -> list[Path]:
    """numba's files that a full disk or a power cut has left with nothing in them."""
    with suppress(OSError):
        return [file for file in folder.rglob("*.nb[ic]") if not file.stat().st_size]
    return []


def _receipt() -> Path:
    """Left by a finished compile. Its name holds all else that makes numba compile again."""
    numba = find_spec("numba")
    files = (*_KERNELS, Path(numba.origin if numba and numba.origin else sys.executable))
    setting = repr([sys.version, *((str(file), file.stat().st_mtime) for file in files)])
    return cache_folder(_KERNELS) / f"compiled-{digest(setting.encode())}"
