"""`training.json`: the answers given on this machine that no account has yet.

Each answer is written here first, so that a server which has gone loses none.
"""

import zlib
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock
from msgspec import Struct
from msgspec.structs import replace

from ..files.home import write_atomically
from ..protocol import Attempt
from ..refusal import Refusal
from ..store.learning import MAX_ATTEMPTS
from ..strategy.files import USUAL, built_in_counts
from .progress import STRATEGY, UNTIMED, Lessons, Score

VERSION = 1

NO_ACCOUNT = ""

_UNTIMED_EACH = 100_000


class _Versioned(Struct):
    version: int


class ProgressFile(Struct):
    version: int
    strategy: dict[str, Lessons] = {}
    """This and the next two are what 1.0.0 kept, with no times. They no longer change."""
    counting: dict[str, Score] = {}
    played_until: dict[str, int] = {}
    """By where they were read from, the time of the last round whose mistakes are in `strategy`."""
    attempts: dict[str, list[Attempt]] = {}
    """By the account that they wait for."""
    shared: dict[str, int] = {}
    """By account, the time up to which it has the attempts that were made with none."""

    def add(self, account: str, attempt: Attempt) -> None:
        last = max((each[-1].at for each in self.attempts.values() if each), default=0)
        own = self.attempts.setdefault(account, [])
        own.append(replace(attempt, at=max(attempt.at, last + 1)))
        del own[:-MAX_ATTEMPTS]

    def handed_over(self, account: str, times: set[int]) -> None:
        waiting = [each for each in self.attempts.pop(account, ()) if each.at not in times]
        self.attempts |= {account: waiting} if waiting else {}
        shared = (each.at for each in self.without_account() if each.at in times)
        self.shared[account] = max((self.shared.get(account, -1), *shared))

    def without_account(self) -> list[Attempt]:
        """The oldest first."""
        # From the contents, so that they are the same each time, and differ between machines.
        kept = msgspec.json.encode((self.strategy, self.counting), order="deterministic")
        start = zlib.crc32(kept) % (UNTIMED // _UNTIMED_EACH) * _UNTIMED_EACH
        untimed = (replace(each, at=at) for at, each in enumerate(self._untimed(), start + 1))
        return [*untimed, *self.attempts.get(NO_ACCOUNT, ())]

    def _untimed(self) -> Iterator[Attempt]:
        for variant, lessons in self.strategy.items():
            if lessons.score.asked:
                yield _of_score(STRATEGY, lessons.score, variant=variant[:100])
            for hand, miss in lessons.missed.items():
                missed = Attempt(0, STRATEGY, 0, 0, variant[:100], "", hand, miss.spot)
                yield missed
                yield from [replace(missed, right=1)] * min(miss.right_since, 2)
        for skill, score in self.counting.items():
            yield _of_score(skill, score, count=built_in_counts()[USUAL].name)


def _of_score(skill: str, score: Score, variant: str = "", count: str = "") -> Attempt:
    return Attempt(0, skill, max(0, score.right), max(0, score.asked), variant, count)


def load_progress(path: Path) -> ProgressFile:
    try:
        text = path.read_text(encoding="utf-8-sig").strip()
        if not text:
            return ProgressFile(VERSION)
        if msgspec.json.decode(text, type=_Versioned).version > VERSION:
            raise Refusal("newer_progress", f"A newer upcard wrote {path}. Upgrade to go on.")
        return msgspec.json.decode(text, type=ProgressFile)
    except FileNotFoundError:
        return ProgressFile(VERSION)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        fix = "Mend it, or delete it to start afresh."
        raise Refusal("bad_progress", f"{path} is damaged ({error}). {fix}") from None


@contextmanager
def editing_progress(path: Path) -> Generator[ProgressFile]:
    """Under a lock, since two terminals may be drilling at once."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock"), mode=0o600):
        yield (progress := load_progress(path))
        write_atomically(path, msgspec.json.encode(progress))
