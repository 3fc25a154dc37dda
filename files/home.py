"""Where upcard keeps a user's files."""

import os
import tempfile
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Holds the default database, headless runs and saved sign-ins. It may not exist yet."""
    chosen = os.environ.get("UPCARD_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("upcard", False)


def default_database() -> Path:
    return data_folder() / "upcard.db"


def write_atomically(path: Path, data: bytes) -> None:
    """A crash leaves the old file or the new, and only its owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
