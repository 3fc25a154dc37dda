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


@pytest.mark.parametrize("width", [30, 40, 50, 56, 57, 60, 80])
def test_a_column_that_is_kept_on_one_line_folds_before_anything_is_cut(width):
    row = "300", "2026-03-14 20:30:55", "classic", "10S 3H", "bust", "-10", "50,002.50"
    table = columns("Round", "Time", "Table", "Cards", "Dealer", "Net", "Balance", left=5)
    table.add_row(*row)
    for column in table.columns[:2]:
        column.no_wrap = True
    out = Console(file=io.StringIO(), width=width)
    out.print(table)
    body = out.file.getvalue().partition("---\n")[2]
    assert sorted("".join(body.split())) == sorted("".join(row).replace(" ", ""))
    assert width < 40 or "50,002.50" in body
