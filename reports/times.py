"""Stored times, which are milliseconds since 1970, as people type and read them: in local time."""

import re
from datetime import UTC, date, datetime, time, timedelta

from ..refusal import Refusal, quote

_DAYS_AGO = {"today": 0, "yesterday": 1}
_YEARS = range(1971, 3000)


def now() -> int:
    return _milliseconds(datetime.now(UTC))


def local_time(at: int) -> datetime:
    try:
        return datetime.fromtimestamp(at // 1000, UTC).astimezone()
    except (ValueError, OverflowError, OSError):
        advice = "`upcard audit` checks the whole database."
        raise Refusal("bad_time", f"The stored time {at} is damaged. {advice}") from None


def utc_text(at: int) -> str:
    """In ISO 8601. It sorts as the times do, which local ones do not when the clocks go back."""
    return local_time(at).astimezone(UTC).isoformat().replace("+00:00", "Z")


def time_text(at: int) -> str:
    return f"{local_time(at):%Y-%m-%d %H:%M:%S}"


def parse_span(text: str) -> tuple[int, int]:
    """The start of the day, hour, minute or second that is named, and the start of the next."""
    typed = text.strip()
    try:
        if day := _day(typed):
            start, length = datetime.combine(day, time()), timedelta(days=1)
        else:
            start, length = datetime.fromisoformat(typed), _precision(typed)
    except ValueError:
        forms = '2026-03-14, "2026-03-14 20:30", today or yesterday'
        raise Refusal("bad_date", f"{quote(text)} is not a date. Write {forms}.") from None
    # No round is this old or this new, and not every system can convert such a year.
    if start.year not in _YEARS:
        start = datetime(max(_YEARS[0], min(start.year, _YEARS[-1])), 1, 1)
    return _milliseconds(start), _milliseconds(start + length)


def _precision(text: str) -> timedelta:
    clock = re.search(r"[Tt ]([\d:]+)", text)
    parts = len(clock[1].replace(":", "")) // 2 if clock else 3
    return timedelta(seconds=60 ** max(0, 3 - parts))


def _day(text: str) -> date | None:
    if text.lower() in _DAYS_AGO:
        return date.today() - timedelta(days=_DAYS_AGO[text.lower()])
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None


def _milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
