"""A stored round as text or JSON, with what the solver and a bot make of each decision."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rich.text import Text

from ...coach.second_opinion import Opinion
from ...engine import CHIP, Action, RoundEvent
from ...engine.events import Acted, RoundStarted, Wager
from ...protocol import Prices, Reason
from ...reports.history import Line
from ...reports.layout import counted, note
from ...reports.narration import Narrator, wager_words
from ...reports.terminal import printable


class Opinions(NamedTuple):
    bot: str
    seats: Mapping[int, Opinion]

    def action_at(self, place: int, acted: Acted) -> Action | None:
        return self.seats[acted.seat].actions.get(place) if acted.seat in self.seats else None

    def bet_at(self, seat: int) -> Wager | None:
        bet = self.seats[seat].bet if seat in self.seats else None
        return bet if isinstance(bet, Wager) else None


class _Decision(NamedTuple):
    place: int
    acted: Acted
    prices: Prices | None
    bot: Action | None


def replay_text(
    line: Line,
    why: Iterable[Reason],
    prices: Sequence[Prices],
    opinions: Opinions | None,
    ascii_only: bool,
) -> Iterator[Text]:
    """`prices` has one for each action, or none at all."""
    narrator = Narrator(ascii_only=ascii_only, record=True)
    for reason in why:
        narrator.tell(reason)
    start, decisions = line.events[0], _decisions(line.events, prices, opinions)
    assert isinstance(start, RoundStarted)
    yield printable(Text(line.title, "bold"), ascii_only)
    for wager, told in zip(start.wagers, narrator.tell(start)[1:], strict=True):
        yield told
        if opinions and (bet := opinions.bet_at(wager.seat)):
            placed = wager_words(bet.bet, bet.side_bets, bet.hands)
            words = f"bet {placed}" if bet.bet else "sit out"
            yield printable(_would(opinions.bot, words, bet == wager), ascii_only)
    by_place, waiting = {each.place: each for each in decisions}, None
    for place, event in enumerate(line.events[1:], 1):
        # A hit or a raise is told with its card, and so after its own event.
        waiting = by_place.get(place, waiting)
        for told in narrator.tell(event):
            yield told
            if waiting:
                yield from (printable(each, ascii_only) for each in _remarks(waiting, opinions))
                waiting = None
    if opinions:
        yield printable(_tally(opinions.bot, decisions), ascii_only)


def replay_additions(
    events: Sequence[RoundEvent], prices: Sequence[Prices], opinions: Opinions | None
) -> dict[str, Any]:
    """To a round's JSON."""
    decisions = [
        {"event": place, "seat": acted.seat, "hand": acted.hand, "action": acted.action}
        | ({"best": priced.best, "evs": priced.evs} if priced else {})
        | ({"bot": bot} if opinions else {})
        for place, acted, priced, bot in _decisions(events, prices, opinions)
    ]
    if not opinions:
        return {"decisions": decisions}
    bets = [
        {"seat": seat, "bet": bet.bet / CHIP}
        | {"side_bets": {name: stake / CHIP for name, stake in bet.side_bets.items()}}
        for seat in opinions.seats
        if (bet := opinions.bet_at(seat))
    ]
    return {"decisions": decisions, "bot": {"name": opinions.bot, "bets": bets}}


def _decisions(
    events: Sequence[RoundEvent], prices: Sequence[Prices], opinions: Opinions | None
) -> list[_Decision]:
    unused = iter(prices)
    return [
        _Decision(place, event, next(unused, None), opinions and opinions.action_at(place, event))
        for place, event in enumerate(events)
        if isinstance(event, Acted)
    ]


def _remarks(decision: _Decision, opinions: Opinions | None) -> Iterator[Text]:
    if decision.prices:
        evs = (f"{action} {ev:+z.3f}" for action, ev in decision.prices.evs.items())
        yield note(f"  EVs: {', '.join(evs)}")
    if opinions and decision.bot:
        yield _would(opinions.bot, decision.bot, decision.bot is decision.acted.action)


def _would(bot: str, what: str, same: bool) -> Text:
    return note(f"  {bot} would {what} too.") if same else Text(f"  {bot} would {what}.", "yellow")


def _tally(bot: str, decisions: Iterable[_Decision]) -> Text:
    differs = [each.bot is not each.acted.action for each in decisions if each.bot]
    if not differs:
        return Text(f"{bot} had no decision to make.", "bold")
    return Text(f"{bot} differs on {sum(differs)} of {counted(len(differs), 'decision')}.", "bold")
