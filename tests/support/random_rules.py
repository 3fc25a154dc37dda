"""Rule sets over every key, from a seed."""

from upcard.engine.cards import RANKS
from upcard.engine.rules import Rules
from upcard.engine.rules.side_bets import SIDE_BETS

SWITCHES = [
    *("dealer_hits_soft_17", "dealer_peeks", "dealer_22_pushes", "player_21_wins"),
    *("double_after_split", "double_after_hit", "double_rescue", "resplit_aces"),
    *("hit_split_aces", "surrender", "insurance"),
]


def random_rules(rng, **fixed):
    """`rng` is a `random.Random`. Keys in `fixed` are not drawn."""
    bonuses = [
        {"cards": rng.randint(3, 6), "total": rng.choice([None, 20, 21]), "pays": "3:2"},
        {"ranks": "678", "suits": rng.choice(["any", "same", "spades"]), "pays": "2:1"},
        {"ranks": "777", "suits": rng.choice(["any", "same", "spades"]), "pays": "3:1"},
    ]
    drawn = {key: rng.random() < 0.5 for key in SWITCHES} | {
        "decks": rng.choice([1, 1, 2, 6, 8, "infinite"]),
        "removed_ranks": rng.sample(RANKS, rng.choice([0, 0, 1, 2, 4])),
        "penetration": rng.choice([0, 0.5, 0.75, 0.9]),
        "blackjack_pays": rng.choice(["3:2", "6:5", "1:1", "2:1"]),
        "charlie_cards": rng.choice([0, 0, 5, 6, 7, 8]),
        "double_on": rng.choice(["any", "any", "9-11", "10-11", "none"]),
        "max_raise": rng.randint(2, 4),
        "max_hands": rng.randint(1, 4),
        "redraw_on": rng.sample(range(4, 21), rng.choice([0, 0, 2, 6])),
        "bonus": rng.sample(bonuses, rng.randint(0, 3)),
        "side_bets": {
            name: {line: rng.choice([1, "5:2", 6, 25]) for line in SIDE_BETS[name].lines}
            for name in rng.sample(list(SIDE_BETS), rng.randint(0, 2))
        },
    }
    return Rules(**drawn | fixed)
