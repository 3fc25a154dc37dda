from itertools import islice
from pathlib import Path
from typing import Any

import click
from rich.text import Text

from ....clients.connection.address import Address
from ....engine import CHIP, format_chips
from ....refusal import Refusal
from ....reports.history import signed_chips
from ....reports.layout import columns, heading
from ....reports.terminal import printable
from ....reports.times import local_time, now, time_text
from ....store import hosting
from ....store.database import running_url, snapshot
from ....store.hosting import Account, Entry, ledger_entries, read_account
from ....store.names import player_named
from ...shared.options import db_option, json_option, limit_option
from ...shared.output import console, print_json, print_result
from ...shared.records import open_records, records_options


@click.group()
def account() -> None:
    """List, show, ban or unban players, or reissue a sign-in link.

    These are for the host. They work on the database, beside a running server too.

    \b
    Examples:
      upcard account list
      upcard account show ann
      upcard account reissue ann
    """


@account.command("list")
@json_option
@db_option
def list_players(as_json: bool, db: Path) -> None:
    """List the players, with their balances and any bans.

    \b
    Examples:
      upcard account list
    """
    try:
        with open_records(db) as records, snapshot(records):
            players = hosting.read_accounts(records)
    except Refusal as refusal:
        if refusal.code != "no_rounds":
            raise
        players = []
    if not players:
        click.echo(f"No player has signed in to {db} yet.", err=True)
    if as_json:
        print_json([_in_chips(player) for player in players])
    elif players:
        _print_list(players)


@account.command()
@click.argument("name")
@limit_option("The most ledger entries to show.", 20)
@json_option
@records_options
def show(name: str, limit: int, as_json: bool, db: Path) -> None:
    """Show a player's balance and ledger, newest first.

    \b
    Examples:
      upcard account show ann --limit 100
    """
    with open_records(db) as records, snapshot(records):
        found = read_account(records, player_named(records, name))
        entries = list(islice(ledger_entries(records, found), limit))
    if as_json:
        print_json(_document(found, entries))
    else:
        _print(found, entries)


@account.command()
@click.argument("name")
@json_option
@db_option
def ban(name: str, as_json: bool, db: Path) -> None:
    """Disconnect a player and refuse their sign-ins.

    Their chips and history stay.

    \b
    Examples:
      upcard account ban ann
    """
    with hosting.editing(db, name) as (records, found):
        hosting.ban(records, found, now())
    said = f"{found} is banned. `upcard account unban` lifts it."
    print_result(said, {"name": found, "banned": True}, as_json)


@account.command()
@click.argument("name")
@json_option
@db_option
def unban(name: str, as_json: bool, db: Path) -> None:
    """Let a banned player sign in again.

    \b
    Examples:
      upcard account unban ann
    """
    with hosting.editing(db, name) as (records, found):
        hosting.unban(records, found)
    print_result(f"{found} may sign in.", {"name": found, "banned": False}, as_json)


@account.command()
@click.argument("name")
@json_option
@db_option
def reissue(name: str, as_json: bool, db: Path) -> None:
    """Give a player a one-time sign-in link.

    It is for a lost or stolen token, so it signs them out everywhere.

    \b
    Examples:
      upcard account reissue ann
    """
    with hosting.editing(db, name) as (records, found):
        code = hosting.reissue(records, found, now())
    public = running_url(db, public=True)
    link = Address.parse(public or running_url(db) or "").link(name=found, signin=code)
    if as_json:
        print_json({"name": found, "code": code, "link": link})
        return
    click.echo(f"{found} is signed out everywhere. This link signs them in once:\n\n  {link}\n")
    click.echo(f"It lasts {hosting.REISSUE_HOURS} hours, in a browser or with: upcard join 'LINK'")
    if not public:
        click.echo("If they reach the server by another address, put that before the #.")


def _document(found: Account, entries: list[Entry]) -> object:
    ledger = [
        {"time": local_time(entry.at).isoformat(), "kind": entry.kind, "round": entry.round}
        | {"amount": entry.amount / CHIP, "balance": entry.balance / CHIP}
        for entry in entries
    ]
    return _in_chips(found) | {"ledger": ledger}


def _in_chips(found: Account) -> dict[str, Any]:
    amounts = {"balance": found.balance, "staked": found.staked, "winnings": found.winnings}
    return found._asdict() | {key: amount / CHIP for key, amount in amounts.items()}


def _print_list(players: list[Account]) -> None:
    table = columns("Player", "Kind", "Balance", "Winnings", "Rounds", left=2)
    for each in players:
        figures = format_chips(each.balance), signed_chips(each.winnings), f"{each.rounds:,}"
        table.add_row(printable(Text(each.name)), each.kind + ", banned" * each.banned, *figures)
    console().print(table)


def _print(found: Account, entries: list[Entry]) -> None:
    out = console()
    out.print(printable(heading(f"{found.name} ({found.kind}{', banned' * found.banned})")))
    staked = f", of which {format_chips(found.staked)} is at stake" if found.staked else ""
    out.print(f"Balance     {format_chips(found.balance)}{staked}")
    out.print(f"Free chips  {format_chips(found.balance - found.winnings)}")
    out.print(f"Winnings    {format_chips(found.winnings, signed=True)}")
    out.print(f"Rounds      {found.rounds:,}\n")
    table = columns("Time", "For", "Amount", "Balance", left=2)
    for entry in entries:
        what = f"round {entry.round}" if entry.round else entry.kind.replace("_", "-")
        amount = signed_chips(entry.amount)
        table.add_row(time_text(entry.at), what, amount, format_chips(entry.balance))
    out.print(table)
