"""Durations as a catalog writes them: `500ms`, `10s`, `5m`, `24h`, `30d`, `1h30m`."""

import re
from datetime import timedelta

_UNITS = {
    "d": timedelta(days=1),
    "h": timedelta(hours=1),
    "m": timedelta(minutes=1),
    "s": timedelta(seconds=1),
    "ms": timedelta(milliseconds=1),
}
_PART = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,6})?)\s*(ms|s|m|h|d)\s*")
# Far beyond any use, and small enough to add to any date.
LONGEST = timedelta(days=3650)


def parse_duration(text: object) -> timedelta:
    """Raises `ValueError`. A bare number is refused, since its unit would be a guess."""
    if not isinstance(text, str) or not re.fullmatch(f"(?:{_PART.pattern})+", text.strip()):
        raise ValueError("must be a duration such as 500ms, 10s, 5m, 24h or 30d")
    seconds = sum(float(n) * _UNITS[unit].total_seconds() for n, unit in _PART.findall(text))
    if seconds > LONGEST.total_seconds():
        raise ValueError(f"must be at most {format_duration(LONGEST)}")
    return timedelta(milliseconds=round(seconds * 1000))


def format_duration(duration: timedelta) -> str:
    """The spelling that `parse_duration` reads back, to the millisecond."""
    parts = []
    for unit, size in _UNITS.items():
        count, duration = divmod(duration, size)
        if count:
            parts.append(f"{count}{unit}")
    return "".join(parts) or "0s"
