"""What a bot would have done in a stored round.

It stands behind a seat from the shuffle on. It is shown what that seat was sent and asked what it
was asked, and its answers change nothing.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ..bots.faults import BotFault
from ..bots.seat import BotSeat
from ..bots.specs import label
from ..engine import Action, Amount, Event, Model
from ..engine import events as ev
from ..engine.play.round import DECISIONS
from ..engine.view import TableView
from ..store.lead_up import LeadUp, Opening


class Opinion(NamedTuple):
    bet: ev.Wager | BotFault
    """A bet that the table would refuse does not keep a bot from playing."""
    actions: dict[int, Action]
    """By the place, among the round's events, of the action that was taken."""


def second_opinion(
    spec: str, model: Model, past: LeadUp, seat: int, limits: tuple[Amount, Amount]
) -> Opinion:
    """On the last of the rounds. Raises `BotFault` if the bot fails as it watches or acts."""
    last = past.openings[-1].played
    bot = BotSeat(spec, last.rules, model, seat, *limits, f"{last.id}/{seat}", label(spec))
    shadow = _Shadow(bot, seat)
    bot.see([past.shoe])
    return [shadow.follow(opening) for opening in past.openings][-1]


class _Shadow:
    """Puts back the table's own events, which are not stored, between those of each round."""

    def __init__(self, bot: BotSeat, seat: int) -> None:
        self._bot, self._seat = bot, seat
        self._names: dict[int, str] = {}
        self._balances: dict[str, Amount] = {}

    def follow(self, opening: Opening) -> Opinion:
        self._bot.see(self._call_for_bets(opening))
        bet: ev.Wager | BotFault = ev.Wager(self._seat, self._bot.name, 0)
        for wager in opening.played.start.wagers:
            if wager.seat == self._seat:
                bet = self._bet(wager)
            self._balances[wager.name] -= wager.total
            left = self._balances[wager.name]
            self._bot.see([ev.BetPlaced(wager.seat, wager.bet, left, wager.side_bets, wager.hands)])
        return Opinion(bet, dict(self._play(opening)))

    def _call_for_bets(self, opening: Opening) -> Iterator[Event]:
        before = opening.balances | self._balances
        changed = {name: now for name, now in opening.balances.items() if now != before[name]}
        self._balances |= opening.balances
        for seat, name in opening.names.items():
            if self._names.get(seat) != name:
                yield from [ev.Vacated(seat)] * (seat in self._names)
                yield ev.Sat(seat, name, self._balances[name])
        self._names |= opening.names
        if changed:
            yield ev.Balances(changed)
        yield ev.BettingOpened(opening.played.id * DECISIONS - 1)
        if opening.in_turn:
            yield opening.in_turn

    def _bet(self, instead_of: ev.Wager) -> ev.Wager | BotFault:
        try:
            bet, side_bets = self._bot.bet(self._balances[instead_of.name])
        except BotFault as fault:
            return fault
        return replace(instead_of, bet=bet, side_bets=side_bets)

    def _play(self, opening: Opening) -> Iterator[tuple[int, Action]]:
        played, view = opening.played, TableView()
        decision = played.id * DECISIONS
        for place, event in enumerate(played.events):
            if type(event) is ev.Acted:
                decision += 1
                if event.source != "table":
                    turn = replace(view.turn_behind(played.rules, event), decision=decision)
                    self._bot.see([turn])
                    if event.seat == self._seat:
                        yield place, self._bot.act(turn)
            view.apply(event)
            self._bot.see([event, *self._chips_moved(event, played.start)])

    def _chips_moved(self, event: Event, start: ev.RoundStarted) -> Iterator[Event]:
        names, balances = self._names, self._balances
        if type(event) is ev.Acted and event.staked:
            balances[names[event.seat]] -= event.staked
            yield ev.Balances({names[event.seat]: balances[names[event.seat]]})
        elif type(event) is ev.Settled:
            balances[names[event.seat]] += sum(each.stake + each.net for each in event.results)
        elif type(event) is ev.RoundEnded:
            yield ev.Balances({wager.name: balances[wager.name] for wager in start.wagers})
