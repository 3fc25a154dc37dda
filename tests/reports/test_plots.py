import pytest

from upcard.reports.plots import Bankroll, save_plot, text_plot


def test_the_terminal_plot_draws_the_bankroll_and_its_expectation_apart():
    plot = text_plot(Bankroll("ann", [0, 30], [0, 0]), 15, 3, ascii_only=True)
    assert plot.plain.splitlines() == [
        "+30 |      ****",
        "    |   ****   ",
        "  0 |****------",
        "        1 round",
    ]


@pytest.mark.parametrize("values", [[0, 0], [0, -0.5], [0, 1] * 5000])
@pytest.mark.parametrize("width", [20, 80])
def test_any_bankroll_fits_the_width(values, width):
    plot = text_plot(Bankroll("ann", values), width, 5, ascii_only=False)
    assert {len(line) for line in plot.plain.splitlines()} == {width}


def test_a_name_is_never_read_as_mathematics(tmp_path):
    line = Bankroll(r"_$\frac$", [0, 2, 1], [0, -1, -2], [0, 1, 2], [0, 10, 20])
    save_plot(tmp_path / "plot.png", [line], title=r"$\frac$")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
