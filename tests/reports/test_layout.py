import io

import pytest
from rich.console import Console

from upcard.reports.layout import columns

A_BILLION = "1,000,000,000", "1,027,000,000", "1,000,000,000", "1,131,000,000", "-15,492,850.00"


def printed(width):
    table = columns("Bot", "Rounds", "Hands", "First bets", "Total stakes", "Net")
    table.add_row("learnt-switch#1", *A_BILLION)
    out = Console(file=io.StringIO(), width=width)
    out.print(table)
    return out.file.getvalue()


def test_a_name_is_folded_before_a_figure_is():
    assert all(figure in printed(80) for figure in A_BILLION)


@pytest.mark.parametrize("width", [50, 78, 79, 80, 120])
def test_no_character_is_lost_at_any_width(width):
    body = printed(width).partition("---\n")[2]
    assert sorted("".join(body.split())) == sorted("".join(("learnt-switch#1", *A_BILLION)))
