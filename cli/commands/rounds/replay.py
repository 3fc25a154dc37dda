import asyncio
import sqlite3
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

import click

from ....bots.built_in import BUILT_IN
from ....bots.specs import label
from ....clients.connection.address import Address
from ....clients.connection.connection import Connection
from ....coach.grading import round_prices
from ....coach.second_opinion import second_opinion
from ....coach.stored import refuse_if_altered
from ....engine import Model
from ....lab.plan import DEFAULT_MAX_BET, MIN_BET
from ....protocol import GetHistory, GetRound, History, Prices, Reason, RoundRecord
from ....refusal import Refusal, quote
from ....reports.exports.rounds import round_document
from ....reports.history import Line
from ....reports.reasons import reasons
from ....store import history
from ....store.history import StoredRound
from ....store.lead_up import LeadUp, lead_up
from ....store.names import player_named
from ...shared import records
from ...shared.options import OWN_BOTS, ascii_option, json_option, model_option
from ...shared.output import console, has_screen, print_json, warn
from ...views.replay import Opinions, replay_additions, replay_text


class _Shown(NamedTuple):
    line: Line
    why: Sequence[Reason]
    details: dict[str, Any]
    prices: Sequence[Prices]
    opinions: Opinions | None = None


@click.command()
@click.argument("which", metavar="ID|last")
@click.option("--player", metavar="NAME", help="Look only among this player's rounds.")
@click.option("--server", metavar="URL", help="Ask a server for a round that you played there.")
@click.option("--plain", is_flag=True, help="Print the round as text, in a terminal too.")
@click.option("--evs", is_flag=True, help="Add each decision's EVs to the text or the JSON.")
@click.option(
    "--bot",
    metavar="BOT",
    help=f"Add what this bot would have done. One of {', '.join(BUILT_IN)}, or {OWN_BOTS}.",
)
@model_option
@ascii_option
@json_option
@records.records_options
def replay(
    which: str,
    player: str | None,
    server: str | None,
    plain: bool,
    evs: bool,
    bot: str | None,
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
      upcard replay 42 --run last --plain --evs
      upcard replay 42 --bot my_bot.py:MyBot
      upcard replay last --server 192.168.1.5:8021
    """
    on_screen = has_screen() and not (plain or as_json or bot is not None)
    if server is None:
        shown = _from_file(db, _round_id(which), player, model, evs or on_screen, bot)
    elif bot is None:
        records.refuse_beside_server("model")
        shown = asyncio.run(_from_server(server, _round_id(which), player, evs or on_screen))
    else:
        cause = "A bot needs the shoe's earlier cards, which a server does not send."
        raise Refusal("bad_options", f"{cause} Use --bot on the host's database, without --server.")

    line, why, details, prices, opinions = shown
    if as_json:
        more = replay_additions(line.events, prices, opinions) if evs or opinions else {}
        print_json(round_document(line, with_events=True) | details | more)
    elif on_screen:
        from ....clients.tui.stepper import step_through

        step_through(line.title, line.events, prices, ascii_only=ascii_only, reasons=why)
    else:
        out = console()
        for told in replay_text(line, why, prices, opinions, ascii_only):
            out.print(told, soft_wrap=True)


def _round_id(which: str) -> int | None:
    """None for the last."""
    typed = which.strip().lower().removeprefix("#").replace(",", "")
    if typed == "last":
        return None
    if not (typed.isdecimal() and len(typed) < 16):
        advice = "Give an id from `upcard history`, or last."
        raise Refusal("bad_round", f"{quote(which)} is not a round. {advice}")
    return int(typed)


def _from_file(
    path: Path,
    round_id: int | None,
    player: str | None,
    model: Model,
    priced: bool,
    bot: str | None,
) -> _Shown:
    with records.open_records(path) as db:
        if not history.last_id(db):
            raise records.nothing_stored(path)
        name = None if player is None else player_named(db, player)
        played = _stored(db, round_id, name)
        past = None if bot is None else lead_up(db, played)
    # An altered round must not be shown as what happened, to a person or to a bot.
    for each in [opening.played for opening in past.openings] if past else [played]:
        refuse_if_altered(each)
    rules, events = played.rules, played.events
    return _Shown(
        Line.of(played),
        reasons(rules, events),
        {"shoe": played.shoe, "engine": played.engine, "rules": rules.to_mapping()},
        round_prices(rules, model, events) if priced else (),
        _ask(bot, model, past, name) if past and bot is not None else None,
    )


def _stored(db: sqlite3.Connection, round_id: int | None, name: str | None) -> StoredRound:
    if round_id is None:
        if not (played := next(history.find_rounds(db, history.Among(name)), None)):
            raise records.no_rounds(f"{name} has played no round outside a tournament.")
    elif not (played := history.stored_round(db, round_id)):
        last = history.last_id(db)
        raise records.no_rounds(f"There is no settled round {round_id}. The last is {last}.")
    if name and not played.has_player(name):
        raise records.no_rounds(f"{name} was not in round {round_id}.")
    return played


def _ask(bot: str, model: Model, past: LeadUp, name: str | None) -> Opinions:
    wagers = past.openings[-1].played.start.wagers
    limits = past.limits or (MIN_BET, max(DEFAULT_MAX_BET, *(wager.bet for wager in wagers)))
    seats = [wager.seat for wager in wagers if name in (None, wager.name)]
    # What a bot prints must not get into the JSON.
    with redirect_stdout(sys.stderr):
        opinions = {seat: second_opinion(bot, model, past, seat, limits) for seat in seats}
    if refused := [each.bet for each in opinions.values() if isinstance(each.bet, Refusal)]:
        warn(refused[0].message)
    return Opinions(label(bot), opinions)


async def _from_server(url: str, round_id: int | None, player: str | None, priced: bool) -> _Shown:
    async with Connection(Address.parse(url), player, register=False) as server:
        if round_id is None:
            latest = await server.ask(GetHistory(), History)
            if not latest.rounds:
                cause = f"{server.name} has played no round there outside a tournament."
                raise Refusal("no_rounds", cause)
            round_id = latest.rounds[0].id
        found = await server.ask(GetRound(round_id), RoundRecord)
    line = Line(found.id, found.table, found.variant, found.events)
    return _Shown(line, found.reasons, {}, found.prices if priced else ())
