"""Who is present: each signed-in connection."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from msgspec import Struct

from ...engine import Rules
from ...engine.events import Balances
from ...engine.play.table import Player
from ...engine.rules.features import TOURNAMENTS, features_of
from ...protocol import Goodbye, Message, Request, encode
from ...refusal import Refusal
from ..tables.door import Door, same_code
from ..tables.hosted_table import HostedTable
from ..tables.outbox import Outbox, Wire
from .meters import Shares


class Session(Struct, eq=False):
    outbox: Outbox
    wire: Wire
    name: str
    token: str
    player: Player
    """The account's own purse."""
    features: frozenset[str]
    url: str
    since: int
    address: str
    shares: Shares
    table: HostedTable | None = None
    open: bool = True
    queries: int = 0
    """Requests that wait on a worker or on the database."""
    hinted: int = 0
    """The latest decision that had its free hint."""
    sitting: str = ""
    """What a worker knows its drill by."""

    def knows(self, rules: Rules) -> bool:
        return features_of(rules) <= self.features

    def check_knows(self, rules: Rules) -> None:
        if not self.knows(rules):
            raise _upgrade(f"The game {rules.name} has rules that are newer than your upcard.")

    def check_knows_tournaments(self) -> None:
        if TOURNAMENTS not in self.features:
            raise _upgrade("Tournaments are newer than your upcard.")

    def check_door(self, door: Door, code: str | None, place: str) -> None:
        """`place` is what the door is of, as in `table den`."""
        if self.name in door.state.removed:
            raise Refusal("removed", f"The host has removed you from the {place}.")
        if door.lets_in(self.name):
            return
        if not (code and code.strip()):
            raise Refusal("wrong_code", f"The {place} is private. It takes a join code.")
        # Before it is compared, or the refusal would tell a right guess from a wrong one.
        if not self.shares.join_codes.take():
            wait = "Too many wrong join codes have come from here. Wait a few minutes."
            raise Refusal("wrong_code", wait)
        if not same_code(door.code or "", code):
            raise Refusal("wrong_code", f"The {place} is private. That is not its join code.")
        self.shares.join_codes.give_back()

    def at_table(self) -> HostedTable:
        if self.table is None:
            raise Refusal("not_at_table", "Enter a table first.")
        return self.table

    def move_to(self, table: HostedTable | None) -> None:
        if not table and self.table and self.table.game.contest:
            # The last balance that it was told was a stack.
            self.send(Balances({self.name: self.player.balance}))
        self.table = table

    def send(self, *messages: Message) -> None:
        self.outbox.send((self.wire,), encode(messages))

    def end(self, goodbye: Goodbye) -> None:
        """For one who is not coming back, so no seat is kept."""
        if self.open:
            if self.table:
                self.table.leave(self)
            self.dismiss(goodbye)

    def dismiss(self, goodbye: Goodbye) -> None:
        self.open = False
        self.send(goodbye)
        self.outbox.send((self.wire,), None)


def _upgrade(cause: str) -> Refusal:
    return Refusal("needs_upgrade", f"{cause} Please upgrade, or in a browser reload the page.")


Sessions: TypeAlias = dict[str, list[Session]]
"""By name, for those who have any."""

_Outcome = TypeVar("_Outcome")

Routes: TypeAlias = dict[type[Request], Callable[[Session, Any], _Outcome]]
"""What handles each kind of request."""
