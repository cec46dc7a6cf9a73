"""Pieces of the messages that a catalog's author reads."""

from collections.abc import Iterable
from difflib import get_close_matches


def closest(word: object, known: Iterable[str], likeness: float = 0.65) -> str | None:
    spellings = {name.lower(): name for name in sorted(known)}
    close = get_close_matches(str(word)[:100].lower(), spellings, n=1, cutoff=likeness)
    return spellings[close[0]] if close else None


def suggestion(word: object, known: Iterable[str]) -> str:
    """`; did you mean x?`, or nothing when no known word is close."""
    close = closest(word, known)
    return f"; did you mean {close}?" if close else ""


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    names = sorted(known)
    listed = f" (known: {', '.join(names)})" if 0 < len(names) <= 12 else ""
    return f"unknown {what} {shortened(str(word))}{suggestion(word, names) or listed}"


def shortened(text: str, limit: int = 80) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
