"""A tournament in words, the same in both terminal clients."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from ... import protocol as wire
from ...engine import format_chips
from ...engine.play.heat import PODIUM
from ...reports.layout import counted, heading
from .pages import limits

CLOCK_PLAYS = "While you are gone the clock plays for you: it bets the minimum, and stands."
FOR_GOOD = "Withdrawing gives up your place for good, once the round at your table is over."

_MOST_NAMED = 5


class Step(NamedTuple):
    place: int
    names: str
    stack: str
    """Only a finalist's: one from an earlier stage might be more than the winner's."""


def entrant_in(told: wire.Tournament, name: str) -> wire.Entrant | None:
    return next((each for each in told.entrants if each.name == name), None)


def is_over(told: wire.Tournament) -> bool:
    return told.info.status in ("finished", "cancelled")


def ordinal(place: int) -> str:
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def podium(told: wire.Tournament) -> list[Step]:
    """Those who went out level share a step."""
    placed = told.entrants if told.info.status == "finished" else ()
    steps: list[Step] = []
    for place in range(1, PODIUM + 1):
        if level := [each for each in placed if each.place == place]:
            stack = format_chips(level[0].stack) if level[0].stage == told.stage else ""
            steps.append(Step(place, " and ".join(each.name for each in level), stack))
    return steps


def settings(info: wire.TournamentInfo) -> Iterator[str]:
    yield f"Everyone starts with {format_chips(info.stack)} tournament chips."
    yield f"Bets are {limits(info)}, made in turn."
    yield f"A stage is {counted(info.rounds, 'round')} of {info.variant}."
    yield f"Tables seat {info.seats}. If it takes several, the top {info.advance} of each go on."
    yield "Hints are allowed." if info.hints else "There are no hints."
    if info.bots:
        yield f"Up to {counted(info.bots, 'bot')} will fill empty seats."


def is_final(told: wire.Tournament) -> bool:
    return bool(told.tables) and not told.tables[0].advance


def progress(told: wire.Tournament) -> str:
    """The stage, or the status of one that is not in play."""
    if told.info.status != "playing":
        return told.info.status
    return "the final" if is_final(told) else f"stage {told.stage}"


def short_name(table: str) -> str:
    """`1.2` for `cup/1.2`."""
    return table.partition("/")[2]


def table_progress(told: wire.Tournament, table: wire.StageTable) -> str:
    rounds = f"round {table.played + 1} of {told.info.rounds}"
    return "finished" if table.over else "play-off" if table.playoff else rounds


def status_words(told: wire.Tournament, entrant: wire.Entrant) -> str:
    if told.info.status == "finished":
        return "winner" if entrant.place == 1 else _out_in(told, entrant)
    return _out_in(told, entrant) if entrant.status == "out" else entrant.status


def where_i_stand(told: wire.Tournament, me: str, next_stage: int | None = None) -> str:
    info, mine = told.info, entrant_in(told, me)
    if info.status == "cancelled":
        return f"{info.name} is cancelled."
    if info.status == "finished":
        return _result(told, mine)
    if me in told.removed:
        return "The host has removed you."
    if info.status == "waiting":
        return f"You are {'in' if mine else 'not entered'}. {_starts(told)}"
    you = "You are watching."
    if mine:
        place = f"{ordinal(mine.place)} of {info.entrants}"
        words = {"out": f"You are out, {place} for now.", "through": "You are through."}
        you = words.get(mine.status, f"You are {place}, at {mine.table}.")
    if next_stage is not None:
        return f"{you} The next stage starts in {next_stage} s."
    waits = mine and mine.status == "through" and not told.paused
    return f"{you} Other tables are still playing." if waits else you


def changes(
    before: wire.Tournament | None, now: wire.Tournament, me: str, *, at_table: bool
) -> Iterator[Text]:
    """A tournament's own table tells of a pause and a new code."""
    name, mine = now.info.name, entrant_in(now, me)
    if not before:
        if mine and now.re is None:
            yield Text(f"You are entered in the tournament {name}.", "bold")
    elif is_over(now):
        yield from _ending(now, me) if not is_over(before) else ()
    elif now.info.status == "waiting":
        yield from _comings_and_goings(before, now, me)
    elif now.stage != before.stage:
        seat = f" Your table is {mine.table}." if mine and mine.table else ""
        yield Text(f"{name}: {progress(now)} begins.{seat}", "bold yellow")
    elif _fate(before, me) != _fate(now, me):
        yield Text(f"{name}: {where_i_stand(now, me, _wait(now))}", "bold yellow")
    if before and not at_table and now.paused != before.paused:
        yield Text(f"The host has {'paused' if now.paused else 'resumed'} {name}.", "yellow")
    if before and not at_table and now.code and now.code != before.code:
        yield Text(f"The join code of {name} is now {now.code}.", "yellow")


