import pytest

from upcard import Refusal
from upcard.reports.times import local_time, parse_span


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("2026-01-14", 86_400),
        ("2026-01-14T20", 3600),
        ("2026-01-14 20:30", 60),
        ("2026-01-14T20:30+05:30", 60),
        ("20260114T2030Z", 60),
        ("2026-01-14 20:30:15", 1),
    ],
)
def test_a_time_spans_the_last_unit_that_it_names(typed, seconds):
    start, end = parse_span(typed)
    assert end - start == 1000 * seconds


def test_a_stored_time_that_no_calendar_has_is_refused():
    with pytest.raises(Refusal, match="damaged"):
        local_time(10**17)
