"""Reading a request's JSON, strictly: what is stored must be exactly what was meant."""

import json
import math
from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

from django.http import HttpRequest
from ninja.parser import Parser

from approvals.connectors.tidying import Tidier
from approvals.saga.errors import Invalid, TooLarge
from approvals.saga.values import Json, storable, storable_text

MAX_DEPTH = 32
MAX_NUMBER = 2**63
# Each value takes far more memory and time than its few bytes, and so does an error about it.
MAX_VALUES = 200_000
# These tell what has happened already, so one awkward value must not lose the others.
FACTS = ("identifiers", "result", "done", "not_done", "error")


class StrictJsonParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        is_report = request.resolver_match and request.resolver_match.url_name == "report"
        return parse_json(request.body, FACTS if is_report else ())

    def parse_querydict(self, data: Any, list_fields: list[str], request: HttpRequest) -> Any:
        parameters = super().parse_querydict(data, list_fields, request)
        _check(parameters, (), count(1))
        return parameters


def parse_json(body: bytes, facts: Collection[str] = ()) -> Json:
    try:
        # From bytes, `json` finds the encoding itself and skips a byte order mark.
        value = json.loads(body, object_pairs_hook=_without_repeats)
        if isinstance(value, dict):
            value |= {name: Tidier().scrub(value[name]) for name in facts if name in value}
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise _unreadable(f"This is not JSON: {error.msg} at {place}.") from None
    except UnicodeDecodeError:
        raise _unreadable("This is not UTF-8.") from None
    except RecursionError:
        raise _unreadable(f"This is nested more than {MAX_DEPTH} levels deep.") from None
    except ValueError:
        raise _unreadable("A number has too many digits.") from None
    _check(value, (), count(1))
    return storable(value)


def _without_repeats(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    found: dict[str, Json] = {}
    for name, value in pairs:
        if name in found:
            raise _unreadable(f"The field {name!r} appears twice in one object.")
        found[name] = value
    return found


def _check(value: Json, path: tuple[str, ...], values: Iterator[int]) -> None:
    def refusal(why: str) -> Invalid:
        return Invalid(why, field=".".join(path) or "body")

    if next(values) > MAX_VALUES:
        raise TooLarge(f"A body may hold at most {MAX_VALUES:,} names and values.")
    if len(path) > MAX_DEPTH:
        raise refusal(f"This is nested more than {MAX_DEPTH} levels deep.")
    if isinstance(value, str) and storable_text(value) != value:
        raise refusal("Text cannot hold a NUL character or half a surrogate pair.")
    if isinstance(value, float) and not math.isfinite(value):
        raise refusal("A number must be finite.")
    if isinstance(value, int | float) and not -MAX_NUMBER <= value < MAX_NUMBER:
        raise refusal("This number does not fit in 64 bits. Send it as text.")
    if isinstance(value, dict):
        for name, item in value.items():
            _check(name, path, values)
            _check(item, (*path, name), values)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _check(item, (*path, str(index)), values)


def _unreadable(why: str) -> Invalid:
    return Invalid(why, code="invalid_json", field="body")
