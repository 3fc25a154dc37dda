import pytest
from recorded_play import an_evening, open_casino

from upcard.store.database import open_database


@pytest.fixture
def path(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data" / "upcard.db"


@pytest.fixture
def evening(path):
    return an_evening(path)


@pytest.fixture
def db(path, evening):
    with open_database(path) as opened:
        yield opened


@pytest.fixture
def casino(path):
    with open_casino(path) as opened:
        yield opened