def standings_page(told: wire.Tournament, me: str) -> Iterator[Text]:
    """In sentences, for the line client."""
    info = told.info
    yield heading(f"Tournament {info.name}: {progress(told)}{', paused' * told.paused}")
    if info.status == "waiting":
        yield Text(" ".join(settings(info)))
        names = ", ".join(each.name for each in told.entrants) or "no one yet"
        yield Text(f"Entered: {names}.")
    else:
        for each in told.entrants:
            at = f" at {each.table}" if each.table and each.status == "playing" else ""
            words = filter(None, [format_chips(each.stack), status_words(told, each) + at])
            named = (each.name, "bold cyan" if each.name == me else "bold")
            yield Text.assemble(f"{each.place:>3}. ", named, f": {', '.join(words)}")
    for table in () if is_over(told) else told.tables:
        yield Text(f"Table {table.name}: {table_progress(told, table)}.")
    yield Text(where_i_stand(told, me, _wait(told)), "bold")


def farewell(told: wire.Tournament, me: str) -> Iterator[Text]:
    name, mine = told.info.name, entrant_in(told, me)
    if not mine or told.info.status == "cancelled":
        return
    if is_over(told):
        yield Text(_result(told, mine))
    elif mine.status == "out":
        yield Text(f"You are out of {name}.")
    else:
        yield Text(f"You are still in {name}: join again to play on. {CLOCK_PLAYS}")


def _wait(told: wire.Tournament) -> int | None:
    return None if told.next_stage is None else round(told.next_stage)


def _out_in(told: wire.Tournament, entrant: wire.Entrant) -> str:
    if entrant.stage < told.stage:
        return f"out in stage {entrant.stage}"
    return "finalist" if is_over(told) else "out"


def _starts(told: wire.Tournament) -> str:
    if players := told.info.players:
        return f"It starts once {players} have joined."
    return "Start it when all have joined." if told.host else "The host will start it."


def _result(told: wire.Tournament, mine: wire.Entrant | None) -> str:
    name, winner = told.info.name, told.entrants[0]
    if mine == winner:
        return f"You win {name}!"
    place = f" You finish {ordinal(mine.place)} of {told.info.entrants}." if mine else ""
    return f"{winner.name} wins {name}.{place}"


def _ending(told: wire.Tournament, me: str) -> Iterator[Text]:
    if steps := podium(told):
        stacks = [step.stack for step in steps if step.stack]
        level = len({*stacks}) < len(stacks)
        words = (f"{ordinal(s.place)} {s.names}{f' ({s.stack})' * bool(s.stack)}" for s in steps)
        yield Text(f"The podium{', with ties decided' * level}: {', '.join(words)}.", "bold")
    yield Text(where_i_stand(told, me), "bold yellow")


def _fate(told: wire.Tournament, me: str) -> tuple[str | None, bool]:
    mine = entrant_in(told, me)
    return mine.status if mine else None, told.next_stage is None


def _comings_and_goings(before: wire.Tournament, now: wire.Tournament, me: str) -> Iterator[Text]:
    old, new = ([each.name for each in told.entrants] for told in (before, now))
    for verb, these, those in (("joined", new, old), ("left", old, new)):
        for name in [name for name in these if name not in those][:_MOST_NAMED]:
            who = "You have" if name == me else f"{name} has"
            yield Text(f"{who} {verb} {now.info.name}, which has {counted(len(new), 'player')}.")
