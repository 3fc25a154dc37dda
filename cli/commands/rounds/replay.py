import asyncio
from collections.abc import Iterable
from pathlib import Path

import click
from rich.text import Text

from ....clients.connection.address import Address
from ....clients.connection.connection import Connection
from ....coach.grading import round_prices
from ....engine import Model
from ....protocol import GetHistory, GetRound, History, Reason, RoundRecord
from ....refusal import Refusal, quote
from ....reports.exports.rounds import round_document
from ....reports.history import Line
from ....reports.narration import narrate, printable
from ....reports.reasons import reasons
from ....store import history
from ....store.audit.cards import replay_fault
from ....store.history import StoredRound
from ....store.names import player_named
from ...shared import records
from ...shared.options import ascii_option, json_option, model_option
from ...shared.output import console, has_screen, print_json


@click.command()
@click.argument("which", metavar="ID|last")
@click.option("--player", metavar="NAME", help="Look only among this player's rounds.")
@click.option("--server", metavar="URL", help="Ask a server for a round that you played there.")
@click.option("--plain", is_flag=True, help="Print the round as text, in a terminal too.")
@model_option
@ascii_option
@json_option
@records.records_options
def replay(
    which: str,
    player: str | None,
    server: str | None,
    plain: bool,
    model: Model,
    ascii_only: bool,
    as_json: bool,
    db: Path,
) -> None:
    """Step through a stored round.

    It shows every card, and who chose each action and when. In a terminal it steps back and forth
    on the table, with the EVs at each decision.

    \b
    Examples:
      upcard replay last
      upcard replay 42 --run last --plain
      upcard replay last --server 192.168.1.5:8021
    """
    if server is None:
        found = _from_file(db, _round_id(which), player)
        line, why = Line.of(found), reasons(found.rules, found.events)
        details = {"shoe": found.shoe, "engine": found.engine, "rules": found.rules.to_mapping()}
    else:
        records.refuse_beside_server("model")
        found = asyncio.run(_from_server(server, _round_id(which), player))
        line, details = Line(found.id, found.table, found.variant, found.events), {}
        why = found.reasons

    if as_json:
        print_json(round_document(line, with_events=True) | details)
    elif plain or not has_screen():
        _tell(line, why, ascii_only)
    else:
        from ....clients.tui.stepper import step_through

        remote = isinstance(found, RoundRecord)
        prices = found.prices if remote else round_prices(found.rules, model, found.events)
        step_through(line.title, line.events, prices, ascii_only=ascii_only, reasons=why)


def _round_id(which: str) -> int | None:
    """None for the last."""
    typed = which.strip().lower().removeprefix("#").replace(",", "")
    if typed == "last":
        return None
    if not (typed.isdecimal() and len(typed) < 16):
        advice = "Give an id from `upcard history`, or last."
        raise Refusal("bad_round", f"{quote(which)} is not a round. {advice}")
    return int(typed)


def _from_file(path: Path, round_id: int | None, player: str | None) -> StoredRound:
    with records.open_records(path) as db:
        if not (last := history.last_id(db)):
            raise records.nothing_stored(path)
        name = None if player is None else player_named(db, player)
        if round_id is None:
            played = next(history.find_rounds(db, history.Among(name)), None)
        else:
            played = history.stored_round(db, round_id)
    if not played and round_id is None:
        raise records.no_rounds(f"{name} has played no round.")
    if not played:
        raise records.no_rounds(f"There is no settled round {round_id}. The last is {last}.")
    if name and all(wager.name != name for wager in played.start.wagers):
        raise records.no_rounds(f"{name} was not in round {round_id}.")
    # An altered round must not be shown as what happened.
    if fault := replay_fault(played.rules, played.engine, played.events):
        raise history.damaged(played.id, f"it {fault}")
    return played


async def _from_server(url: str, round_id: int | None, player: str | None) -> RoundRecord:
    async with Connection(Address.parse(url), player, register=False) as server:
        if round_id is None:
            latest = await server.ask(GetHistory(), History)
            if not latest.rounds:
                raise Refusal("no_rounds", f"{server.name} has played no round there.")
            round_id = latest.rounds[0].id
        return await server.ask(GetRound(round_id), RoundRecord)


def _tell(line: Line, why: Iterable[Reason], ascii_only: bool) -> None:
    out = console()
    title = printable(Text(line.title, "bold"), ascii_only)
    for told in (title, *narrate([*why, *line.events], ascii_only=ascii_only, record=True)[1:]):
        out.print(told, soft_wrap=True)
