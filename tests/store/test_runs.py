import pytest

from upcard.refusal import Refusal
from upcard.store import runs


def test_runs_made_in_one_second_get_files_of_their_own_and_keep_their_order():
    made = [runs.new_run_file() for _ in range(12)]
    made[0].write_bytes(b"touched later")
    assert list(runs.run_files().values()) == made[::-1]
    assert runs.run_file("last") == made[-1]
    assert runs.run_file(made[3].stem) == runs.run_file(made[3].name) == made[3]


def test_a_run_may_be_renamed_but_a_name_is_never_a_path(home):
    with pytest.raises(Refusal, match="upcard headless"):
        runs.run_file("last")
    kept = runs.new_run_file().rename(home / "runs" / "counting.db")
    (home / "upcard.db").touch()
    assert runs.run_file("counting") == kept
    with pytest.raises(Refusal, match="last, counting"):
        runs.run_file("../upcard")
