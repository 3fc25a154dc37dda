"""Rows for a spreadsheet, in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from rich.text import Text

from ..terminal import printable

# A spreadsheet reads a formula, a number, a truth or a date into these.
_NOT_READ_AS_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s./-]*\d", re.I
)


@lru_cache(maxsize=4096)
def as_text(name: str) -> str:
    plain = printable(Text(name)).plain
    return f"'{plain}" if _NOT_READ_AS_TEXT.match(plain) else plain


def csv_of(header: Sequence[str], rows: Sequence[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, header, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
