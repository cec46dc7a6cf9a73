"""A schema that somebody else wrote, in the catalog's dialect.

What Oversight cannot check is left out, for the tool to check. That never refuses more.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

from approvals.catalog.checks.shapes import property_names
from approvals.catalog.language.templates import ErrorInside, Path
from approvals.catalog.patterns import matcher
from approvals.catalog.schemas import (
    DROPPED,
    IN_PLACE,
    MAX_CHARACTERS,
    MAX_DEPTH,
    MAX_PARTS,
    MAX_PATTERNS,
    META,
    NOTES,
    joined,
    map_inner,
    target_of,
)
from approvals.saga.values import Json, JsonObject, canonical

# How far down the keywords are followed. The first reach that fits the limits is taken.
_REACHES = (2 * MAX_DEPTH, 16, 10, 7, 5, 3)
_UNCHECKED = {"$dynamicRef", "$recursiveRef", "dependencies", "patternProperties"}
# A looser schema under the first keyword would refuse more, so these go with it.
_DEPENDING = {"not": ("not",), "if": ("if", "then", "else"), "contains": ("maxContains",)}


class _TooLarge(Exception):
    pass


@dataclass(frozen=True)
class _Part:
    schema: Json
    is_exact: bool = True
    # False when the value may have properties or items that the schema no longer names.
    is_whole: bool = True


@dataclass(frozen=True)
class _Place:
    depth: int = 0
    inside: tuple[Json, ...] = ()  # the targets of the references that led here
    is_branch: bool = False  # it describes the same value as the schema above it


_ANYTHING = _Part({}, is_exact=False, is_whole=False)


def loosened(written: JsonObject) -> Json:
    """With no `$ref`, and within every limit of `closed_schema`."""
    checked: dict[int, dict[str, Json]] = {}
    schema: Json = {}
    for reach in _REACHES:
        with suppress(_TooLarge):
            schema = _Loosener(written, reach, checked).loosen(written, _Place()).schema
            break
    if not schema:
        return {"additionalProperties": True}
    if isinstance(schema.get("type"), list) and "object" in schema["type"]:
        schema["type"] = "object"
    return schema


class _Loosener:
    def __init__(self, root: JsonObject, reach: int, checked: dict[int, dict[str, Json]]) -> None:
        self._root, self._reach, self._checked = root, reach, checked
        self._parts = self._characters = 0
        self._patterns: set[str] = set()

    def loosen(self, written: Json, place: _Place) -> _Part:
        self._parts += 1
        if self._parts > MAX_PARTS or self._characters > MAX_CHARACTERS:
            raise _TooLarge
        if isinstance(written, bool):
            return _Part(written)
        # What is one step further down must still be within reach.
        if not isinstance(written, dict) or place.depth + 2 > self._reach:
            return _ANYTHING
        if written.get("nullable") is True and written.keys() & {"$ref", *IN_PLACE}:
            return _ANYTHING
        if "$ref" not in written:
            return self._own(written, place)
        target = _ANYTHING
        is_alone = written.keys() <= NOTES | DROPPED | {"$ref"}
        below = replace(place, depth=place.depth + (1 if is_alone else 2))
        with suppress(ErrorInside):
            found = target_of(self._root, written["$ref"])
            if not any(found is outer for outer in place.inside):
                target = self.loosen(found, replace(below, inside=(*place.inside, found)))
        own = self._own(written, place if is_alone else replace(below, is_branch=True))
        self._parts += "allOf" in written
        schema = joined(target.schema, own.schema)
        if not (target.is_whole or is_alone):
            _open(schema)
        is_exact = own.is_exact and target.is_exact
        return _Part(schema, is_exact, own.is_whole and target.is_whole)

    def _own(self, written: dict[str, Json], place: _Place) -> _Part:
        """All but the `$ref`."""
        stated = _in_todays_words(written)
        if id(written) not in self._checked:
            self._checked[id(written)] = _checkable(stated)
        own = dict(self._checked[id(written)])
        if "pattern" in own:
            self._patterns.add(own["pattern"])
            if len(self._patterns) > MAX_PATTERNS:
                self._patterns.remove(own.pop("pattern"))
        self._characters += len(canonical(map_inner(own, lambda steps, item: None))) + 30
        lost = stated.keys() - own.keys() - NOTES
        inexact: set[str | int] = set(lost)
        is_whole = not lost & (IN_PLACE | _UNCHECKED | {"properties", "if", "prefixItems"})

        def loosen_inner(steps: Path, item: Json) -> Json:
            nonlocal is_whole
            is_branch = steps[0] in IN_PLACE | {"if", "not"}
            part = self.loosen(item, _Place(place.depth + len(steps), place.inside, is_branch))
            if not part.is_exact:
                inexact.add(steps[0])
            is_whole &= part.is_whole or steps[0] not in IN_PLACE
            return part.schema

        own = map_inner(own, loosen_inner)
        for keyword in inexact & _DEPENDING.keys():
            own = {key: value for key, value in own.items() if key not in _DEPENDING[str(keyword)]}
        if "oneOf" in inexact and "oneOf" in own:
            own.setdefault("anyOf", own.pop("oneOf"))
        is_whole &= "if" not in inexact and not ("oneOf" in inexact and "anyOf" in stated)
        if lost & {"patternProperties", "properties", "additionalProperties"}:
            own["additionalProperties"] = True
        if "prefixItems" in lost:
            own.pop("items", None)
        unnamed = set(own.get("required", ())) - set(property_names(own))
        if not is_whole or (unnamed and not place.is_branch):
            _open(own)
        if own.get("additionalProperties") is False and "required" in own:
            own["required"] = [one for one in own["required"] if one in own.get("properties", ())]
        return _Part(own, not inexact, is_whole)


def _open(schema: dict[str, Json]) -> None:
    schema.pop("unevaluatedProperties", None)
    schema.pop("unevaluatedItems", None)
    schema.setdefault("additionalProperties", True)


def _in_todays_words(written: JsonObject) -> dict[str, Json]:
    """Earlier drafts' tuples and bounds, and OpenAPI's `nullable`."""
    own = {key: value for key, value in written.items() if key not in DROPPED | {"$ref"}}
    if isinstance(own.get("items"), list):
        if places := own.pop("items"):
            own["prefixItems"] = places
        if "additionalItems" in own:
            own["items"] = own.pop("additionalItems")
    for bound, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if isinstance(own.get(exclusive), bool) and own.pop(exclusive) and bound in own:
            own[exclusive] = own.pop(bound)
    if own.get("nullable") is True:
        if isinstance(own.get("type"), str) and own["type"] != "null":
            own["type"] = [own["type"], "null"]
        if isinstance(own.get("enum"), list) and None not in own["enum"]:
            own["enum"] = [*own["enum"], None]
    return own


def _checkable(stated: JsonObject) -> dict[str, Json]:
    """Without the keywords that are malformed, or that Oversight would judge otherwise."""
    faults = META.iter_errors(map_inner(stated, lambda steps, item: True))
    lost = {fault.path[0] for fault in faults} | _UNCHECKED
    # In binary, 19.99 is no multiple of 0.01.
    if isinstance(stated.get("multipleOf"), float):
        lost.add("multipleOf")
    if "pattern" in stated.keys() - lost:
        try:
            matcher(stated["pattern"])
        except ValueError:
            lost.add("pattern")
    return {key: value for key, value in stated.items() if key not in lost}
