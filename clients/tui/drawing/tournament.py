"""Draws an invitation with its QR code, a tournament's standings and its podium."""

from collections.abc import Sequence

from rich.text import Text

from .... import protocol as wire
from ....engine import format_chips
from ...visit import standings
from ...visit.invitations import Invitation
from . import colours
from .blocks import Block, aligned, beside, centred, flowed, width_of, wrapped

_NARROWEST_TEXT = 24
_STEP = 20
_STEP_COLOURS = (colours.GOLD, "#cfd6dc", "#d9a066")


def draw_invitation(
    invitation: Invitation, about: Sequence[Text], width: int, height: int, *, with_qr: bool
) -> Block:
    """The link, and under it the code with the widest margin that fits."""
    link = wrapped([Text(invitation.link, f"bold {colours.MINE}")], width)
    room = height - len(link)
    for margin in (4, 3, 2, 1) if with_qr else ():
        qr = invitation.qr(margin)
        if len(qr) <= room and (rest := width - width_of(qr) - 2) >= _NARROWEST_TEXT:
            return link + beside([qr, wrapped([Text(), *about], rest)[:room]], gap=2)
    small = [Text("A larger window shows it as a QR code.", colours.QUIET)] * with_qr
    return link + wrapped([*small, Text(), *about], width)[:room]


def waiting_room(told: wire.Tournament, me: str) -> Block:
    names = (Text(e.name, f"bold {colours.MINE}" if e.name == me else "") for e in told.entrants)
    wanted = f" of {told.info.players}" if told.info.players else ""
    return [
        Text(" ".join(standings.settings(told.info)), colours.CHALK),
        Text(),
        Text(f"Entered ({len(told.entrants)}{wanted}): ", "bold") + Text(", ").join(names),
    ]


def draw_tables(told: wire.Tournament, width: int) -> Block:
    tables = (
        [
            Text.assemble(
                (standings.short_name(each.name), "bold"),
                f" {standings.table_progress(told, each)}",
            )
        ]
        for each in told.tables
    )
    goal = f"The top {told.info.advance} of each table go through."
    if standings.is_final(told):
        goal = "The biggest stack wins."
    return [Text(goal, colours.CHALK), *(row[0] for row in flowed(tables, width, gap=3))]


def draw_podium(told: wire.Tournament, width: int) -> Block:
    """The winner stands in the middle, and highest."""
    steps: list[Block] = []
    for rank, each in enumerate(standings.podium(told)):
        face = [standings.ordinal(each.place), each.stack, "", ""][: 4 - rank]
        step = [Text(line.center(_STEP), colours.lit(_STEP_COLOURS[rank])) for line in face]
        steps.append(centred([*[Text()] * rank, Text(each.names, "bold"), *step], _STEP))
    return centred(beside([*steps[1:2], *steps[:1], *steps[2:]], gap=1), width)


def standings_titles() -> Text:
    return _row("", "Player", "Stack", "", "Table", f"bold {colours.QUIET}")


def standings_row(told: wire.Tournament, entrant: wire.Entrant, me: str) -> Text:
    style = colours.QUIET if entrant.status == "out" and not standings.is_over(told) else ""
    cells = format_chips(entrant.stack), standings.status_words(told, entrant)
    style = f"bold {colours.MINE}" if entrant.name == me else style
    table = standings.short_name(entrant.table or "")
    return _row(f"{entrant.place}.", entrant.name, *cells, table, style)


def _row(place: str, name: str, stack: str, status: str, table: str, style: str) -> Text:
    cells = aligned(Text(name), wire.MAX_NAME + 2), f"{stack:>12}   {status:<16}{table}"
    return Text.assemble(f"{place:>4} ", *cells, style=style)
