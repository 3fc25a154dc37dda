"""Stored times, which are milliseconds since 1970, as people type and read them: in local time."""

from datetime import UTC, date, datetime, time, timedelta

from ..engine.refusal import Refusal, quote

_DAYS_AGO = {"today": 0, "yesterday": 1}


def now() -> int:
    return _milliseconds(datetime.now(UTC))


def local_time(at: int) -> datetime:
    return datetime.fromtimestamp(at // 1000, UTC).astimezone()


def time_text(at: int) -> str:
    return f"{local_time(at):%Y-%m-%d %H:%M:%S}"


def parse_span(text: str) -> tuple[int, int]:
    """The start of a day or a second, and the start of the next."""
    typed = text.strip()
    try:
        if day := _day(typed):
            start, length = datetime.combine(day, time()), timedelta(days=1)
        else:
            start, length = datetime.fromisoformat(typed), timedelta(seconds=1)
        return _milliseconds(start), _milliseconds(start + length)
    except (ValueError, OverflowError, OSError):
        forms = '2026-03-14, "2026-03-14 20:30", today or yesterday'
        raise Refusal("bad_date", f"{quote(text)} is not a date. Write {forms}.") from None


def _day(text: str) -> date | None:
    if text.lower() in _DAYS_AGO:
        return date.today() - timedelta(days=_DAYS_AGO[text.lower()])
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None


def _milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
