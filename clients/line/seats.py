"""The line client's commands that find a table, and take or give up a seat."""

from rich.text import Text

from ... import protocol as wire
from ...refusal import Refusal
from ...reports.layout import counted, heading
from ..connection.address import Address
from ..visit import lobby, making, pages
from ..visit.invitations import to_table
from ..visit.visit import Visit
from .tournaments import TournamentCommands
from .typed import Caution, Lines, name_and_code, number, settings

_MOST_CHANGES = 5


class SeatCommands:
    def __init__(self, visit: Visit, caution: Caution, tournaments: TournamentCommands) -> None:
        self._visit, self._table, self._connection = visit, visit.table, visit.connection
        self._caution, self._tournaments = caution, tournaments
        self.listed: list[str] = []
        """A table keeps its number until they are all listed again."""
        self._as_told: dict[str, list[str]] = {}

    def is_listed(self, text: str) -> bool:
        return text.strip().casefold() in map(str.casefold, self.listed)

    async def changes(self) -> list[Text]:
        """Tables that have opened, closed, filled or found room since they were last told of."""
        tables, before = await lobby.list_tables(self._connection), self._as_told
        self._as_told = {table.name: lobby.table_marks(table) for table in tables}
        self.listed += [table.name for table in tables if table.name not in self.listed]
        changed = (table for table in tables if before.get(table.name) != self._as_told[table.name])
        lines = [_table_line(self.listed.index(table.name) + 1, table) for table in changed]
        lines += (Text(f"{name} has closed.") for name in before if name not in self._as_told)
        lines += await self._tournaments.listing(only_new=True)
        many = [Text("The tables have changed. Type tables to list them.")]
        return many if len(lines) > _MOST_CHANGES else lines

    async def do_tables(self, _: str) -> Lines:
        tables = await lobby.list_tables(self._connection)
        self._as_told = {table.name: lobby.table_marks(table) for table in tables}
        self.listed = list(self._as_told)
        lines, groups = list[Text](), lobby.by_group(tables)
        for title, group in groups.items():
            lines += [heading(title)] * (len(groups) > 1)
            lines += (_table_line(self.listed.index(table.name) + 1, table) for table in group)
        return lines + await self._tournaments.listing()

    async def do_variants(self, _: str) -> Lines:
        offered = await lobby.list_variants(self._connection)
        lines: list[Text] = []
        for title, group in lobby.by_group(offered.variants).items():
            lines += [heading(title)] * bool(title)
            lines += (Text(f"{variant.name}: {variant.description}") for variant in group)
        return [*lines, Text(f"Bots: {', '.join(offered.bots)}.")]

    async def do_sit(self, rest: str) -> Lines | None:
        if not self._table.entered or (rest and not rest.isdecimal()):
            return await self.do_join(rest)
        return await self._visit.sit(number(rest, "A seat") if rest else None)

    async def do_vacate(self, rest: str) -> None:
        if not (seats := self._table.my_seats):
            raise Refusal("not_seated", "You have no seat.")
        seat = number(rest, "A seat") if rest else seats[-1]
        self._caution.warn(self._caution.hand(seat))
        await self._visit.vacate(seat)

    async def do_leave(self, _: str) -> Lines:
        """From a tournament's table to its standings, and from anywhere else to the lobby."""
        if self._table.entered or not self._visit.entries.here:
            of_tournament = self._table.at_table().tournament
            self._caution.warn(self._caution.hand())
            await self._connection.ask(wire.Leave())
            if of_tournament:
                return await self._tournaments.do_standings(of_tournament)
        self._visit.entries.close()
        return await self.do_tables("")

    async def do_join(self, rest: str) -> Lines:
        return await self._go_to(rest.strip(), sit=True)

    async def do_watch(self, rest: str) -> Lines:
        if rest or not self._table.entered:
            return await self._go_to(rest, sit=False)
        self._caution.warn(self._caution.hand())
        await self._visit.stand_up()
        return ()

    async def do_create(self, rest: str) -> Lines:
        first, _, others = rest.partition(" ")
        if first.lower() == "tournament":
            return await self._tournaments.create(others)
        self._caution.warn(self._caution.hand())
        created = await self._connection.ask(making.table_request(settings(rest)), wire.Created)
        entered = await self._visit.join(created.table.name, created.code)
        register = self._connection.welcome.registration
        return to_table(self._connection.address, entered, register).page()

    async def do_away(self, _: str) -> None:
        await self._visit.step_away(True)

    async def do_back(self, _: str) -> None:
        if not self._table.my_seats and (mine := self._visit.entries.my_table):
            await self._visit.join(mine)
        else:
            await self._visit.step_away(False)

    async def do_queue(self, _: str) -> None:
        if self._table.my_seats:
            raise Refusal("bad_command", "You have a seat already.")
        await self._visit.queue(True)

    async def do_unqueue(self, _: str) -> None:
        await self._visit.queue(False)

    async def _go_to(self, text: str, *, sit: bool) -> Lines:
        tournaments = self._tournaments
        if "#tournament=" in text or (tournaments.is_listed(text) and not self.is_listed(text)):
            return await (tournaments.do_enter if sit else tournaments.do_standings)(text)
        name, code = self._table_of_tournament(text) or await self._find(text)
        here = self._table.entered
        if here and name.casefold() != here.table.name.casefold():
            self._caution.warn(self._caution.hand())
        await self._visit.join(name, code, sit=sit)
        return ()

    def _table_of_tournament(self, text: str) -> tuple[str, None] | None:
        """By its whole name, by `1.2` or `final`, or with no name the player's own or the first."""
        entries = self._visit.entries
        names = [table.name for table in entries.here.tables] if entries.here else []
        if not text and names:
            return entries.my_table or names[0], None
        return next(((name, None) for name in names if text in (name, name.split("/")[-1])), None)

    async def _find(self, text: str) -> tuple[str, str | None]:
        """A table's name and join code, from a name, a number in the list, or a link."""
        if not text:
            return await lobby.any_table(self._connection, self._table.means), None
        if "#" in text and (link := Address.parse(text)).table:
            return link.table, link.code
        if self.is_listed(text):
            return text, None
        if text.isdecimal() and 1 <= number(text, "A table") <= len(self.listed):
            return self.listed[int(text) - 1], None
        return name_and_code(text)


def _table_line(place: int, table: wire.TableInfo) -> Text:
    variant = f" ({table.variant})" if table.variant != table.name else ""
    seated = f"people in {table.people} of {table.seats} seats, {counted(table.bots, 'bot')}"
    about = ", ".join([f"{variant}: bets {pages.limits(table)}", seated, *lobby.table_marks(table)])
    return Text.assemble(f"{place:>3}. ", (table.name, "bold"), about)
