"""Whether a stored round can be graded."""

from ..store.audit.cards import replay_fault
from ..store.history import StoredRound, damaged


def refuse_if_altered(played: StoredRound) -> None:
    """It replays the round, so code that reads many asks only about one that it has failed on."""
    if fault := replay_fault(played.rules, played.engine, played.events):
        raise damaged(played.id, f"it {fault}") from None
