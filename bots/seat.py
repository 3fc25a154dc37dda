"""A bot in a seat: the one way in which a server, a client or a headless run talks to it."""

from collections.abc import Iterable, Mapping
from numbers import Number
from random import Random
from typing import Any

import msgspec

from ..engine import CHIP, Action, Amount, Event, Model, Rules, Turn, format_chips
from ..engine.events import Balances, BetPlaced, Dealt, RoundStarted
from ..engine.seen import Seen
from ..refusal import quote
from ..solver.solver import own_solver
from .arguments import read_arguments
from .bot import Bot
from .faults import BotFault, describe_turn, own_traceback
from .specs import Spec, bot_class, label
from .tournament import Follower

_WITH_DICTS = (RoundStarted, BetPlaced, Balances)
"""The events that are not frozen all through. A bot gets a copy: others hold them too."""


class BotSeat:
    """Amounts here are hundredths. After a `BotFault` the seat can be asked again."""

    def __init__(
        self,
        spec: Spec,
        rules: Rules,
        model: Model,
        seat: int,
        min_bet: Amount,
        max_bet: Amount,
        seed: int | str | None = None,
        name: str = "",
    ) -> None:
        kind = bot_class(spec)
        self.name = name or f"{label(spec)}#{seat}"
        """What its table calls it, and so what its faults do."""
        self.watches = watches(kind)
        """False if `show` does nothing, so that a host need not call it."""
        self._rules, self._hands = rules, rules.hands_dealt
        self._least, self._most = min_bet // CHIP, max_bet // CHIP
        self._sees_events = kind.see_event is not Bot.see_event
        self._bets_aside = bets_aside(kind)
        self._seen = Seen()
        self._follower, self._in_tournament = Follower(), False
        solver = own_solver(rules, model)
        given = {"rules": solver.rules, "seat": seat, "solver": solver, "rng": Random(seed)}
        given |= {"min_bet": self._least, "max_bet": self._most, "balance": 0}
        args, keywords = read_arguments(spec) if isinstance(spec, str) else ([], {})
        try:
            self.bot = bot = spec if isinstance(spec, Bot) else kind.__new__(kind)
            _equip(bot, given, again=bot is spec or lasts(kind))
            if bot is not spec:
                bot.__init__(*args, **keywords)
        except (Exception, SystemExit) as error:
            raise self._raised(error, "as it was made", None) from error

    def see(self, events: Iterable[Event]) -> None:
        """Follows any tournament, and shows the events. An ordinary table may just `show` them."""
        events = list(events)
        view = self._follower.follow(events)
        # At an ordinary table, a bot may have a use of its own for the name.
        if view or self._in_tournament:
            self.bot.tournament, self._in_tournament = view, bool(view)
        self.show(events)

    def show(self, events: Iterable[Event]) -> None:
        """Shows every event, even after a fault, so that a bot's count outlives one."""
        if not self.watches:
            return
        fault = None
        for event in events:
            try:
                if self._sees_events or type(event) in Seen.GOES_BY:
                    self._show(event)
            except (Exception, SystemExit) as error:
                fault = fault or self._raised(error, "as it watched", event)
        if fault:
            raise fault

    def bet(self, balance: Amount) -> tuple[Amount, dict[str, Amount]]:
        """The bet on each hand, and the side bets. The balance must cover the minimum on each.

        A bet of 0 sits the round out. A tournament allows no one to, so there it is the minimum.
        """
        bot = self.bot
        try:
            bot.balance = balance / CHIP
            answer: Any = bot.bet()
            sits_out = answer is not False and isinstance(answer, Number) and not answer
            asked = self._bets_aside and not (sits_out or self._in_tournament)
            aside = bot.side_bets() if asked else None
        except (Exception, SystemExit) as error:
            raise self._raised(error, "as it bet", balance) from error
        if sits_out:
            return self._least * CHIP * self._in_tournament, {}
        bet = self._stake(answer, self._least, balance)
        sides = {} if aside is None else self._side_bets(aside, balance)
        if bet * self._hands + (sum(sides.values()) if sides else 0) > balance:
            placed = quote(answer) + " on each of two hands" * (self._hands > 1)
            raise self.fault(f"bet {placed}, which its balance does not cover", balance)
        return bet, sides

    def act(self, turn: Turn) -> Action:
        try:
            answer: object = self.bot.act(turn)
        except (Exception, SystemExit) as error:
            raise self._raised(error, "on its turn", turn) from error
        if isinstance(answer, str) and answer in turn.actions:  # pyright: ignore[reportUnnecessaryIsInstance]
            return answer if type(answer) is Action else Action(answer)
        raise self.fault(f"answered {quote(answer)}, which is not one of its choices", turn)

    def leave(self) -> None:
        """Before its bot takes a new seat, where it is shown the shoe from the start."""
        if self._seen:
            self._seen.clear()
            try:
                self.bot.see_shuffle()
            except (Exception, SystemExit) as error:
                raise self._raised(error, "as it watched", None) from error

    def end(self) -> None:
        try:
            self.bot.see_end()
        except (Exception, SystemExit) as error:
            raise self._raised(error, "as its run ended", None) from error

    def fault(self, problem: str, saw: Event | Amount | None, trace: str = "") -> BotFault:
        """`saw` is a turn, another event, or the balance that a bet was asked with."""
        if isinstance(saw, int):
            limits = f"limits of {self._least:,} to {self._most:,}"
            text = f"a call for bets, with {limits} and a balance of {format_chips(saw)}."
        else:
            text = describe_turn(saw) if isinstance(saw, Turn) else repr(saw) if saw else ""
        return BotFault(self.name, problem, text, trace)

    def _raised(self, error: BaseException, when: str, saw: Event | Amount | None) -> BotFault:
        fault = self.fault(f"raised {type(error).__name__} {when}", saw, own_traceback(error))
        fault.__cause__ = error
        return fault

    def _show(self, event: Event) -> None:
        bot = self.bot
        if self._seen.apply(event):
            bot.see_shuffle()
            for card in self._seen.values():
                bot.see_card(card)
        elif type(event) is Dealt:
            bot.see_card(event.card)
        if self._sees_events:
            if type(event) in _WITH_DICTS:
                event = msgspec.convert(msgspec.to_builtins(event), type(event))
            bot.see_event(event)

    def _stake(self, answer: Any, least: int, balance: Amount) -> Amount:
        """Takes any number that is whole, such as 10.0 or numpy's."""
        try:
            if least <= answer <= self._most and answer == int(answer) and answer is not True:
                return int(answer) * CHIP
        except (TypeError, ValueError):
            pass
        limits = f"a whole number of chips from {least:,} to {self._most:,}"
        raise self.fault(f"bet {quote(answer)}, which is not {limits}", balance)

    def _side_bets(self, answer: Any, balance: Amount) -> dict[str, Amount]:
        known = self._rules.side_bets
        stakes: Mapping[str, Any] = answer
        if not isinstance(answer, Mapping) or not stakes.keys() <= known.keys():
            here = ", ".join(known) or "none"
            raise self.fault(f"asked for the side bets {quote(stakes)}; there are {here}", balance)
        placed = {str(name): self._stake(stake, 0, balance) for name, stake in stakes.items()}
        return {name: stake for name, stake in placed.items() if stake}


def _equip(bot: Bot, given: Mapping[str, object], *, again: bool) -> None:
    """A bot keeps what it has set for itself, such as an `rng`, even if it is seated `again`."""
    held = vars(bot)
    before = held.get("_upcard_gave", {})
    for name, value in given.items():
        if name not in held or held[name] == before.get(name):
            setattr(bot, name, value)
    if again:
        held["_upcard_gave"] = given


def lasts(kind: type[Bot]) -> bool:
    return kind.see_end is not Bot.see_end


def bets_aside(kind: type[Bot]) -> bool:
    return kind.side_bets is not Bot.side_bets


def watches(kind: type[Bot]) -> bool:
    hooks = ("see_card", "see_shuffle", "see_event")
    return any(getattr(kind, hook) is not getattr(Bot, hook) for hook in hooks)
