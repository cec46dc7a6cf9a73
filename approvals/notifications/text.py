"""Text from agents and providers, made fit for a line of a message."""

import unicodedata
from datetime import datetime, timedelta, tzinfo

_HIDDEN_CATEGORIES = ("Cc", "Cf", "Cs")
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def one_line(text: str, limit: int) -> str:
    """It cannot pose as a line of ours, and what would hide or reorder text is spelt out."""
    words = " ".join(text.split())[: limit + 1]
    shown = "".join(
        f"[U+{ord(char):04X}]" if unicodedata.category(char) in _HIDDEN_CATEGORIES else char
        for char in words
    )
    return shown if len(shown) <= limit else f"{shown[: limit - 1]}…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def duration_in_words(duration: timedelta) -> str:
    parts, seconds = [], max(1, round(duration.total_seconds()))
    for unit, size in _UNITS:
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts[:2])


def time_in_words(instant: str, zone: tzinfo) -> str:
    at = datetime.fromisoformat(instant).astimezone(zone)
    return f"{at.day} {at:%b %Y, %H:%M %Z}"
