"""CSV that a spreadsheet shows as it is, and never runs."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from datetime import datetime, tzinfo

# Without it, Excel takes UTF-8 for the local code page.
BYTE_ORDER_MARK = "\ufeff"


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows(map(_cell, row) for row in rows)
    return buffer.getvalue()


def local_time(at: datetime | None, zone: tzinfo) -> str:
    """In the form that spreadsheets read as a time, which has no offset."""
    return f"{at.astimezone(zone):%Y-%m-%d %H:%M:%S}" if at else ""


def _cell(value: object) -> object:
    """Numbers stay numbers. Text that could pass for a formula gets an apostrophe."""
    if not isinstance(value, str):
        return value
    start = unicodedata.normalize("NFKC", value.lstrip()[:1])
    is_risky = start in ("=", "+", "-", "@") or value[:1] in ("\t", "\r", "\n")
    return f"'{value}" if is_risky else value
