"""Prints constraints.txt, but with the oldest versions that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def name_in(requirement: str) -> str:
    return re.split(r"[<>=]", requirement)[0].lower().replace("_", "-")


project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = project["optional-dependencies"]
needed = project["dependencies"] + extras["cluster"] + extras["envs"]
oldest = [each.replace(">=", "==") for each in needed if ">=" in each]
# Each numba names the llvmlite that goes with it, and each distributed its dask.
unpinned = {*map(name_in, oldest), "llvmlite", "dask"}
pins = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
print(*oldest, *(pin for pin in pins if name_in(pin) not in unpinned), sep="\n")
