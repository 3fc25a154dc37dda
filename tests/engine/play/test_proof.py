import hashlib
import hmac
import re
import struct
from collections import Counter
from itertools import count, islice
from pathlib import Path

import pytest
from msgspec.structs import replace

from upcard import Card, Rules
from upcard.engine.events import ShoeRetired
from upcard.engine.play.proof import _blocks, check_shoe, commit, proven_shoe
from upcard.engine.play.shoe import WORD, Shoe, shuffled_shoe

PAGE = Path(__file__).parents[3] / "docs" / "fairness.md"

RULES = Rules(decks=1)
SECRET = bytes(range(32))
COMMITMENT = commit(SECRET, "t", 1, RULES.to_json())
RETIRED = ShoeRetired(1, COMMITMENT, ("ab", "cd"), SECRET.hex())


def deal(cards):
    shoe = proven_shoe(RULES, SECRET, COMMITMENT, RETIRED.seeds)
    return {place: shoe.draw() for place in range(cards)}


def test_the_documented_vector_follows_from_the_documented_steps_and_from_the_code():
    vector = dict(re.findall(r"^(\w+) += (.*)$", PAGE.read_text(encoding="utf-8"), re.MULTILINE))
    secret, seeds = bytes.fromhex(vector["secret"]), vector["seeds"].split()

    def frame(*fields):
        encoded = [field if isinstance(field, bytes) else field.encode() for field in fields]
        return b"".join(len(field).to_bytes(4, "big") + field for field in encoded)

    fields = frame("upcard shoe 1", secret, vector["table"], vector["shoe"], vector["rules"])
    assert hashlib.sha256(fields).hexdigest() == vector["commitment"]
    key = hmac.digest(secret, frame(vector["commitment"], *seeds), "sha256")
    assert key.hex() == vector["key"]
    blocks = (hmac.digest(key, number.to_bytes(4, "big"), "sha256") for number in count())
    words = (int.from_bytes(block[i : i + 4], "big") for block in blocks for i in range(0, 32, 4))
    cards = [rank + suit for suit in "SHDC" for rank in "A23456789JQK"] * 2
    for place in range(len(cards)):
        left = len(cards) - place
        other = place + next(word for word in words if word < 2**32 - 2**32 % left) % left
        cards[place], cards[other] = cards[other], cards[place]
    assert (cards[:10], cards[-3:]) == (vector["first"].split(), vector["last"].split())

    assert (
        commit(secret, vector["table"], int(vector["shoe"]), vector["rules"])
        == vector["commitment"]
    )
    shoe = proven_shoe(Rules.from_json(vector["rules"]), secret, vector["commitment"], seeds)
    assert [shoe.draw() for _ in cards] == cards


def test_an_honest_shoe_verifies_from_any_of_its_cards():
    assert check_shoe(RETIRED, "t", RULES.to_json(), dict(list(deal(52).items())[20:])) is None


@pytest.mark.parametrize(
    "change", [{"secret": "00" * 32}, {"secret": "xyz"}, {"seeds": ("abcd",)}, {"shoe": 2}]
)
def test_another_secret_seed_or_number_does_not(change):
    assert check_shoe(replace(RETIRED, **change), "t", RULES.to_json(), deal(20))


def test_one_altered_card_or_rule_does_not():
    seen = deal(20)
    assert "place 7" in check_shoe(RETIRED, "t", RULES.to_json(), seen | {7: seen[8]})
    assert "no card" in check_shoe(RETIRED, "t", RULES.to_json(), {52: seen[0]})
    assert "commitment" in check_shoe(RETIRED, "t", RULES.replace(surrender=True).to_json(), seen)


def test_a_word_that_would_bias_the_draw_is_passed_over():
    cards = [Card(rank) for rank in "A23"]
    assert Shoe(cards, iter([WORD - 1, 1])).draw() == "2"
    assert Shoe(cards, iter([WORD - 2, 1])).draw() == "3"


def test_every_order_is_about_as_likely():
    orders = Counter()
    for number in range(4800):
        shoe = proven_shoe(RULES, b"%d" % number, "", [])
        orders[shoe.draw().suit, shoe.draw().red] += 1
    expected = {key: 4800 / 4 * (25 if (key[0] in "HD") == key[1] else 26) / 51 for key in orders}
    chi_square = sum((orders[key] - mean) ** 2 / mean for key, mean in expected.items())
    assert len(orders) == 8 and chi_square < 24.3  # the 99.9th percentile, with 7 degrees


def test_a_stripped_shoe_verifies():
    rules = Rules(decks=1, removed_ranks=["10"])
    commitment = commit(SECRET, "t", 1, rules.to_json())
    shoe = proven_shoe(rules, SECRET, commitment, ())
    seen = {place: shoe.draw() for place in range(48)}
    retired = ShoeRetired(1, commitment, (), SECRET.hex())
    assert check_shoe(retired, "t", rules.to_json(), seen) is None


def test_an_infinite_shoe_gives_each_card_of_the_deck_one_chance():
    shoe = shuffled_shoe(Rules(decks="infinite"), count())
    assert Counter(shoe.draw() for _ in range(104)) == Counter(RULES.deck * 2)


def test_a_shoe_is_spent_from_its_cut_card_on():
    shoe, spent = shuffled_shoe(RULES.replace(penetration=0.5), count()), []
    for _ in range(27):
        shoe.draw()
        spent.append(shoe.spent)
    assert spent == [False] * 25 + [True] * 2


def test_a_long_shuffle_takes_the_hmac_of_every_counter_in_turn():
    words = (hmac.digest(b"key", counter.to_bytes(4), "sha256") for counter in range(150))
    assert [*islice(_blocks(b"key"), 150)] == [struct.unpack(">8I", each) for each in words]
