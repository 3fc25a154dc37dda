"""A learner's way of counting, fitted to a game, and the coach's checks of it at a table."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TypeAlias

from msgspec.structs import replace

from ..engine import CHIP, Action, Amount, Card, Model, Rules, Turn, format_chips
from ..protocol import Checked, Method, Verdict
from ..reports.layout import counted
from ..reports.strategies import drift_undone, signed
from ..strategy.counts import must_count
from ..strategy.indices.departures import has_indices
from ..strategy.indices.index import Index, bearing_on
from ..strategy.indices.lines import lines_for
from ..strategy.playbook import Playbook
from ..strategy.strategy import Strategy
from .methods import strategy_of

Who: TypeAlias = tuple[Method, Rules, Model]


class Counter:
    def __init__(self, strategy: Strategy, rules: Rules, model: Model) -> None:
        """The strategy is one `to_learn`, with a count."""
        assert strategy.count
        self.rules, self.count, self.ramp = rules, strategy.count, strategy.ramp
        self.counting = must_count(self.count, rules)
        self._strategy = strategy
        self._model: Model = model

    @cached_property
    def playbook(self) -> Playbook:
        return Playbook(self._strategy, self.rules, self._model)

    def at(self, whole: int) -> str:
        return f"a {'true' if self.counting.balanced else 'running'} count of {signed(whole)}"

    def wholes(self, seen: Sequence[Card]) -> list[int]:
        """The count to go by, and then any that the decks left, a little misjudged, would give."""
        steps = sum(map(self.counting.steps.__getitem__, seen))
        slack = min(len(self.rules.deck) // 4, (self.counting.size - len(seen)) // 8)
        judged = (max(0, len(seen) + by) for by in (0, -slack, slack))
        return list(dict.fromkeys(self.counting.whole(steps, each) for each in judged))

    def check_count(self, seen: Sequence[Card], guess: float | None) -> Checked:
        reading = self.counting.read(seen)
        truth = f"The {self.count.name} running count is {signed(reading.running)}"
        if self.counting.balanced:
            if drift := self.counting.drift:
                level = reading.running - drift * len(seen) / len(self.rules.deck)
                truth += f", or {level:+z.1f} once you {drift_undone(drift)}"
            truth += f", with {reading.decks_unseen:.1f} decks unseen: true {reading.true:+z.1f}"
        if guess is None:
            return Checked(f"{truth}.")
        right = guess == reading.running
        return Checked(f"{'Right' if right else 'No'}. {truth}.", right)

    def check_bet(
        self, seen: Sequence[Card], bet: Amount, unit: Amount | None, limits: tuple[Amount, Amount]
    ) -> Checked:
        """`limits` are the least and the most that the player could have bet."""
        (least, most), wholes = limits, self.wholes(seen)
        units = self.ramp.units(wholes[0])
        if unit is None:
            unit = max(least, bet // max(1, units) // CHIP * CHIP)
            text = f"That bet sets your unit at {format_chips(unit)}."
            return Checked(text if units else f"{text} Your ramp sits out now.", unit=unit)

        def wanted(whole: int) -> Amount:
            return self.ramp.units(whole) and max(least, min(most, self.ramp.units(whole) * unit))

        if bet in map(wanted, wholes):
            return Checked("That bet is on your ramp.", True, unit)
        due = f"bets {counted(units, 'unit')}: {format_chips(wanted(wholes[0]))}"
        text = f"At {self.at(wholes[0])} your ramp {due if units else 'sits out'}."
        return Checked(text, False, unit)

    def evs_at(self, turn: Turn, whole: int) -> dict[Action, float]:
        lines = lines_for(self.rules, self._model, self.counting)
        return lines.evs_at(turn, [self.counting.true_at(whole)])[0]

    def index_for(self, turn: Turn, *plays: Action) -> Index | None:
        """The one that chooses between these plays, or else any that leads to the first."""
        if turn.switching or not has_indices(self.rules, turn.holding):
            return None
        bearing = bearing_on(turn, self.playbook.indices)
        leading = [each for each in bearing if plays[0] in (each.play, each.otherwise)]
        exact = (each for each in leading if {each.play, each.otherwise} == set(plays))
        return next(exact, leading[0] if leading else None)

    def by_index(self, turn: Turn, verdict: Verdict, bet: Amount, whole: int) -> Verdict:
        """Grades a play by what that count calls for."""
        action, best = verdict.action, self.playbook.play(turn, whole)
        evs = self.evs_at(turn, whole)
        index = self.index_for(turn, best, action)
        rule = f" {rule_of(index)}" if index else ""
        if evs[best] < max(evs.values()):
            rule += " An index goes by totals, though these very cards lean the other way."
        comment = f"At {self.at(whole)}, the play on {verdict.hand} is {best}.{rule}"
        return replace(
            verdict,
            best=best,
            evs=dict(sorted(evs.items(), key=lambda each: -each[1])),
            cost=max(0.0, evs[best] - evs[action]) * bet,
            grade="count" if best is action else "mistake",
            comment=comment,
            count=self.count.name,
        )


def rule_of(index: Index) -> str:
    return f"{index.play.capitalize()} from {signed(index.index)}, and {index.otherwise} below."


@lru_cache(maxsize=64)
def counter_for(method: Method, rules: Rules, model: Model) -> Counter:
    return Counter(strategy_of(method), rules, model)


# These two are for a worker process, which keeps the counter for the next call.


def find_indices(who: Who) -> int:
    return len(counter_for(*who).playbook.indices)


def check_play(who: Who, turn: Turn, usual: Verdict, bet: Amount, seen: Sequence[Card]) -> Verdict:
    """The `usual` verdict stands, unless the count calls for a departure here."""
    if turn.switching:
        return usual
    counter = counter_for(*who)
    wholes, book = counter.wholes(seen), counter.playbook
    # A play is right if any of the counts calls for it. Otherwise the first count judges it.
    whole = next((each for each in wholes if book.play(turn, each) is usual.action), wholes[0])
    if book.play(turn, whole) is book.by_the_chart(turn):
        return usual
    verdict = counter.by_index(turn, usual, bet, whole)
    lead = "A good departure." if verdict.best is usual.action else "A missed departure."
    return replace(verdict, comment=f"{lead} {verdict.comment}")
