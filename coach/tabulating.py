"""Lays stored rounds out as the rows of an export, with each decision graded as a review does."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import islice
from sqlite3 import Connection

from ..engine import CHIP, Model
from ..engine import events as ev
from ..engine.view import SeatView, TableView, is_blackjack, is_void
from ..reports.changes import own_name
from ..reports.history import seat_net, seat_staked, start_of
from ..reports.times import utc_text
from ..solver.solver import solver_for
from ..store.export import TABLES, DecisionRow, HandRow, RoundRow, Rows, SideBetRow
from ..store.history import StoredRound, read_rounds
from ..store.lead_up import EarlierCards
from .decisions import Graded, Grader
from .stored import refuse_if_altered

_ROUNDS_AT_ONCE = 50


class Tabulator:
    """With a `player`, it takes only that player's seats."""

    def __init__(self, db: Connection, model: Model, player: str | None) -> None:
        self.counts = dict.fromkeys(TABLES, 0)
        """Of each table's rows so far."""
        self._db, self._player, self._earlier = db, player, EarlierCards(db)
        self._grader = Grader(db)
        self._model: Model = model
        self._rows = Rows([], [], [], [])

    def batches(self, ids: Iterable[int], done: Callable[[int], None]) -> Iterator[Rows]:
        """Takes the rounds oldest first, and tells `done` how many it has handed over."""
        rounds = read_rounds(self._db, ids)
        while some := list(islice(rounds, _ROUNDS_AT_ONCE)):
            self._rows = Rows([], [], [], [])
            for played in some:
                try:
                    self._add(played)
                except Exception:
                    refuse_if_altered(played)
                    raise
            yield self._rows
            done(self.counts["rounds"])

    def _add(self, played: StoredRound) -> None:
        wagers = {w.seat: w for w in played.start.wagers if self._player in (None, w.name)}
        view, graded = self._play_over(played, wagers)
        seats = {number: view.seats[number] for number in wagers}
        row = _round_row(played, view, list(seats.values()))
        self._rows.rounds.append(row)
        self.counts["rounds"] += 1
        first_hands: dict[int, int] = {}
        acted = [event for event in played.events if type(event) is ev.Acted]
        for number, seat in seats.items():
            first_hands[number] = self.counts["hands"] + 1
            self._add_hands(row, wagers[number], seat, acted)
            self._add_side_bets(row, seat, first_hands[number])
        for each in graded:
            # Hands are played in order, so a split never moves one that has had a decision.
            seat, hand = each.acted.seat, each.acted.hand
            self._add_decision(row, wagers[seat], first_hands[seat] + hand, each)

    def _play_over(
        self, played: StoredRound, wagers: dict[int, ev.Wager]
    ) -> tuple[TableView, list[Graded]]:
        """The dealer and these seats at the end, and the decisions that a review would count."""
        solver, view = solver_for(played.rules, self._model), TableView([played.start])
        earlier = cache(partial(self._earlier.before, played))
        graded = list(self._grader.decisions(solver, played, wagers, earlier, view))
        for event in played.events:
            if type(event) is ev.Settled and event.seat in wagers:
                view.apply(event)
        return view, [] if is_void(played.events) else graded

    def _add_hands(
        self, of: RoundRow, wager: ev.Wager, seat: SeatView, acted: list[ev.Acted]
    ) -> None:
        for index, (hand, result) in enumerate(zip(seat.hands, seat.results, strict=False)):
            first = seat.first_cards.get(hand.origin)
            start, start_total = start_of(first, seat.switched) if first else (None, None)
            actions = [e.action for e in acted if e.seat == wager.seat and e.hand == index]
            row = HandRow(
                id=self._next_id("hands"),
                round_id=of.id,
                player=wager.name,
                variant=of.variant,
                tournament=of.tournament,
                seat=wager.seat,
                hand=index + 1,
                start=start,
                start_total=start_total,
                up=of.up,
                cards=" ".join(hand.cards),
                total=hand.total,
                soft=int(hand.soft),
                actions=" ".join(actions),
                outcome=str(result.outcome),
                bet=wager.bet / CHIP,
                stake=result.stake / CHIP,
                free=result.free / CHIP,
                net=result.net / CHIP,
            )
            self._rows.hands.append(row)

    def _add_side_bets(self, of: RoundRow, seat: SeatView, hand_id: int) -> None:
        for result in seat.results[len(seat.hands) :]:
            row = SideBetRow(
                id=self._next_id("side_bets"),
                round_id=of.id,
                hand_id=hand_id,
                player=seat.name,
                variant=of.variant,
                tournament=of.tournament,
                kind=result.bet,
                outcome=str(result.outcome),
                stake=result.stake / CHIP,
                net=result.net / CHIP,
            )
            self._rows.side_bets.append(row)

    def _add_decision(self, of: RoundRow, wager: ev.Wager, hand_id: int, graded: Graded) -> None:
        acted, turn, verdict = graded
        row = DecisionRow(
            id=self._next_id("decisions"),
            round_id=of.id,
            hand_id=hand_id,
            player=wager.name,
            variant=of.variant,
            tournament=of.tournament,
            kind="insurance" if turn.insurance else "switch" if turn.switching else "play",
            situation=verdict.hand,
            cards=" ".join(turn.cards),
            total=turn.total,
            soft=int(turn.soft),
            pair=int(turn.holding.pair),
            up=turn.up.points,
            exposed=turn.exposed.points if turn.exposed else None,
            choices=" ".join(turn.actions),
            action=str(acted.action),
            best=str(verdict.best),
            cost=verdict.cost / CHIP,
            grade=verdict.grade,
            ev=verdict.evs[acted.action],
            bet=wager.bet / CHIP,
            source=acted.source,
            seconds=acted.after / 1000,
        )
        self._rows.decisions.append(row)

    def _next_id(self, table: str) -> int:
        self.counts[table] += 1
        return self.counts[table]


def _round_row(played: StoredRound, view: TableView, seats: list[SeatView]) -> RoundRow:
    dealer = view.dealer
    return RoundRow(
        id=played.id,
        time=utc_text(played.at),
        table_name=played.table,
        variant=own_name(played.rules),
        tournament=played.tournament,
        shoe=played.shoe,
        depth=next((event.place for event in played.events if type(event) is ev.Dealt), None),
        seats=len(played.start.wagers),
        up=dealer.cards[0].points if dealer.cards else None,
        dealer_cards=" ".join(dealer.cards),
        dealer_total=dealer.total or None,
        dealer_blackjack=int(is_blackjack(dealer.cards)),
        void=int(is_void(played.events)),
        staked=sum(map(seat_staked, seats)) / CHIP,
        net=sum(map(seat_net, seats)) / CHIP,
    )
