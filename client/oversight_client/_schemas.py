"""Other libraries' JSON Schemas, in a form that a declaration can carry.

Oversight leaves a keyword whose value is null to the tool, with all that depends on it.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

# Below the server's limits, with room for the rest of a declaration.
MAX_CHARACTERS = 90_000
MAX_DEPTH = 30

_ONE = {"items", "additionalItems", "contains", "additionalProperties", "propertyNames", "not"}
_ONE |= {"if", "then", "else", "unevaluatedItems", "unevaluatedProperties"}
_LISTS = {"allOf", "anyOf", "oneOf", "prefixItems", "items"}
_MAPS = {"properties", "patternProperties", "dependentSchemas", "$defs", "definitions"}
_NOTES = {"title", "description", "examples", "$comment"}
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def portable(schema: Mapping[str, Any], *, is_foreign: bool) -> dict[str, Any]:
    """A foreign schema is one that we did not make from a function's signature."""
    for left_out in (set(), _NOTES):
        result: dict[str, Any] = _portable(dict(schema), 1, is_foreign, left_out)
        if len(json.dumps(result, ensure_ascii=False, separators=(",", ":"))) <= MAX_CHARACTERS:
            return result
    names = dict.fromkeys(argument_names(schema), True)
    return {"properties": names, "additionalProperties": is_foreign}


def argument_names(schema: Mapping[str, Any]) -> list[str]:
    """Those of every form that the arguments may take."""
    named = (
        name
        for form in forms(schema)
        for keyword in ("properties", "required")
        if isinstance(form.get(keyword), dict | list)
        for name in form[keyword]
    )
    return list(dict.fromkeys(name for name in named if isinstance(name, str)))


def forms(root: Mapping[str, Any]) -> Iterator[Any]:
    """The schema, and each one inside it that describes the same value."""
    found: list[Any] = [root]
    for form in found:
        yield form
        inner = [form.get("then"), form.get("else"), _target(root, form.get("$ref"))]
        for keyword in ("allOf", "anyOf", "oneOf", "dependentSchemas", "dependencies"):
            if isinstance(several := form.get(keyword), list | dict):
                inner += several.values() if isinstance(several, dict) else several
        for one in inner:
            if isinstance(one, dict) and not any(one is known for known in found):
                found.append(one)


def _target(root: Any, reference: Any) -> Any:
    if not isinstance(reference, str) or not reference.startswith("#/"):
        return None
    for step in unquote(reference).split("/")[1:]:
        name = step.replace("~1", "/").replace("~0", "~")
        root = root.get(name) if isinstance(root, Mapping) else None
    return root


def _portable(schema: Any, depth: int, is_foreign: bool, left_out: set[str]) -> Any:
    if not isinstance(schema, dict):
        return schema if isinstance(schema, bool) else None

    def inner(item: Any, steps: int) -> Any:
        return _portable(item, depth + steps, is_foreign, left_out)

    result: dict[str, Any] = {}
    has_room = depth + 3 <= MAX_DEPTH
    for keyword, value in schema.items():
        if keyword in left_out:
            continue
        if is_foreign and keyword == "unevaluatedProperties":
            result[keyword] = None  # Objects that are opened below would change what it means.
        elif has_room and keyword in _MAPS and isinstance(value, dict) and _fits(list(value), 0):
            result[keyword] = {name: inner(item, 2) for name, item in value.items()}
        elif has_room and keyword in _LISTS and isinstance(value, list):
            result[keyword] = [inner(item, 2) for item in value]
        elif has_room and keyword in _ONE:
            result[keyword] = inner(value, 1)
        elif _fits(value, depth + 1) and not _is_read_otherwise(keyword, value):
            result.setdefault(keyword, value)
        elif keyword != "default":
            result["enum" if keyword == "const" else keyword] = None
    # Oversight closes an object that does not say otherwise, and JSON Schema leaves it open.
    is_object = "object" in str(result.get("type")) or result.keys() & {"properties", "allOf"}
    names_none = not result.keys() & {"properties", "allOf", "anyOf", "oneOf", "$ref"}
    is_open = (is_object or depth == 1) if is_foreign else (is_object and names_none)
    if is_open and result.get("unevaluatedProperties") is None:
        result.setdefault("additionalProperties", True)
    return result


def _is_read_otherwise(keyword: str, value: Any) -> bool:
    """Oversight's letters are ASCII, and its email addresses are fewer than the standard's."""
    if keyword == "pattern":
        return bool(re.search(r"\\[wW]", str(value)))
    return keyword == "format" and value == "email"


def _fits(value: Any, depth: int) -> bool:
    """Whether a request can hold it. The bound of an unsigned 64-bit integer is too large."""
    if isinstance(value, dict | list | tuple):
        items = [*value, *value.values()] if isinstance(value, dict) else value
        return depth < MAX_DEPTH and all(_fits(item, depth + 1) for item in items)
    if isinstance(value, int | float):
        return -(2**63) <= value < 2**63
    return not (isinstance(value, str) and _UNSTORABLE.search(value))
