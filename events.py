"""The table's events, under their public name."""

import sys

from .engine import events
from .engine.events import *  # noqa: F403 (for type checkers, which cannot follow the next line)

sys.modules[__name__] = events
