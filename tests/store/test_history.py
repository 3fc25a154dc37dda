from itertools import product

import pytest
from recorded_play import HOUR, NOON, tamper

from upcard.engine.events import Dealt
from upcard.engine.rules import Rules
from upcard.refusal import Refusal
from upcard.store import history
from upcard.store.names import player_named, table_named


def ids(db, before=None, **filters):
    return [played.id for played in history.find_rounds(db, history.Among(**filters), before)]


def test_a_stored_round_comes_back_with_its_rules_table_time_and_events(db, evening):
    played = history.stored_round(db, 3)
    assert (played.table, played.at) == ("short", NOON + 2 * HOUR)
    assert played.rules == Rules.load(decks=1)
    assert played.events == evening.rounds[3]


@pytest.mark.parametrize("round_id", [0, -1, 31, 2**70])
def test_an_open_or_unknown_round_is_not_found(db, round_id):
    assert history.stored_round(db, round_id) is None
    assert history.last_id(db) == 30


def test_a_player_gets_only_the_rounds_that_they_were_in(db):
    assert history.player_round(db, "Bob", 2).id == 2
    assert history.player_round(db, "Bob", 1) is None
    assert history.player_round(db, "nobody", 2) is None


def test_every_mix_of_filters_agrees_with_a_plain_search(db, evening):
    choices = {
        "player": [None, "Ann", "Bob", "nobody"],
        "table": [None, "short", "long"],
        "since": [None, NOON + 4 * HOUR, NOON + 99 * HOUR],
        "until": [None, NOON + 9 * HOUR],
        "before": [None, 8],
    }
    for player, table, since, until, before in product(*choices.values()):
        starts = (events[0] for events in reversed(evening.rounds.values()))
        expected = [
            start.round
            for start in starts
            if player in (None, *(wager.name for wager in start.wagers))
            and table in (None, "short" if start.round % 2 else "long")
            and (since or 0) <= start.at < (until or 2**60)
            and start.round < (before or 99)
        ]
        filters = dict(zip(choices, (player, table, since, until, before), strict=True))
        assert ids(db, **filters) == expected, filters


def test_dates_are_right_after_the_clock_was_set_back(path, db):
    tamper(path, "UPDATE rounds SET at = ? WHERE id = 20", NOON)
    assert ids(db, until=NOON + HOUR) == [20, 1]
    assert ids(db, since=NOON + 18 * HOUR, before=22) == [21, 19]


def test_tables_that_had_one_name_in_turn_are_listed_together(casino):
    for name in ("ours", "theirs", "ours"):
        casino.table(name, "Ann").play(2)
    assert ids(casino.db, table="ours") == [6, 5, 2, 1]


def test_each_round_comes_with_the_earlier_cards_of_its_own_shoe(casino):
    table, other = casino.table("t", "Bob", rules=Rules.load(decks=2)), casino.table("u", "Ann")
    table.play(2)
    table.engine.sit(casino.player("Ann"), 2)
    for _ in range(12):
        table.play()
        other.play()
    found = list(history.rounds_with_seen(casino.db, "Ann", ids(casino.db, player="Ann")))
    assert [played.id for played, _ in found] == list(range(26, 2, -1))
    assert len({(played.table, played.shoe) for played, _ in found}) > 2
    everything = list(history.find_rounds(casino.db))[::-1]
    for played, seen in found:
        shoe = (played.table, played.shoe)
        earlier = [each for each in everything[: played.id - 1] if (each.table, each.shoe) == shoe]
        assert seen == [e.card for each in earlier for e in each.events if isinstance(e, Dealt)]
    assert (
        list(history.rounds_with_seen(casino.db, "Ann", ids(casino.db, 20, player="Ann")))
        == found[7:]
    )


def test_a_damaged_round_is_refused_by_name(path, db):
    tamper(path, "UPDATE rounds SET events = substr(events, 1, 40) WHERE id = 7")
    with pytest.raises(Refusal, match="Round 7 is damaged"):
        ids(db)


def test_names_are_found_in_any_case_and_a_typo_gets_a_suggestion(db):
    assert (player_named(db, "aNN"), table_named(db, "LONG")) == ("Ann", "long")
    with pytest.raises(Refusal, match="Did you mean Bob"):
        player_named(db, "bobb")
    for typed in ("(house)", "%", "' OR 1=1 --", "\udcff"):
        with pytest.raises(Refusal, match="There is no player"):
            player_named(db, typed)


def test_a_rounds_outcome_is_its_net_and_the_balance_just_after_it(casino):
    table, ann, outcomes = casino.table("t", "Ann"), casino.player("Ann"), []
    for _ in range(5):
        before = ann.balance
        table.play()
        outcomes.append((ann.balance - before, ann.balance))
    assert [history.outcome_for(casino.db, "Ann", number) for number in range(1, 6)] == outcomes
