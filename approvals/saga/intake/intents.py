"""What makes two requests the same."""

import unicodedata
from collections.abc import Iterable, Mapping

from approvals.saga.terms import Terms
from approvals.saga.values import Json, JsonObject, canonical, digest


def identity_of(terms: Terms, args: JsonObject) -> str:
    return canonical([args.get(name) for name in terms.identity])


def intent_of(terms: Terms, args: JsonObject) -> str:
    """A forgiving fingerprint: `1042`, `"1042"` and `" 1042"` are one order.

    A match only ever asks a person, so matching too much is the safe side.
    """
    return digest([terms.name, [_loosely(args.get(name)) for name in terms.identity]])


def differing(first: JsonObject, second: JsonObject, ignoring: Iterable[str] = ()) -> list[str]:
    names = sorted({*first, *second}.difference(ignoring))
    return [name for name in names if canonical(first.get(name)) != canonical(second.get(name))]


def _loosely(value: Json) -> Json:
    if isinstance(value, Mapping):
        return {name: _loosely(item) for name, item in value.items()}
    if isinstance(value, list):
        return sorted(canonical(_loosely(item)) for item in value)
    text = "" if value is None else unicodedata.normalize("NFKC", str(value))
    return "".join(char for char in text.casefold() if char.isprintable() and not char.isspace())
