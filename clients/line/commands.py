"""What each line typed at the line client does. Those that play a round are here."""

import re
import textwrap
from collections.abc import Awaitable, Callable

from rich.text import Text

from ... import protocol as wire
from ...engine import Action
from ...engine.rules.actions import DECLINE, INSURANCE_ACTIONS
from ...refusal import Refusal, quote, suggest
from ..visit import pages
from ..visit.bets import parse_chips, parse_side_bets
from ..visit.keys import ACTION_KEYS, keys_in_use
from ..visit.visit import Visit
from .lookups import Lookups
from .people import PeopleCommands
from .seats import SeatCommands
from .tournaments import TournamentCommands
from .typed import AN_AMOUNT, Again, Caution, Lines, split_line

_HELP = """\
Betting:  bet 10, or just 10. Enter repeats it. With a side bet: bet 10 pairs 5.
          sitout skips a round.
{actions}
Advice:   hint, chart, rules, coach on|off, count [show|quiz|off|YOUR GUESS].
Seats:    look, sit [SEAT] (one more), vacate [SEAT], topup, leave, quit.
          away and back keep your seat. queue and unqueue, at a full table.
Lobby:    tables, variants, join TABLE [CODE], watch TABLE [CODE], create
          [VARIANT] [name=N] [seats=7] [min=1] [max=500] [bots=2] [private].
Contests: tournaments, enter NAME [CODE], standings [NAME], start, withdraw,
          create tournament [VARIANT] [name=N] [rounds=10] [stack=1000] [min=10]
          [max=500] [seats=7] [advance=2] [bots=0] [players=N] [hints] [private].
People:   say TEXT, who, invite, qr, leaders [here] [tonight | since DATE].
Host:     pause, resume, newcode, close; mute, unmute, remove or readmit NAME.
Account:  signin (a link for another device), signin lasting, signout.
Rounds:   history, more (the next page), replay ROUND."""


class LineCommands:
    """A method named `do_WORD`, here or in one of its parts, is the command WORD."""

    def __init__(self, visit: Visit, caution: Caution) -> None:
        self._visit, self._table, self._ask = visit, visit.table, visit.connection.ask
        tournaments = TournamentCommands(visit, caution)
        self.seats = SeatCommands(visit, caution, tournaments)
        parts = self.seats, tournaments, Lookups(visit, caution), PeopleCommands(visit, caution)
        self._commands: dict[str, Callable[[str], Awaitable[Lines | None]]] = {
            name.removeprefix("do_"): getattr(part, name)
            for part in (self, *parts)
            for name in dir(part)
            if name.startswith("do_")
        }

    async def run(self, line: str) -> Lines:
        word, rest = split_line(line)
        seats = self.seats
        if word in self._commands:
            return await self._commands[word](rest) or ()
        in_lobby = not (self._table.entered or self._visit.entries.here)
        if in_lobby and (not word or word.isdecimal() or seats.is_listed(line)):
            await seats.do_join(line)
        elif word in tuple(Action):
            await self._play(self._meant(Action(word), line))
        elif not word or AN_AMOUNT.match(word):
            await self.do_bet(line)
        else:
            nearest = suggest(word, [*Action, *self._commands, *seats.listed, "quit"])
            hint = nearest if nearest.endswith("?") else "Type help for the list."
            raise Refusal("bad_command", f"{quote(word)} is not a command. {hint}")
        return ()

    def _meant(self, action: Action, line: str) -> Action:
        """Two actions share a letter."""
        switches = self._table.rules and self._table.rules.switch
        return Action.REDRAW if line.strip().lower() == "w" and not switches else action

    async def _play(self, action: Action) -> None:
        turn = self._table.my_turn
        if not turn:
            why = "it is not your turn" if self._table.my_seats else "you have no seat"
            why = "place a bet first" if self._table.seat_to_bet else why
            raise Refusal("not_your_turn", f"You cannot {action} now: {why}.")
        if turn.insurance and action not in INSURANCE_ACTIONS:
            await self._visit.act(turn, DECLINE)
            raise Again
        await self._visit.act(turn, action)

    async def do_bet(self, rest: str) -> None:
        table = self._table
        if not (table.my_seats or self._visit.expecting_seat or self._visit.entries.here) and rest:
            await (self._visit.sit() if table.entered else self.seats.do_join(""))
            raise Again
        if not table.entered and self._visit.entries.here and rest:
            raise Refusal("not_at_table", "You cannot bet now: you are at none of its tables.")
        if words := rest.split():
            offered = [bet.name for bet in table.at_table().side_bets]
            await self._visit.bet(parse_chips(words[0]), parse_side_bets(words[1:], offered))
        elif last := self._visit.last_bet(table.seat_to_bet or 0):
            if table.seat_to_bet or not (table.seat_sitting_out or table.away):
                await self._visit.bet(last.bet, last.side_bets)
        elif table.seat_to_bet:
            raise Refusal("bad_bet", "There is no bet to repeat yet. Type one, such as: bet 10")

    async def do_sitout(self, _: str) -> None:
        await self._visit.sit_out()

    async def do_topup(self, _: str) -> Lines:
        await self._ask(wire.TopUp())
        return [Text("The house tops you up, free.")]

    async def do_hint(self, _: str) -> Lines:
        self._visit.check_advised()
        if not (turn := self._table.my_turn):
            raise Refusal("not_your_turn", "There is no hint now: it is not your turn to play.")
        hint = await self._ask(wire.GetHint(turn.decision), wire.Hint)
        return [*pages.hint_page(hint), Text(pages.EV_MEANS, "dim")]

    async def do_help(self, _: str) -> Lines:
        keys = keys_in_use(self._table.rules) if self._table.rules else ACTION_KEYS
        actions = ", ".join(f"{action} ({key})" for action, key in keys.items())
        playing = textwrap.fill(f"Playing:  {actions}.", 72, subsequent_indent=" " * 10)
        return map(Text, _HELP.format(actions=playing).splitlines())

    async def do_coach(self, rest: str) -> Lines:
        self._visit.check_advised()
        prefers = self._visit.prefers
        if rest.lower() not in ("", "on", "off"):
            raise Refusal("bad_command", "Type coach on, or coach off.")
        prefers.coach = rest.lower() == "on" if rest else not prefers.coach
        return [Text(f"The coach is {'on' if prefers.coach else 'off'}.")]

    async def do_count(self, rest: str) -> Lines:
        self._visit.check_advised()
        mode = "show" if rest.lower() == "on" else rest.lower()
        if mode in ("off", "show", "quiz"):
            self._visit.prefers.counting = mode
            return [Text(f"The count is set to {mode}.")]
        if rest and not re.fullmatch(r"[-+]?\d{1,4}(\.5)?", rest):
            raise Refusal("bad_command", "After count comes show, quiz, off or your guess.")
        return [self._visit.answer_quiz(float(rest) if rest else None)]

    async def do_say(self, rest: str) -> None:
        await self._ask(wire.Say(rest))
