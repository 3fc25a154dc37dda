import pytest
from recorded_play import HOUR, NOON, applicant, contents

from upcard.engine.chips import CHIP
from upcard.refusal import Refusal
from upcard.store import accounts, hosting
from upcard.store.database import transaction


@pytest.fixture
def sign_in(casino):
    casino.player("Ann")

    def attempt(*args, now=NOON, **options):
        try:
            with transaction(casino.db):
                player = accounts.sign_in(casino.db, applicant(*args, **options), now)
        except Refusal as refusal:
            return refusal.code
        return player and (player.name, player.balance)

    return attempt


ANN = ("Ann", 1000 * CHIP)


def test_only_its_token_opens_an_account_and_only_a_hash_is_stored(sign_in, path):
    assert sign_in("Ann") == ANN
    assert sign_in("Ann", "a guess") == sign_in("ANN", "a guess") == "name_taken"
    assert sign_in("Bob") is None
    assert not any(b"Ann's token" in saved for saved in contents(path.parent).values())


def test_a_ban_refuses_the_token_until_it_is_lifted(sign_in, path, casino):
    with hosting.editing(path, "ann") as (db, name):
        hosting.ban(db, name, NOON)
    assert (sign_in("Ann"), accounts.signed_out(casino.db)) == ("banned", {"Ann": NOON})
    with hosting.editing(path, "ann") as (db, name):
        hosting.unban(db, name)
    assert sign_in("Ann") == ANN


def test_a_reissue_cancels_the_old_token_and_its_code_works_once_for_a_day(sign_in, path):
    with hosting.editing(path, "Ann") as (db, name):
        replaced, code = hosting.reissue(db, name, NOON), hosting.reissue(db, name, NOON)
    assert sign_in("Ann") == sign_in("Ann", code) == "name_taken"
    assert sign_in("Ann", "new", replaced) == "bad_code"
    assert sign_in("Ann", "new", code, now=NOON + 24 * HOUR) == "bad_code"
    assert sign_in("Ann", "new", code, now=NOON + 23 * HOUR) == sign_in("Ann", "new") == ANN
    assert sign_in("Ann", "another", code) == "bad_code"


def test_one_accounts_token_or_code_opens_no_other(sign_in, casino):
    casino.player("Bob")
    with transaction(casino.db):
        code = accounts.issue_code(casino.db, "Bob", NOON + HOUR)
    assert sign_in("Ann", "Bob's token") == "name_taken"
    assert sign_in("Ann", "new", code) == "bad_code"
    assert sign_in("Bob", "new", code) == sign_in("Bob", "Bob's token") == ("Bob", 1000 * CHIP)


def test_a_new_code_cancels_the_last_and_leaves_the_token(sign_in, casino):
    with transaction(casino.db):
        old, new = (accounts.issue_code(casino.db, "Ann", NOON + HOUR) for _ in range(2))
    assert sign_in("Ann", "new", old) == "bad_code"
    assert sign_in("Ann", "new", new) == sign_in("Ann") == ANN
