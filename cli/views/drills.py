"""The drills in a terminal, a line at a time, so that a pipe can answer them too."""

import re
import sys
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from ...clients.visit.keys import ACTION_KEYS
from ...coach.drills.drill import Drill, Given
from ...engine.events import ShownHand
from ...protocol import Attempt, Mark, Question
from ...refusal import Refusal, quote
from ...reports.charts.text import grid
from ...reports.layout import note
from ...reports.narration import cards_text, total_words
from ...reports.rules_text import either
from ...reports.times import now
from .flashing import flash, tray_text

_LONGEST_ANSWER = 1000


def quiz(drill: Drill, count: int, out: Console, ascii_only: bool) -> Iterator[Attempt]:
    """Until `count` are answered on stdin, or `quit`, or the end of input, or none is left."""
    if reconfigure := getattr(sys.stdin, "reconfigure", None):
        reconfigure(errors="replace")
    for number in range(1, count + 1):
        if not (asked := drill.ask()):
            return
        question = asked.question
        out.print(Text.assemble("\n", note(f"{number}/{count}  "), _shown(question, ascii_only)))
        try:
            if question.tray is not None:
                out.print(tray_text(question.tray, ascii_only))
            seconds = flash(question, out, ascii_only) if question.at_once else 0
            given = _answer(question, out)
        except EOFError:
            return
        mark = drill.mark(asked, given, seconds)
        yield drill.remember(asked, mark, now(), seconds)
        word = ("Right. ", "bold green") if mark.right else ("No. ", "bold red")
        out.print(Text.assemble("" if given is None else word, _why(mark)))


def _answer(question: Question, out: Console) -> Given:
    while True:
        out.print(Text.assemble(_prompt(question), (" > ", "bold")), end="")
        line = sys.stdin.readline(_LONGEST_ANSWER)
        typed = line.lstrip("\ufeff").strip().lower()
        if not (line and sys.stdin.isatty()):
            out.print("".join(filter(str.isprintable, typed)))
        if not line or typed in ("q", "quit", "exit"):
            raise EOFError
        try:
            if typed:
                return None if typed in ("?", "hint") else _read(question, typed)
        except Refusal as refusal:
            out.print(Text(refusal.message, "yellow"))


def _read(question: Question, typed: str) -> Given:
    if question.turn:
        actions = question.turn.actions
        if chosen := next((each for each in actions if typed in (each, ACTION_KEYS[each])), None):
            return chosen
        raise Refusal("bad_action", f"{quote(typed)} is no choice here. Type {either(actions)}.")
    number = typed.replace("\u2212", "-").replace(",", ".").replace(" ", "")
    if not re.fullmatch(r"[+-]?([0-9]{1,6}(\.[0-9]+)?|\.[0-9]+)", number):
        raise Refusal("bad_number", f"{quote(typed)} is not a number. Type one such as 3 or -2.")
    return float(number)


def _prompt(question: Question) -> Text | str:
    if not (turn := question.turn):
        return question.prompt
    names = {a: f" {a}{' (free)' * (a in turn.free_actions)}" for a in turn.actions}
    return Text("  ").join(Text.assemble((ACTION_KEYS[a], "bold cyan"), names[a]) for a in names)


def _shown(question: Question, ascii_only: bool) -> Text:
    def told(hand: ShownHand) -> Text:
        total = f" ({total_words(hand.total, hand.soft)})" * (len(hand.cards) > 1)
        return Text.assemble(cards_text(hand.cards, ascii_only), total)

    if not question.turn:
        cards = () if question.at_once else question.cards
        return Text.assemble(question.text, " " * bool(cards), cards_text(cards, ascii_only))
    *hands, dealer = map(told, question.hands)
    again = ("   missed before", "yellow") if question.again else ""
    lead = f"{question.text}: " * bool(question.text)
    return Text.assemble(lead, Text(" and ").join(hands), " against ", dealer, again)


def _why(mark: Mark) -> Text:
    if not mark.verdict:
        return note(mark.text) if mark.right else Text(mark.text)
    evs = note("  ".join(f"{action} {ev:+.3f}" for action, ev in mark.verdict.evs.items()))
    lines = [*[Text(mark.text)] * bool(mark.text), evs]
    if lesson := mark.lesson:
        lines += [grid(lesson.ups, lesson.rows), *[note(lesson.note)] * bool(lesson.note)]
    return Text("\n").join(lines)
