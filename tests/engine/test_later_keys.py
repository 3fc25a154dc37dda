from upcard import Rules
from upcard.engine.events import ShoeRetired
from upcard.engine.play.proof import check_shoe, commit, proven_shoe


def test_a_shoe_is_checked_by_the_keys_that_make_it_whatever_the_others_are():
    rules = Rules(decks=2, removed_ranks=["10"])
    text = rules.to_json().replace('"any"', '"a later choice","a_later_key":true')
    commitment = commit(b"secret", "t", 1, text)
    shoe = proven_shoe(rules, b"secret", commitment, ())
    seen = {place: shoe.draw() for place in range(96)}
    retired = ShoeRetired(1, commitment, (), b"secret".hex())
    assert check_shoe(retired, "t", text, seen) is None
    assert "place 0" in check_shoe(retired, "t", text, seen | {0: "10S"})
