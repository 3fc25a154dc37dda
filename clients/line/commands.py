"""What each line typed at the line client does."""

import re
import shlex
import textwrap
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeAlias

from rich.text import Text

from ... import protocol as wire
from ...engine import Action, format_chips
from ...engine.events import Acted
from ...engine.rules.actions import DECLINE, INSURANCE_ACTIONS
from ...refusal import Refusal, quote, suggest
from ...reports.layout import counted
from ...reports.narration import Narrator, cards_text, total_words, wager_words
from ..connection.address import Address
from ..visit import lobby, pages
from ..visit.bets import parse_chips, parse_side_bets
from ..visit.keys import ACTION_KEYS
from ..visit.visit import Visit

Lines: TypeAlias = Iterable[Text]

_HELP = """\
Betting:  bet 10, or just 10. Enter repeats it. With a side bet: bet 10 pairs 5.
{actions}
Advice:   hint, chart, rules, coach on|off, count [show|quiz|off|YOUR GUESS].
Seats:    look, sit [SEAT] (one more), vacate [SEAT], topup, leave, quit.
Lobby:    tables, variants, join TABLE [CODE], watch TABLE [CODE], create
          [VARIANT] [name=N] [seats=7] [min=1] [max=500] [bots=2] [private].
People:   say TEXT, invite, leaders, signin (a link for another device).
Rounds:   history, more (the next page), replay ROUND."""

_SYNONYMS = {key: str(action) for action, key in ACTION_KEYS.items()} | {
    "y": "insure",
    "yes": "insure",
    "insurance": "insure",
    "no": "decline",
    "stay": "stand",
    "quad": "quadruple",
    "b": "bet",
    "?": "hint",
    "exit": "quit",
    "q": "quit",
    "top-up": "topup",
    "top": "topup",
    "chat": "say",
    "leaderboard": "leaders",
    "new": "create",
    "list": "tables",
    "lobby": "tables",
    "balance": "look",
    "how": "rules",
    "link": "signin",
}


def split_line(line: str) -> tuple[str, str]:
    """The command under its main name, and the rest."""
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    word = word.lower()
    return _SYNONYMS.get(word, word), rest.strip()


class Again(Exception):
    """The line has cleared its own way, and waits for the next question."""


