"""Requests that take a seat or play at a table. Each is answered without waiting on anything."""

from ... import protocol as p
from ...engine import CHIP, Turn, format_chips
from ...engine.events import Balances
from ...refusal import Refusal
from ..clock import Clock
from ..config import Config
from ..tables.bank import Bank
from ..tables.hosted_table import HostedTable
from .chat import clean_chat
from .lobby.lobby import Lobby
from .sessions import Routes, Session


class TableRequests:
    def __init__(self, config: Config, clock: Clock, lobby: Lobby, accounts: Bank) -> None:
        self._config, self._clock, self._lobby, self._accounts = config, clock, lobby, accounts
        self.routes: Routes[p.Message | None] = {
            p.Sit: self.sit,
            p.Unqueue: self.unqueue,
            p.StepAway: self.step_away,
            p.Vacate: self.vacate,
            p.Bet: self.bet,
            p.SitOut: self.sit_out,
            p.Act: self.act,
            p.Seed: self.seed,
            p.TopUp: self.top_up,
            p.Say: self.say,
        }

    def sit(self, session: Session, request: p.Sit) -> None:
        table, limits = _ordinary(session), self._config.limits
        seating = table.game.seating
        held, claims = seating.seats_of(session.name), len(seating.claims)
        if len(held) >= limits.seats_per_player:
            raise Refusal("too_many_seats", f"You hold the most seats that one may: {len(held)}.")
        if not held and len(self._lobby.seats_of(session.name)) >= limits.tables_per_player:
            message = f"You sit at the most tables that one may: {limits.tables_per_player}."
            raise Refusal("too_many_tables", message)
        purse = table.game.bank.purse(session.name)
        if request.queue and request.seat is None:
            table.request(seating.sit_or_queue, purse)
        else:
            table.request(seating.sit, purse, request.seat)
        if len(seating.claims) > claims:
            session.send(p.Notice("seat_next_round", "A bot gives you its seat after this round."))

    def unqueue(self, session: Session, request: p.Unqueue) -> None:
        table = session.at_table()
        table.request(table.game.seating.unqueue, session.name)

    def step_away(self, session: Session, request: p.StepAway) -> None:
        table = session.at_table()
        if session.name not in table.game.seating.names:
            raise Refusal("not_seated", "You have no seat here to keep.")
        table.request(table.game.betting.step_away, session.name, request.away)

    def vacate(self, session: Session, request: p.Vacate) -> None:
        table = _ordinary(session)
        if request.seat not in table.game.seating.seats_of(session.name):
            raise _not_yours(request.seat)
        table.request(table.game.seating.vacate, request.seat)

    def bet(self, session: Session, request: p.Bet) -> None:
        hosted = _betting_at(session, request)
        hosted.request(hosted.game.table.bet, request.seat, request.bet, request.side_bets)

    def sit_out(self, session: Session, request: p.SitOut) -> None:
        hosted = _betting_at(session, request)
        hosted.request(hosted.game.betting.sit_out, request.seat)

    def act(self, session: Session, request: p.Act) -> None:
        hosted, seat = session.at_table(), turn_of(session, request.decision).seat
        source = "bot" if session.player.bot else "player"
        now = self._clock.now()
        hosted.game.heard_from(session.name)
        hosted.request(hosted.game.table.act, seat, request.action, source, now)

    def seed(self, session: Session, request: p.Seed) -> None:
        game = session.at_table().game
        if session.name not in game.seating.names:
            raise Refusal("not_seated", "Only those with a seat send seeds.")
        if game.shoes.seed(session.name, request.shoe, request.seed):
            session.shares.requests.give_back()

    def top_up(self, session: Session, request: p.TopUp) -> None:
        table = session.table
        if table and table.game.contest:
            raise Refusal("in_tournament", "A tournament's chips cannot be topped up.")
        bank = table.game.bank if table else self._accounts
        player = bank.purse(session.name)
        # A high minimum must not become a source of chips.
        minimum = table.game.table.least if table else CHIP
        if (held := player.balance + player.staked) >= (least := min(minimum, bank.top_up)):
            below = f"under {format_chips(least)}, and you have {format_chips(held)}"
            advice = " Try a table with a lower minimum." * (held < minimum)
            message = f"A top-up is for when your chips and stakes are {below}.{advice}"
            raise Refusal("not_broke", message)
        bank.grant(player, bank.top_up - held, "top_up")
        if table:
            table.announce(Balances({player.name: player.balance}))
        bank.moved(player.name, told=session if table else None)

    def say(self, session: Session, request: p.Say) -> None:
        table, text = session.at_table(), clean_chat(request.text)
        if session.name in (*table.door.state.muted, *table.door.state.removed):
            raise Refusal("muted", "The host has muted you here.")
        if not session.shares.chat.take():
            raise Refusal("slow_down", "You are chatting too fast. Wait a moment.")
        table.announce(p.Said(session.name, text))


def _ordinary(session: Session) -> HostedTable:
    if (table := session.at_table()).game.contest:
        raise Refusal("in_tournament", "A tournament's seats are drawn, and kept for the stage.")
    return table


def with_hints(session: Session) -> HostedTable:
    if not (table := session.at_table()).game.hints:
        raise Refusal("no_hints", "This tournament allows no hints.")
    return table


def turn_of(session: Session, decision: int) -> Turn:
    table = session.at_table().game.table
    for seat, asked in table.round.turns.items() if table.round else ():
        if asked.decision == decision:
            if table.players[seat].name != session.name:
                raise Refusal("not_your_turn", "It is not your turn.")
            return table.turn(seat) or asked
    raise Refusal("stale_decision", "That decision is not open: it is made, or not yet asked.")


def _betting_at(session: Session, request: p.Bet | p.SitOut) -> HostedTable:
    hosted = session.at_table()
    table = hosted.game.table
    if not (sitting := table.players.get(request.seat)) or sitting.name != session.name:
        raise _not_yours(request.seat)
    if request.decision != table.betting:
        raise Refusal("stale_decision", "Bets for that round are closed.")
    hosted.game.heard_from(session.name, bet=isinstance(request, p.Bet))
    return hosted


def _not_yours(seat: int) -> Refusal:
    return Refusal("not_your_seat", f"You are not sitting in seat {seat}.")
