"""A learner's progress, to be shown: the chart marked, the cost of mistakes, and each skill."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from ..engine import Model, Rules
from ..protocol import ChartPart, ChartRow, Progress, ReviewedRound, Skill, Stretch
from ..reports.changes import own_name
from ..reports.charts.chart import table_chart
from ..strategy.charts.letters import NEVER
from .progress import Learner, Lessons

_MOST_STRETCHES = 12
_SHORTEST_STRETCH = 20

_NAMED = {"": "", "free": "free ", "after": "raised "}
"""By the first word of a part's key, what a verdict puts before the row."""


def standing(
    learner: Learner, rounds: Sequence[ReviewedRound], rules: Rules, model: Model
) -> Progress:
    """The rounds are newest first."""
    variant, chart = own_name(rules), table_chart(rules, model)
    lessons = learner.lessons[variant, ""]
    return Progress(
        variant=variant,
        parts=tuple(_marked(each, lessons) for each in chart.parts if _word(each) in _NAMED),
        legend=chart.legend,
        missed=tuple(reversed(lessons.missed)),
        departures={
            count: tuple(reversed(each.missed))
            for (game, count), each in learner.lessons.items()
            if count and game == variant and each.missed
        },
        stretches=tuple(_stretches(rounds))[::-1],
        skills=tuple(skills_of(learner)),
    )


def skills_of(learner: Learner) -> Iterator[Skill]:
    for (skill, count), record in learner.records.items():
        if record.score.asked:
            lately = tuple(bool(each.right) for each in record.lately)
            at, name = (
                record.lately[-1].at if lately else 0,
                f"{count}: {skill}" if count else skill,
            )
            yield Skill(name, record.score.asked, record.score.right, lately, at, record.fastest)


def _word(part: ChartPart) -> str:
    return part.key.partition(" ")[0]


def _marked(part: ChartPart, lessons: Lessons) -> ChartPart:
    def marks(row: ChartRow) -> ChartRow:
        hand = _NAMED[_word(part)] + row.label
        names = (f"{hand} v {f'{part.dealer} {up}'.strip()}" for up in part.ups)
        found = (
            "" if cell == NEVER else _mark(lessons, name)
            for cell, name in zip(row.cells, names, strict=True)
        )
        return replace(row, marks=tuple(found))

    return replace(part, rows=tuple(map(marks, part.rows)))


def _mark(lessons: Lessons, name: str) -> Literal["", "known", "learning", "missed"]:
    if miss := lessons.missed.get(name):
        return "learning" if miss.right_since else "missed"
    return "known" if name in lessons.met else ""


def _stretches(rounds: Sequence[ReviewedRound]) -> Iterator[Stretch]:
    """Of one length and not by day, so that a short evening does not make a bar of noise."""
    count = max(1, min(_MOST_STRETCHES, len(rounds) // _SHORTEST_STRETCH))
    for place in range(count if rounds else 0):
        some = rounds[place * len(rounds) // count : (place + 1) * len(rounds) // count]
        verdicts = [verdict for each in some for verdict in each.verdicts]
        costs = [each.cost for each in verdicts if each.grade == "mistake"]
        bet = sum(each.bet for each in some)
        yield Stretch(some[0].at, len(some), len(verdicts), len(costs), sum(costs), bet)
