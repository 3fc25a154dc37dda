"""The solver's models are named here, below the wire, which names them too."""

from typing import Literal, TypeAlias

Model: TypeAlias = Literal["exact", "infinite"]