class LineCommands:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._table, self._ask = visit, visit.table, visit.connection.ask
        self._listed: list[str] = []
        self._more: wire.GetHistory | wire.GetLeaderboard | None = None
        self._commands: dict[str, Callable[[str], Awaitable[Lines | None]]] = {
            name.removeprefix("_do_"): getattr(self, name)
            for name in dir(self)
            if name.startswith("_do_")
        }

    async def run(self, line: str) -> Lines:
        word, rest = split_line(line)
        if word in self._commands:
            return await self._commands[word](rest) or ()
        if word in tuple(Action):
            await self._play(Action(word))
        elif not self._table.entered and (not word or word.isdecimal() or self._is_listed(line)):
            await self._do_join(line)
        elif not word or re.match(r"[-+$]?\d", word):
            await self._do_bet(line)
        else:
            known = [*Action, *self._commands, *self._listed, "quit"]
            nearest = suggest(word, known)
            hint = nearest if nearest.endswith("?") else "Type help for the list."
            raise Refusal("bad_command", f"{quote(word)} is not a command. {hint}")
        return ()

    async def _play(self, action: Action) -> None:
        turn = self._table.my_turn
        if not turn:
            why = "place a bet first" if self._table.seat_to_bet else "it is not your turn"
            raise Refusal("not_your_turn", f"You cannot {action} now: {why}.")
        if turn.insurance and action not in INSURANCE_ACTIONS:
            await self._visit.act(turn, DECLINE)
            raise Again
        await self._visit.act(turn, action)

    async def _do_bet(self, rest: str) -> None:
        table = self._table
        if not table.my_seats and not self._visit.expecting_seat and rest:
            await (self._visit.sit() if table.entered else self._do_join(""))
            raise Again
        if words := rest.split():
            offered = [bet.name for bet in self._entered().side_bets]
            await self._visit.bet(parse_chips(words[0]), parse_side_bets(words[1:], offered))
        elif last := self._visit.last_bet(table.seat_to_bet or 0):
            await self._visit.bet(last.bet, last.side_bets)
        elif table.seat_to_bet:
            raise Refusal("bad_bet", "There is no bet to repeat yet. Type one, such as: bet 10")

    async def _do_hint(self, _: str) -> Lines:
        if not (turn := self._table.my_turn):
            raise Refusal("not_your_turn", "There is no hint now: it is not your turn to play.")
        return pages.hint_page(await self._ask(wire.GetHint(turn.decision), wire.Hint))

    async def _do_help(self, _: str) -> Lines:
        actions = ", ".join(f"{action} ({key})" for action, key in ACTION_KEYS.items())
        playing = textwrap.fill(f"Playing:  {actions}.", 72, subsequent_indent=" " * 10)
        return map(Text, _HELP.format(actions=playing).splitlines())

    async def _do_rules(self, _: str) -> Lines:
        return pages.rules_page(self._entered())

    async def _do_chart(self, _: str) -> Lines:
        blocks = pages.chart_blocks(await self._ask(wire.GetChart(), wire.Chart))
        return (line for block in blocks for line in (*block, Text()))

    async def _do_coach(self, rest: str) -> Lines:
        prefers = self._visit.prefers
        if rest.lower() not in ("", "on", "off"):
            raise Refusal("bad_command", "Type coach on, or coach off.")
        prefers.coach = rest.lower() == "on" if rest else not prefers.coach
        return [Text(f"The coach is {'on' if prefers.coach else 'off'}.")]

    async def _do_count(self, rest: str) -> Lines:
        mode = "show" if rest.lower() == "on" else rest.lower()
        if mode in ("off", "show", "quiz"):
            self._visit.prefers.counting = mode
            return [Text(f"The count is set to {mode}.")]
        if rest and not re.fullmatch(r"[-+]?\d{1,4}", rest):
            raise Refusal("bad_command", "After count comes show, quiz, off or your guess.")
        return [self._visit.answer_quiz(int(rest) if rest else None)]

    async def _do_look(self, _: str) -> Lines:
        table, ascii_only = self._table, self._visit.prefers.ascii_only
        lines = [Text(f"You have {format_chips(table.balance)} chips.")]
        if table.dealer.cards:
            cards = cards_text(table.dealer.cards, ascii_only)
            lines.append(Text.assemble(f"Round {table.round}. The dealer has ", cards, "."))
        for number, seat in sorted(table.seats.items()):
            line = Text(f"Seat {number}: {seat.name}, {format_chips(seat.balance or 0)} chips")
            for hand in seat.hands:
                about = f" ({total_words(hand.total, hand.soft)}) for {format_chips(hand.stake)}"
                line += Text.assemble("; ", cards_text(hand.cards, ascii_only), about)
            if seat.next_bet:
                line += f"; bets {wager_words(seat.next_bet.bet, seat.next_bet.side_bets)}"
            lines.append(line + ".")
        return lines

    async def _do_sit(self, rest: str) -> None:
        if self._table.entered and (not rest or rest.isdecimal()):
            await self._visit.sit(_number(rest, "A seat") if rest else None)
        else:
            await self._do_join(rest)

    async def _do_vacate(self, rest: str) -> None:
        if not (seats := self._table.my_seats):
            raise Refusal("not_seated", "You have no seat.")
        await self._ask(wire.Vacate(_number(rest, "A seat") if rest else seats[-1]))

    async def _do_leave(self, _: str) -> None:
        self._entered()
        await self._ask(wire.Leave())

    async def _do_topup(self, _: str) -> Lines:
        await self._ask(wire.TopUp())
        return [Text("The house tops you up, free.")]

    async def _do_tables(self, _: str) -> Lines:
        tables = await lobby.list_tables(self._visit.connection)
        self._listed = [table.name for table in tables]
        return [_table_line(number, table) for number, table in enumerate(tables, 1)]

    async def _do_variants(self, _: str) -> Lines:
        offered = await lobby.list_variants(self._visit.connection)
        lines = [f"{variant.name}: {variant.description}" for variant in offered.variants]
        return map(Text, [*lines, f"Bots: {', '.join(offered.bots)}."])

    async def _do_join(self, rest: str) -> None:
        await self._visit.join(*await self._find(rest.strip()))

    async def _do_watch(self, rest: str) -> None:
        if self._table.entered and not rest:
            await self._visit.stand_up()
        else:
            await self._visit.join(*await self._find(rest), sit=False)

    async def _do_create(self, rest: str) -> Lines:
        typed: dict[str, str] = {}
        for word in _words(rest):
            key, equals, value = word.partition("=")
            if equals:
                typed[key.lower()] = value
            else:
                typed |= {"private": "yes"} if word.lower() == "private" else {"variant": word}
        created = await lobby.create_table(self._visit.connection, typed)
        entered = await self._visit.join(created.table.name, created.code)
        return pages.invitation(self._visit.connection.address, entered)

    async def _do_say(self, rest: str) -> None:
        await self._ask(wire.Say(rest))

    async def _do_invite(self, _: str) -> Lines:
        return pages.invitation(self._visit.connection.address, self._entered())

    async def _do_signin(self, _: str) -> Lines:
        code = await self._ask(wire.GetSignInCode(), wire.SignInCode)
        return pages.sign_in_page(self._visit.connection.address, self._table.me, code)

    async def _do_leaders(self, _: str) -> Lines:
        return await self._page(wire.GetLeaderboard())

    async def _do_history(self, _: str) -> Lines:
        return await self._page(wire.GetHistory())

    async def _do_more(self, _: str) -> Lines:
        return await self._page(self._more) if self._more else [Text("There is no more.")]

    async def _do_replay(self, rest: str) -> Lines:
        wanted = self._table.round if self._table.round and not rest else _number(rest, "A round")
        record = await self._ask(wire.GetRound(wanted), wire.RoundRecord)
        ascii_only, prices = self._visit.prefers.ascii_only, iter(record.prices)
        narrator = Narrator(me=self._table.me, ascii_only=ascii_only, record=True)
        lines: list[Text] = []
        for event in record.events:
            if isinstance(event, Acted) and (price := next(prices, None)):
                evs = ", ".join(f"{action} {ev:+.3f}" for action, ev in price.evs.items())
                lines.append(Text(f"EVs: {evs}", "dim"))
            lines += narrator.tell(event)
        return lines

    async def _page(self, request: wire.GetHistory | wire.GetLeaderboard) -> Lines:
        if isinstance(request, wire.GetHistory):
            page = await self._ask(request, wire.History)
            lines = list(pages.history_page(page))
        else:
            page = await self._ask(request, wire.Leaderboard)
            lines = list(pages.leaderboard_page(page, self._table.me))
        self._more = None if page.cursor is None else type(request)(page.cursor)
        return [*lines, Text("Type more for the next page.")] if self._more else lines

    async def _find(self, text: str) -> tuple[str, str | None]:
        """A table's name and join code, from a name, a number in the list, or a link."""
        if not text:
            return await lobby.any_table(self._visit.connection), None
        if "#" in text and (link := Address.parse(text)).table:
            return link.table, link.code
        if self._is_listed(text):
            return text, None
        if text.isdecimal() and 1 <= _number(text, "A table") <= len(self._listed):
            return self._listed[int(text) - 1], None
        *name, last = _words(text) or [text]
        return (" ".join(name), last) if name else (last, None)

    def _is_listed(self, text: str) -> bool:
        return text.strip().casefold() in map(str.casefold, self._listed)

    def _entered(self) -> wire.Entered:
        if not self._table.entered:
            raise Refusal("not_at_table", "You are in the lobby. Join a table first.")
        return self._table.entered


def _table_line(number: int, table: wire.TableInfo) -> Text:
    variant = f" ({table.variant})" if table.variant != table.name else ""
    seated = f"people in {table.people} of {table.seats} seats, {counted(table.bots, 'bot')}"
    about = f"{variant}: bets {pages.limits(table)}, {seated}"
    mine = ", your seat is here" if table.mine else ""
    return Text.assemble(f"{number:>3}. ", (table.name, "bold"), about, mine)


def _number(text: str, what: str) -> int:
    if not re.fullmatch(r"\d{1,15}", text):
        raise Refusal("bad_command", f"{what} is named by its number, not by {quote(text)}.")
    return int(text)


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:  # An apostrophe in a name.
        return text.split()
