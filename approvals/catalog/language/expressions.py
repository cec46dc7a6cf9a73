"""CEL expressions: compiled once, evaluated on JSON from any thread, failing in one way."""

import math
import re
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

import cel
from cel import stdlib

from approvals.catalog.language.syntax import Outline, Reference
from approvals.catalog.wording import shortened, suggestion
from approvals.saga.errors import Invalid
from approvals.saga.money import decimal_text
from approvals.saga.values import Json, JsonObject, storable, storable_text

# The binding recurses on the native stack, so both the source and the data are bounded.
MAX_LENGTH = 4000
MAX_DEPTH = 100
INT64 = range(-(2**63), 2**63)


class ExpressionError(Invalid):
    """An expression or template could not be evaluated. `message` names it and the cause."""


class MissingValue(ExpressionError):
    """The expression read a key or a list item that is not there.

    `reference` is the path up to the missing key, such as `("identifiers", "charge_id")`, or
    empty when it cannot be told.
    """

    def __init__(self, message: str, reference: Reference = ()) -> None:
        super().__init__(message)
        self.reference = reference


def _sum(numbers: Json) -> Json:
    if not isinstance(numbers, list) or any(type(item) not in (int, float) for item in numbers):
        raise ValueError("it takes a list of numbers")
    total = sum(numbers)
    if isinstance(total, int) and total not in INT64:
        raise ValueError("the total is too large")
    return total


_ADDED: dict[str, Callable[..., Any]] = {
    "sum": _sum,
    "decimal": decimal_text,
    "min": stdlib.min_,
    "max": stdlib.max_,
    "join": stdlib.join,
    "lowerAscii": stdlib.lower_ascii,
    "upperAscii": stdlib.upper_ascii,
    "replace": stdlib.replace,
    "split": stdlib.split,
    "substring": stdlib.substring,
    "trim": stdlib.trim,
}
_NATIVE = {
    *("bytes", "double", "duration", "dyn", "int", "string", "timestamp", "type", "uint"),
    *("contains", "endsWith", "matches", "size", "startsWith"),
    *("getDate", "getDayOfMonth", "getDayOfWeek", "getDayOfYear", "getFullYear", "getHours"),
    *("getMilliseconds", "getMinutes", "getMonth", "getSeconds"),
}


class Expression:
    """Raises `ValueError` for source that is not CEL or calls an unknown function."""

    def __init__(self, source: str) -> None:
        self.source = source.strip()
        self._program = _compile(self.source)
        self.outline = Outline(self.source)
        self.variables = frozenset(reference[0] for reference in self.outline.references)
        called = {name for name in self._program.functions() if name[0].isalpha()}
        for name in sorted(called - _NATIVE - _ADDED.keys()):
            raise ValueError(f"unknown function {name}(){suggestion(name, {*_NATIVE, *_ADDED})}")
        self._header_names = _header_names_with_capitals(self.outline)
        self._functions = {name: _ADDED[name] for name in called & _ADDED.keys()}

    def __repr__(self) -> str:
        return f"Expression({self.source!r})"

    def evaluate(self, scope: JsonObject) -> Json:
        """The value, as JSON. Raises `ExpressionError`, or its subclass `MissingValue`."""
        if self._header_names and "response" in scope:
            scope = {**scope, "response": _answering_to(self._header_names, scope["response"])}
        try:
            values = {name: _to_cel(scope[name]) for name in self.variables if name in scope}
            return _from_cel(self._program.execute(values | self._functions))
        except KeyError as error:
            raise self._missing(str(error.args[0]), scope) from None
        except IndexError:
            raise MissingValue(f"`{self.source}`: the list has no such item") from None
        except BaseException as error:
            if not _is_failure(error):
                raise
            raise ExpressionError(f"`{self.source}`: {_cause(error)}") from None

    def holds(self, scope: JsonObject) -> bool:
        """Evaluate a condition. Anything but true or false is an `ExpressionError`."""
        value = self.evaluate(scope)
        if not isinstance(value, bool):
            raise ExpressionError(f"`{self.source}`: the result is not true or false")
        return value

    def _missing(self, key: str, scope: JsonObject) -> MissingValue:
        absent = {absent_part(reference, scope) for reference in self.outline.references}
        # With several candidates, blame one that is not an optional argument.
        blamed = sorted(
            (r for r in absent if r and r[-1] == key), key=lambda r: (r[0] == "args", r)
        )
        reference = blamed[0] if blamed else ()
        return MissingValue(f"`{self.source}`: {'.'.join(reference) or key} is missing", reference)


