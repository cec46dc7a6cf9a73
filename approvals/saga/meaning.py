"""Values by what they mean: `"12.5"` and `"12.50"` are one amount, if the schema says amount."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime, time
from decimal import Context, Decimal
from typing import TypeAlias
from uuid import UUID

from approvals.saga.values import Json

ANY_ITEM = "*"
NUMBER_OR_TEXT = "number-or-text"  # perhaps an amount, perhaps a version or a postcode
# Where in the arguments a format applies, and its name.
Formats: TypeAlias = tuple[tuple[tuple[str, ...], str], ...]

# Wide enough to round nothing that is an amount. Anything wider stays as it is written.
_EXACT = Context(prec=100, Emax=100, Emin=-100, traps=list(Context().traps))
_PADDED = re.compile(r"0\d")


def _decimal(value: Json) -> str:
    return f"{_EXACT.plus(Decimal(str(value))).normalize(_EXACT):f}"


def _instant(text: str) -> str:
    moment = datetime.fromisoformat(text)
    return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat()


def _time(text: str) -> str:
    return _instant(datetime.combine(date(2000, 1, 2), time.fromisoformat(text)).isoformat())


SPELLINGS: Mapping[str, Callable[[Json], str]] = {
    "decimal": _decimal,
    "date-time": _instant,
    "time": _time,
    "uuid": lambda text: str(UUID(text)),
}


def meant(value: Json, formats: Formats, *, loosely: bool = False) -> Json:
    """One spelling for each meaning. It is only ever compared, never sent.

    `loosely` also takes for amounts what only may be: enough to ask a person, not to replay.
    """

    def inside(step: str, item: Json) -> Json:
        return meant(item, _inside(formats, step), loosely=loosely)

    if not formats:
        return value
    if isinstance(value, Mapping):
        return {name: inside(name, item) for name, item in value.items()}
    if isinstance(value, list):
        return [inside(str(at), item) for at, item in enumerate(value)]
    for name in (name for path, name in formats if not path):
        if name == NUMBER_OR_TEXT or (name == "decimal" and _PADDED.match(str(value))):
            if not loosely:
                continue
            name = "decimal"
        if isinstance(value, str) or name == "decimal":
            try:
                return SPELLINGS[name](value)
            except (ArithmeticError, ValueError):
                continue
    return value


def _inside(formats: Formats, step: str) -> Formats:
    return tuple((path[1:], name) for path, name in formats if path and path[0] in (step, ANY_ITEM))
