"""The line client's commands that show a page, or see to the account."""

import re

from msgspec.structs import replace
from rich.text import Text

from ... import protocol as wire
from ...engine import format_chips
from ...engine.events import Acted, ShownHand
from ...engine.view import SeatView, is_blackjack
from ...refusal import Refusal
from ...reports.narration import Narrator, cards_text, total_words, wager_words
from ...reports.times import parse_span
from ..visit import board, pages
from ..visit.visit import Visit
from ..visit.wording import NO_WAY_BACK, REPLACES_LINK
from .questions import where_we_are
from .typed import Caution, Lines, number

_ENDS = 10
_WIDTH = 80


class Lookups:
    def __init__(self, visit: Visit, caution: Caution) -> None:
        self._visit, self._table, self._ask = visit, visit.table, visit.connection.ask
        self._caution = caution
        self._more: wire.GetHistory | wire.GetLeaderboard | None = None

    async def do_rules(self, _: str) -> Lines:
        entered = self._table.entered
        return pages.rules_page(entered) if entered else pages.lobby_rules_page()

    async def do_chart(self, _: str) -> Lines:
        self._table.at_table()
        self._visit.check_advised()
        blocks = pages.chart_blocks(await self._ask(wire.GetChart(), wire.Chart), _WIDTH)
        return (line for block in blocks for line in (*block, Text()))

    async def do_look(self, _: str) -> Lines:
        table = self._table
        chips = "tournament chips" if table.tournament else "chips"
        lines = [Text(f"You have {format_chips(table.balance)} {chips}.")]
        if table.tournament and table.in_turn:
            lines.append(Text(f"It is {where_we_are(self._visit)}."))
        if table.dealer.cards:
            dealer = self._hand(table.dealer)
            lines.append(Text.assemble(f"Round {table.round}. The dealer has ", dealer, "."))
        for place, seat in sorted(table.seats.items()):
            line = Text(f"Seat {place}: {seat.name}, {format_chips(seat.balance or 0)} chips")
            for index, hand in enumerate(seat.hands):
                line += Text.assemble("; ", self._hand(hand, seat, index), " for ")
                line += _stake_words(hand)
            if bet := seat.next_bet:
                line += f"; bets {wager_words(bet.bet, bet.side_bets)}"
                line += pages.on_each(table.at_table().table)
            marks = {
                "has the button": table.in_turn and table.in_turn.order[0] == place,
                "sits out": place in table.sitting_out,
                "is away": seat.name in table.room.away,
            }
            lines.append(line + "".join(f"; {mark}" for mark in marks if marks[mark]) + ".")
        return lines

    async def do_signin(self, rest: str) -> Lines:
        if rest.lower() not in ("", "lasting"):
            raise Refusal("bad_command", "Type signin for a one-time link, or signin lasting.")
        if rest and (await self._ask(wire.GetAccount(), wire.Account)).lasting:
            self._caution.warn(REPLACES_LINK)
        code = await self._ask(wire.GetSignInCode(lasting=bool(rest)), wire.SignInCode)
        return pages.sign_in_page(self._visit.connection.address, self._table.me, code)

    async def do_signout(self, _: str) -> None:
        account = await self._ask(wire.GetAccount(), wire.Account)
        locked_out = None if account.lasting else f"{NO_WAY_BACK} signin lasting makes one."
        self._caution.warn(locked_out, self._caution.hand(), self._visit.guest_warning())
        await self._visit.sign_out()

    async def do_leaders(self, rest: str) -> Lines:
        asked = re.fullmatch(r"(?i)(here)?\s*(?:(tonight)\s*(here)?|since\s+(.+))?", rest)
        if not asked:
            raise Refusal("bad_command", "After leaders may come here, and tonight or since DATE.")
        here, tonight, also_here, date = asked.groups()
        since = parse_span(date.strip("\"'"))[0] if date else board.tonight() if tonight else None
        request = wire.GetLeaderboard(None, since, bool(here or also_here), _ENDS, graded=True)
        return await self._page(request)

    async def do_history(self, _: str) -> Lines:
        told = self._visit.entries.here
        return await self._page(wire.GetHistory(tournament=told.info.name if told else None))

    async def do_more(self, _: str) -> Lines:
        return await self._page(self._more) if self._more else [Text("There is no more.")]

    async def do_replay(self, rest: str) -> Lines:
        wanted = self._table.round if self._table.round and not rest else number(rest, "A round")
        record = await self._ask(wire.GetRound(wanted), wire.RoundRecord)
        ascii_only, prices = self._visit.prefers.ascii_only, iter(record.prices)
        narrator = Narrator(me=self._table.me, ascii_only=ascii_only, record=True)
        lines: list[Text] = []
        for event in (*record.reasons, *record.events):
            if isinstance(event, Acted) and (price := next(prices, None)):
                evs = ", ".join(f"{action} {ev:+.3f}" for action, ev in price.evs.items())
                lines.append(Text(f"EVs: {evs}, in bets", "dim"))
            lines += narrator.tell(event)
        return lines

    async def _page(self, request: wire.GetHistory | wire.GetLeaderboard) -> Lines:
        if isinstance(request, wire.GetHistory):
            page = await self._ask(request, wire.History)
            lines = list(pages.history_page(page, of_tournament=bool(request.tournament)))
        else:
            page = await self._ask(request, wire.Leaderboard)
            lines = list(board.in_sentences(page, self._table.me))
            request = replace(request, ends=None)
        self._more = None if page.cursor is None else replace(request, cursor=page.cursor)
        return [*lines, Text("Type more for the next page.")] if self._more else lines

    def _hand(self, hand: ShownHand, seat: SeatView | None = None, index: int = 0) -> Text:
        natural = is_blackjack(hand.cards, seat, index)
        total = "blackjack" if natural else total_words(hand.total, hand.soft)
        return Text.assemble(cards_text(hand.cards, self._visit.prefers.ascii_only), f" ({total})")


def _stake_words(hand: ShownHand) -> str:
    parts = {format_chips(hand.stake): hand.stake, f"a free {format_chips(hand.free)}": hand.free}
    return " and ".join(words for words, amount in parts.items() if amount)
