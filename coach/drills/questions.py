"""Asks a drill's questions a line at a time, so that a pipe can answer them too."""

from collections.abc import Callable, Iterator
from io import TextIOWrapper
from itertools import islice
from typing import NamedTuple, TextIO

from rich.console import Console
from rich.text import Text

from ...refusal import Refusal
from ...reports.layout import note
from ..progress import Score

_LONGEST_ANSWER = 1000


class Mark(NamedTuple):
    right: bool
    why: Text


class Question(NamedTuple):
    shown: Text
    prompt: Text
    mark: Callable[[str], Mark]
    """Records an answer, which may be `?`. Refuses one that it cannot read, and records nothing."""


class Quiz:
    def __init__(self, console: Console, answers: TextIO) -> None:
        self.score = Score()
        self._console = console
        self._answers = answers
        if isinstance(answers, TextIOWrapper):
            answers.reconfigure(errors="replace")

    def run(self, questions: Iterator[Question], count: int, marked: Callable[[], None]) -> None:
        """Until `count` are answered, or `quit`, or the end of input."""
        for number, question in enumerate(islice(questions, count), 1):
            self._console.print(Text.assemble("\n", note(f"{number}/{count}  "), question.shown))
            if not (mark := self._ask(question)):
                return
            self.score.add(mark.right)
            marked()
            word = ("Right. ", "bold green") if mark.right else ("No. ", "bold red")
            self._console.print(Text.assemble(word, mark.why))

    def _ask(self, question: Question) -> Mark | None:
        while True:
            self._console.print(Text.assemble(question.prompt, (" > ", "bold")), end="")
            line = self._answers.readline(_LONGEST_ANSWER)
            answer = line.lstrip("\ufeff").strip().lower()
            if not (line and self._answers.isatty()):
                self._console.print("".join(filter(str.isprintable, answer)))
            if not line or answer in ("q", "quit", "exit"):
                return None
            try:
                if answer:
                    return question.mark("?" if answer == "hint" else answer)
            except Refusal as refusal:
                self._console.print(Text(refusal.message, "yellow"))
