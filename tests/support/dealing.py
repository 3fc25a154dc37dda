"""Plays one round at a real table, from a stacked shoe."""

from upcard.engine.cards import parse_cards
from upcard.engine.play.shoe import Shoe
from upcard.engine.play.table import Player, Table
from upcard.engine.rules import Rules
from upcard.engine.rules.actions import Action


def dealt_table(cards, bets=(10,), balance=1000, side_bets=None, **rules):
    table = Table(Rules(**rules))
    player = Player("ann", 100 * balance)
    for seat, bet in enumerate(bets, 1):
        table.sit(player, seat)
        table.bet(seat, 100 * bet, side_bets)
    table.deal(Shoe(parse_cards(cards)), 1, 0)
    return table


def play(cards, actions="", **settings):
    """The table afterwards. Every action must be asked for, and no other."""
    table = dealt_table(cards, **settings)
    for action in actions.split():
        table.act(next(iter(table.round.turns)), Action(action), "player", 0)
    while table.round:
        table.step(0)
    return table


def net(cards, actions="", balance=1000, **settings):
    return play(cards, actions, balance=balance, **settings).players[1].balance / 100 - balance
