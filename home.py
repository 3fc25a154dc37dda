"""Where upcard keeps a user's files."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Holds the default database, headless runs and saved sign-ins. It may not exist yet."""
    chosen = os.environ.get("UPCARD_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("upcard", False)


def default_database() -> Path:
    return data_folder() / "upcard.db"
