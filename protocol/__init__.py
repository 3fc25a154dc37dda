"""The wire messages. docs/protocol.md explains them.

A client sends one request in a frame. The server sends a list in a frame: replies, notices and the
table's events (`engine.events`). Amounts are hundredths of a chip, and times milliseconds, UTC.
"""

# ruff: noqa: F403
from .codec import *
from .learning import *
from .notices import *
from .parts import *
from .replies import *
from .requests import *
