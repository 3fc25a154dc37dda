"""Whose progress `train` and `progress` go by, and where it is kept."""

from ...coach.progress import LATEST_ROUNDS, TAKEN_IN, Learner
from ...coach.progress_file import NO_ACCOUNT, ProgressFile, editing_progress, load_progress
from ...files.home import data_folder
from ...protocol import Attempt, ReviewedRound
from ...refusal import Refusal
from .options import is_given
from .output import warn
from .reviewed import Source

_ELSEWHERE = " For your account on a server, give --server."


class Notebook:
    """Reads an account's progress, and on closing hands it the answers that were given here."""

    def __init__(self, source: Source, *, with_rounds: bool = True) -> None:
        self._path, self._source = data_folder() / "training.json", source
        self.rounds: list[ReviewedRound] = []
        self._name, self._key, self._own = "", NO_ACCOUNT, True
        kept, theirs = load_progress(self._path), list[Attempt]()
        try:
            theirs = self._find_account(LATEST_ROUNDS if with_rounds else 1)
        except Refusal as refusal:
            if refusal.code != "no_rounds":
                if any(map(is_given, ("db", "run", "server", "player"))):
                    raise
                warn(f"Your stored rounds and progress were left out. {refusal}")
        by_time = {each.at: each for each in (*self._unsent(kept), *theirs)}
        self.learner = Learner([by_time[at] for at in sorted(by_time)], self.rounds)

    @property
    def where(self) -> str:
        if self._key:
            return f"Progress is kept with the account {self._name}, at {self._source.place}."
        choose = f" --player {self._name} would keep it with that account." * bool(self._name)
        return f"Progress is kept in {self._path}.{choose or _ELSEWHERE}"

    def write(self, attempt: Attempt) -> None:
        with editing_progress(self._path) as kept:
            kept.add(self._key, attempt)

    def close(self) -> None:
        if not (self._key and (unsent := self._unsent(load_progress(self._path)))):
            return
        try:
            self._source.save(self._name, unsent)
        except Refusal as refusal:
            warn(f"Your answers are saved here, and reach the account next time. {refusal}")
            return
        with editing_progress(self._path) as kept:
            kept.handed_over(self._key, {each.at for each in unsent})

    def _find_account(self, rounds: int) -> list[Attempt]:
        source = self._source
        name = source.read(self.rounds.append, rounds)
        if (attempts := source.attempts_of(name)) is None:
            return []
        signed_in = source.is_signed_in(name)
        self._name = name
        # A host who has never played is shown a guest's rounds, but does not answer for them.
        if signed_in or source.player:
            self._key, self._own = f"{name}@{source.place}", signed_in
        return attempts

    def _unsent(self, kept: ProgressFile) -> list[Attempt]:
        """What was answered here with no account goes to each of one's own, once."""
        waiting = kept.attempts.get(self._key, []) if self._key else []
        if not self._own:
            return waiting
        earlier = [
            each for each in kept.without_account() if each.at > kept.shared.get(self._key, -1)
        ]
        until = kept.played_until.get(f"{self._source.player or ''}@{self._source.place}")
        if until and self._key not in kept.shared:
            earlier.append(Attempt(until, TAKEN_IN, asked=0))
        return [*earlier, *waiting]
