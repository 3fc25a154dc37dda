"""A player's rounds in a database, priced here."""

from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...clients.connection.sign_ins import SignIns
from ...coach.review import reviewed_rounds
from ...engine import Model, Rules
from ...protocol import Attempt, ReviewedRound
from ...store import learning
from ...store.database import open_database, transaction
from ...store.history import find_ids, stored_round
from ...store.names import player_named, player_names
from .filters import Filters
from .options import is_given
from .records import nothing_stored, open_records


class DatabaseSource(NamedTuple):
    db: Path
    player: str | None
    model: Model
    filters: Filters

    @property
    def place(self) -> str:
        return str(self.db.resolve())

    def options(self) -> list[str]:
        """By which another command finds the same rounds."""
        player = ["--player", self.player] if self.player else []
        if is_given("run"):
            return ["--run", self.db.stem, *player]
        return ["--db", str(self.db), *player] if is_given("db") else player

    def is_signed_in(self, name: str) -> bool:
        return SignIns.for_database(self.db).knows(name)

    def read(self, take: Callable[[ReviewedRound], object], limit: int | None) -> str:
        """Hands over the rounds, newest first. Returns whose they are."""
        with open_records(self.db) as db:
            names = player_names(db)
            if not names:
                raise nothing_stored(self.db)
            if self.player is not None:
                player = player_named(db, self.player)
            else:
                own = SignIns.for_database(self.db).last_name()
                player = own if own in names else names[0]
            ids = find_ids(db, self.filters.among(db, player))
            for each in islice(reviewed_rounds(db, player, self.model, ids), limit):
                take(each)
            return player

    def rules_of(self, round_id: int) -> Rules | None:
        with open_records(self.db) as db:
            return played.rules if (played := stored_round(db, round_id)) else None

    def attempts_of(self, name: str) -> list[Attempt] | None:
        """None for a bot, which has none kept."""
        with open_records(self.db) as db:
            return learning.attempts_of(db, name) if learning.is_person(db, name) else None

    def save(self, name: str, attempts: Sequence[Attempt]) -> None:
        with open_database(self.db, write=True) as db, transaction(db):
            learning.save_attempts(db, name, attempts)
