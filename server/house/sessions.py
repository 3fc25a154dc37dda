"""One signed-in connection."""

import asyncio
from typing import TYPE_CHECKING

from ...engine.play.table import Player
from ...protocol import Goodbye, Message, encode
from ..services import Services
from ..tables.outbox import Wire
from .limits import Allowance

if TYPE_CHECKING:
    from ..tables.hosted_table import HostedTable

BURST = 100
CHAT_PER_SECOND, CHAT_BURST = 1, 5


class Session:
    def __init__(
        self, services: Services, wire: Wire, player: Player, url: str, since: int
    ) -> None:
        self.wire, self.player, self.name, self.url = wire, player, player.name, url
        self.since = since
        self.table: HostedTable | None = None
        self.open = True
        rate, now = services.config.limits.requests_per_second, services.clock.seconds()
        self.requests = Allowance(rate, max(rate, BURST), now)
        self.chat = Allowance(CHAT_PER_SECOND, CHAT_BURST, now)
        self.queries = 0
        """Requests that wait on a worker or on the database."""
        self.reporting = asyncio.Lock()
        self.hinted = 0
        """The latest decision that had its free hint."""
        self._outbox = services.outbox

    def send(self, *messages: Message) -> None:
        self._outbox.send((self.wire,), encode(messages))

    def dismiss(self, goodbye: Goodbye) -> None:
        self.open = False
        self.send(goodbye)
        self._outbox.send((self.wire,), None)
