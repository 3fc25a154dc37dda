"""Where a player stands, in the same words in both terminal clients."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from ... import protocol as wire
from ...engine import Action, format_chips
from ...engine import events as ev
from ...reports.layout import counted
from ...reports.narration import cards_text, total_words
from ..connection.news import Dropped, News, Reconnected
from ..connection.shoe_watch import ShoeChecked
from .bets import least_stake
from .pages import limits, on_each, shoe_line
from .standings import ordinal
from .table_state import TableState

IN_A_HAND = "You are in a round. Any hand still in play will stand, and your bets count."
NO_WAY_BACK = (
    "You have no lasting sign-in link. Unless another device is still signed in,"
    " only the host can let you back into this account."
)
REPLACES_LINK = "A new lasting link cancels the one that you have."


def turn_words(table: TableState, turn: ev.Turn, style: str, ascii_only: bool) -> Text:
    """Whose turn it is, in `style`, and then the cards."""
    hands = table.seats[turn.seat].hands
    of_both = len(hands) > 1 and (turn.switching or turn.insurance)
    which = f", seat {turn.seat}" if len(table.my_seats) > 1 else ""
    which += f", hand {turn.hand + 1} of {len(hands)}" if len(hands) > 1 and not of_both else ""
    dealer = f" ({total_words(turn.dealer.total, turn.dealer.soft)})" if turn.exposed else ""
    return Text.assemble(
        (f"{'Insurance' if turn.insurance else 'Your turn'}{which}: ", style),
        _hands_text(hands if of_both else [turn], ascii_only),
        " against ",
        cards_text(turn.dealer_cards, ascii_only),
        dealer,
        ", on a free bet" if turn.free == turn.bets else "",
    )


def _hands_text(hands: Sequence[ev.ShownHand | ev.Turn], ascii_only: bool) -> Text:
    return Text(" and ").join(
        cards_text(hand.cards, ascii_only) + f" ({total_words(hand.total, hand.soft)})"
        for hand in hands
    )


def price_words(table: TableState, turn: ev.Turn, action: Action, ascii_only: bool) -> str:
    """What an action takes or makes, to follow its name, where the name alone does not say."""
    wager, cost = table.seats[turn.seat].wager, table.costs(turn).get(action)
    stake = turn.bets * wager.bet if wager else 0
    if action in turn.free_actions:
        return " (free)"
    if action is Action.SWITCH:
        return f" to {_hands_text(turn.if_switched, ascii_only).plain}"
    if action is Action.DOUBLE and turn.bets > 1:
        return f" again, to {format_chips(2 * stake)}"
    if action is Action.DOUBLE and turn.free:
        return f" (for your own {format_chips(stake)})"
    if action is Action.RESCUE and wager:
        lost = stake // 2 if table.rules and table.rules.redoubles else wager.bet
        return f" (give up the hand and {format_chips(lost)})"
    return f" for {format_chips(cost)}" if cost and action is Action.INSURE else ""


def why_unaffordable(table: TableState, turn: ev.Turn, action: Action) -> str:
    cost, balance = format_chips(table.costs(turn)[action]), format_chips(table.balance)
    return f"You cannot afford to {action}: it takes {cost}, and you have {balance}."


def why_short(table: TableState) -> str:
    """Why a player who is under the minimum cannot bet."""
    assert table.entered
    least = least_stake(table.entered.table)
    if table.can_top_up:
        return f"You are under the minimum bet{on_each(table.entered.table)}."
    if down := [str(seat) for seat in table.my_seats if table.seats[seat].next_bet]:
        return f"Your last chips are on seat {' and '.join(down)}."
    if table.balance + table.elsewhere >= least:
        return "Your chips are riding at another table."
    return f"The minimum of {format_chips(least)} is more than you have, or a top-up gives."


def waiting_for(table: TableState) -> str:
    """Nothing if it is for no one but the dealer."""
    in_turn = (table.seats[seat].name for seat in table.turns)
    names = [name for name in dict.fromkeys([*table.yet_to_bet, *in_turn]) if name != table.me]
    if table.room.paused and table.betting is not None:
        return "The host has paused play."
    return f"Waiting for {', '.join(names)}{' to bet' * bool(table.to_bet)}." if names else ""


def round_words(table: TableState, told: wire.Tournament | None) -> str:
    """How far a tournament's table has come."""
    if not (call := table.in_turn):
        return "finished"
    if call.playoff:
        return "play-off"
    if not told:
        return f"{counted(call.rounds_left, 'round')} left"
    return f"round {told.info.rounds - call.rounds_left + 1} of {told.info.rounds}"


def goal_words(table: TableState) -> str:
    """What a tournament's table is playing for."""
    if not (call := table.in_turn):
        return ""
    if table.at_table().table.name.endswith("/final"):
        return "for a step of the podium" if call.playoff else "the top stack wins"
    return f"top {call.places} {'goes' if call.places == 1 else 'go'} through"


def is_sidelined(table: TableState) -> bool:
    """Whether the player has no part in a tournament's coming round."""
    return not (table.in_turn and {*table.in_turn.order} & {*table.my_seats})


def line_words(table: TableState) -> str:
    """For a watcher of an ordinary table."""
    if place := table.place_in_line:
        return f"You are {ordinal(place)} in line for a seat."
    return f"You are watching{', and every seat is taken' * table.full}."


def away_words(table: TableState) -> str:
    if table.tournament:
        return "You are away, so your clock is short."
    return "You have stepped away, and your seat is kept for a while."


def news_lines(news: News, table: TableState, before: wire.Entered | None) -> Iterator[Text]:
    """All but the play, which is the narrator's. `before` is the table until this news."""
    match news:
        case wire.Welcome() if news.new:
            chips = f"{format_chips(news.balance)} chips"
            yield Text(f"Welcome, {news.name}. You start with {chips} of play money.")
        case wire.Welcome():
            yield Text(f"Hello, {news.name}. You have {format_chips(news.balance)} play chips.")
        case wire.Entered(table=info):
            variant = f" ({info.variant})" if info.variant != info.name else ""
            code = f" Its join code is {news.code}." if news.code else ""
            bets = limits(info) + on_each(info)
            yield Text(f"Table {info.name}{variant}, with bets from {bets}.{code}", "bold")
        case wire.Room() if before and news.code and news.code != before.code:
            yield Text(f"The join code is now {news.code}.", "yellow")
        case wire.Left(code="no_such_table") if before and before.tournament:
            yield Text("That table's stage ended while you were away.", "yellow")
        case wire.Said():
            yield Text.assemble((f"{news.name} says: ", "bold magenta"), news.text)
        case wire.Notice() | wire.Left() | wire.Refused() if news.message:
            yield Text(news.message, "yellow")
        case wire.Coached(verdict=verdict) if verdict.grade == "mistake" or verdict.count:
            style = "yellow" if verdict.grade == "mistake" else "green"
            yield Text.assemble(("Coach: ", "bold"), verdict.comment, style=style)
        case ShoeChecked():
            yield shoe_line(news)
        case ev.ShoeRetired() if table.count:
            yield Text("The shoe is retired, and a fresh one follows.", "dim")
        case Dropped():
            yield Text(f"{news.reason} Reconnecting...", "bold yellow")
        case Reconnected():
            yield Text("Reconnected.", "bold green")
        case _:
            pass