def _compile(source: str) -> Any:
    if len(source) > MAX_LENGTH:
        raise ValueError(f"an expression may have at most {MAX_LENGTH} characters")
    if not source:
        raise ValueError("the expression is empty")
    try:
        return cel.compile(source)
    except BaseException as error:
        if not _is_failure(error):
            raise
        if source.startswith("${"):
            raise ValueError("this is an expression already: write it without ${…}") from None
        found = re.search(
            r"<input>:\d+:(\d+): (?:Syntax error: )?(.*?)(?: expecting|\n|$)", str(error)
        )
        where = f" at column {found[1]}: {found[2].replace('<EOF>', 'end')}" if found else ""
        raise ValueError(f"`{shortened(source)}` is not valid CEL{where}") from None


def _header_names_with_capitals(outline: Outline) -> set[str]:
    """Any text in the expression may be one, as in `"Location" in response.headers`."""
    paths = [path[2:3] for path in outline.references if path[:2] == ("response", "headers")]
    names = outline.strings.union(*paths) if paths else ()
    return {name for name in names if name != name.lower()}


def _answering_to(names: set[str], response: JsonObject) -> JsonObject:
    """Headers arrive in lower case, and catalogs spell them as the provider's manual does."""
    headers = response["headers"]
    spelt = {name: headers[name.lower()] for name in names if name.lower() in headers}
    return {**response, "headers": {**headers, **spelt}}


def _is_failure(error: BaseException) -> bool:
    # A Rust panic arrives as a BaseException whose class cannot be imported.
    return isinstance(error, Exception) or type(error).__name__ == "PanicException"


def _cause(error: BaseException) -> str:
    text = " ".join(str(error).split())
    if text.startswith("No such overload"):
        return "a value is null or has the wrong type for this operation"
    text = re.sub(r"Python function call failed: \w+: ", "", text)
    return re.split(r"\. (?:Check|CEL does)", text)[0][:300] or type(error).__name__


def absent_part(reference: Reference, scope: JsonObject) -> Reference:
    value: Json = scope
    for depth, name in enumerate(reference, start=1):
        if not isinstance(value, Mapping):
            break
        if name not in value:
            return reference[:depth]
        value = value[name]
    return ()


def _to_cel(value: Json, depth: int = 0) -> Json:
    if depth > MAX_DEPTH:
        raise ValueError("the data is nested too deeply")
    if isinstance(value, str):
        return storable_text(value)
    if isinstance(value, Mapping):
        return {storable_text(str(key)): _to_cel(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_to_cel(item, depth + 1) for item in value]
    value = storable(value)
    if type(value) is int and value not in INT64:
        # The binding would round it to a float. As text, a long identifier keeps every digit.
        return str(value)
    return value


def _from_cel(value: Any) -> Json:
    if isinstance(value, dict):
        # The binding's maps have no order, and a resent request must be the same bytes.
        return {str(key): _from_cel(value[key]) for key in sorted(value, key=str)}
    if isinstance(value, list):
        return [_from_cel(item) for item in value]
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("the result is not a finite number")
    if value is None or isinstance(value, str | int | float):
        return storable(value)
    raise ValueError("the result is not a JSON value; convert it with string()")
