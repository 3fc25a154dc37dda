"""`history` by variant and by what happened, and the columns that a spreadsheet groups by."""

import csv

import pytest
from recorded_play import open_casino
from scripted_rounds import record

from upcard import Rules

ROUNDS = [
    ("8S 10S 6H 8D 9S KC 3S 9H KD 10D", "split double stand stand"),
    ("AS 10S 7H KD 6S KC 9D", "hit"),
    ("9S 10S AH 9D 7S KC", "insure decline"),
    ("10S 10D 10H 7D 10C KC", "stand stand", "timer"),
]


@pytest.fixture
def path(home):
    return home / "upcard.db"


def ids(upcard, *options):
    return [played["id"] for played in upcard("history", "--json", *options).json]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--with split", [1]),
        ("--with Stand", [4, 1]),
        ("--with stand --with push", [4]),
        ("--with blackjack", [2]),
        ("--with blackjack --player bob", []),
        ("--with bust --player bob", [2]),
        ("--with dealer_bust --player bob", [1]),
        ("--with dealer_blackjack", [3]),
        ("--with win", [1]),
        ("--with timeout", [4]),
        ("--with lose --limit 1", [4]),
    ],
)
def test_rounds_are_found_by_what_happened_to_anyone_or_to_the_player(
    upcard, path, options, expected
):
    record(path, *ROUNDS, players=("Ann", "Bob"))
    assert ids(upcard, *options.split()) == expected


def test_rounds_with_a_side_bet_are_found_and_an_unknown_word_lists_the_known(upcard, path):
    with open_casino(path) as casino:
        casino.table("t", "Ann", rules=Rules.load("live-dealer")).play(8)
    placed = [n for n, events in casino.rounds.items() if events[0].wagers[0].side_bets]
    assert ids(upcard, "--with", "side_bet")[::-1] == placed != list(casino.rounds)
    ran = upcard("history", "--with", "splits")
    assert (ran.status, "'split'" in ran.err) == (2, True)


def test_a_variant_is_found_by_its_name_or_its_file(upcard, path, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('name = "ours"\ndecks = 2\n')
    games = Rules.load(), Rules.load("spanish"), Rules.load(decks=1), Rules.load(str(file))
    with open_casino(path) as casino:
        for number, rules in enumerate(games):
            casino.table(f"t{number}", "Ann", rules=rules).play()
    found = {"SPANISH": [2], "classic": [3, 1], "classic-custom": [3], "ours": [4], file: [4]}
    assert {name: ids(upcard, "--variant", name) for name in found} == found
    assert ids(upcard, "--variant", "classic", "--player", "ann", "--table", "t0") == [1]
    ran = upcard("history", "--variant", "spansh")
    assert (ran.status, "Did you mean spanish?" in ran.err) == (2, True)


def test_the_csv_has_what_to_group_by_after_the_released_columns(upcard, path):
    record(path, *ROUNDS, players=("Ann", "Bob"))
    released = "id,time,table,variant,seat,player,bet,cards,actions,outcome,dealer,net"
    later = "up,start,start_total,staked,hands,dealer_total,tournament"
    assert upcard("history", "--format", "csv").out.startswith(f"{released},{later}\n")
    header, *rows = csv.reader(
        upcard("history", "--format", "csv", "--player", "ann").out.split("\n")
    )
    assert ",".join(header) == f"{released},balance,{later}"
    assert [",".join(row[13:]) for row in rows if row] == [
        "10,hard 17,17,5,1,20,",
        "1,pair 9,18,7.50,1,21,",
        "7,blackjack,21,5,1,17,",
        "6,pair 8,16,15,2,26,",
    ]


def test_a_switch_seat_has_both_starts_as_they_stand_after_the_switch(upcard, path):
    record(path, ("AS 5S 7H 6D KD 10C", "switch stand"), rules=Rules.load("switch"))
    (row,) = csv.DictReader(upcard("history", "--format", "csv").out.splitlines())
    assert (row["start"], row["start_total"]) == ("soft 21 | hard 11", "21 | 11")
