"""The line client's commands for tournaments."""

from rich.text import Text

from ... import protocol as wire
from ...refusal import Refusal
from ...reports.layout import counted
from ..connection.address import Address
from ..visit import lobby, making
from ..visit.standings import FOR_GOOD, entrant_in, standings_page
from ..visit.visit import Visit
from .typed import Caution, Lines, name_and_code, settings


class TournamentCommands:
    def __init__(self, visit: Visit, caution: Caution) -> None:
        self._visit, self._table, self._entries = visit, visit.table, visit.entries
        self._caution = caution
        self._listed: list[wire.TournamentInfo] = []

    def is_listed(self, name: str) -> bool:
        return any(each.name.casefold() == name.strip().casefold() for each in self._listed)

    async def listing(self, *, only_new: bool = False) -> list[Text]:
        offered = await lobby.list_tournaments(self._visit.connection)
        told = {each.id for each in self._listed if only_new}
        self._listed = [*offered.tournaments]
        return [_line(each, offered) for each in self._listed if each.id not in told]

    async def do_tournaments(self, _: str) -> Lines:
        return await self.listing() or [Text("There is no tournament here yet.")]

    async def do_enter(self, rest: str) -> Lines:
        """With no name: the one that is open, or else the first that has not started."""
        if not (rest or self._entries.here):
            await self.listing()
            waiting = (each.name for each in self._listed if each.status == "waiting")
            if not (rest := next(waiting, "")):
                raise Refusal("no_such_tournament", "No tournament here is open for entries.")
        return self._page(await self._entries.open(*self._find(rest), enter=True))

    async def do_standings(self, rest: str) -> Lines:
        return self._page(await self._entries.open(*self._find(rest), enter=False))

    async def do_start(self, name: str) -> None:
        await self._entries.start(name)

    async def do_withdraw(self, name: str) -> Lines:
        told = self._entries.meant(name)
        if not self._entries.has_place(told):
            raise Refusal("not_seated", f"You have no place in {told.info.name} to give up.")
        started = told.info.status != "waiting"
        self._caution.warn(FOR_GOOD if started else None)
        await self._entries.withdraw(told.info.name)
        return [Text(f"You have withdrawn from {told.info.name}.")] * started

    async def create(self, rest: str) -> Lines:
        return self._page(await self._entries.ask(making.tournament_request(settings(rest))))

    def _find(self, text: str) -> tuple[str, str | None]:
        """A name and a join code, from those or from a link."""
        if not text:
            return self._entries.meant().info.name, None
        if "#" in text and (link := Address.parse(text)).tournament:
            return link.tournament, link.code
        if self.is_listed(text) or text in self._entries.known:
            return text, None
        return name_and_code(text)

    def _page(self, told: wire.Tournament) -> Lines:
        yield from standings_page(told, self._table.me)
        if told.info.status == "waiting" and (told.host or entrant_in(told, self._table.me)):
            yield from self._visit.invitation(told).page()


def _line(info: wire.TournamentInfo, offered: wire.Tournaments) -> Text:
    marks = [counted(info.entrants, "player"), lobby.tournament_mark(info, offered)]
    about = ", ".join(marks + ["private"] * info.private)
    how = "enter" if info.status == "waiting" else "standings"
    return Text.assemble(
        "Tournament ", (info.name, "bold"), f" ({info.variant}): {about}. Type {how} {info.name}"
    )
