"""An action's JSON Schema: checked, with references written out, and closed at every level."""

from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped,unused-ignore]

from approvals.catalog.checks.shapes import branches, property_names
from approvals.catalog.language.templates import ErrorInside, Path
from approvals.catalog.patterns import matcher
from approvals.catalog.reading.problems import Report
from approvals.catalog.wording import shortened, suggestion, unknown
from approvals.saga.values import Json, JsonObject, canonical

MAX_DEPTH = 24
MAX_PARTS = 2000
MAX_PATTERNS = 50
MAX_CHARACTERS = 500_000

_ONE = {"items", "contains", "additionalProperties", "propertyNames", "if", "then", "else", "not"}
_ONE |= {"unevaluatedItems", "unevaluatedProperties"}
_LISTS = {"allOf", "anyOf", "oneOf", "prefixItems"}
_MAPS = {"properties", "patternProperties", "dependentSchemas"}
_CONDITIONS = {"if", "not", "contains", "propertyNames"}
IN_PLACE = {"allOf", "anyOf", "oneOf", "then", "else", "dependentSchemas"}
NOTES = {"title", "description", "default", "examples", "deprecated", "$comment"}
DROPPED = {"$defs", "definitions", "$schema", "$id", "$anchor", "$dynamicAnchor"}
_KEYWORDS = {
    keyword
    for address in REGISTRY
    if "/2020-12/meta/" in address
    for keyword in REGISTRY.contents(address)["properties"]
}
_TYPES = ("array", "boolean", "integer", "null", "number", "object", "string")
META = Draft202012Validator(Draft202012Validator.META_SCHEMA)


def closed_schema(written: JsonObject, report: Report, *, by_owner: bool) -> dict[str, Json] | None:
    """None when it has problems. Unknown keywords are the owner's typos, but an agent's notes."""
    known_problems = len(report.problems)
    try:
        schema = _Inliner(written).inline(written, (), ())
    except ErrorInside as error:
        report.at(*error.path).problem(str(error))
        return None
    for fault in META.iter_errors(schema):
        cause = f"not valid JSON Schema: {shortened(best_match([fault]).message, 160)}"
        if fault.path and fault.path[-1] == "type":
            cause = unknown("type", fault.instance, _TYPES)
        report.at(*fault.path).problem(cause)
    if len(report.problems) > known_problems:
        return None
    if not isinstance(schema, dict) or schema.setdefault("type", "object") != "object":
        report.at("type").problem("args must describe an object: `type: object`")
        return None
    schema = _close(schema)
    _check_parts(schema, report, by_owner)
    return None if len(report.problems) > known_problems else schema


def parts(schema: Json, path: Path = ()) -> Iterator[tuple[Path, dict[str, Json]]]:
    """The schema and every schema inside it."""
    if not isinstance(schema, dict):
        return
    yield path, schema
    inner: list[tuple[Path, Json]] = []
    map_inner(schema, lambda steps, item: inner.append((steps, item)))
    for steps, item in inner:
        yield from parts(item, (*path, *steps))


def map_inner(schema: JsonObject, change: Callable[[Path, Json], Json]) -> dict[str, Json]:
    result = dict(schema)
    for key, value in schema.items():
        if key in _ONE:
            result[key] = change((key,), value)
        elif key in _LISTS and isinstance(value, list):
            result[key] = [change((key, index), item) for index, item in enumerate(value)]
        elif key in _MAPS and isinstance(value, dict):
            result[key] = {name: change((key, name), item) for name, item in value.items()}
    return result


class _Inliner:
    """With no `$ref` left, nothing can be fetched, nothing can loop, and forms see every field."""

    def __init__(self, root: JsonObject) -> None:
        self._root = root
        self._parts = 0
        self._characters = 0

    def inline(self, schema: Json, path: Path, open_references: tuple[str, ...]) -> Json:
        self._parts += 1
        if len(path) + len(open_references) > 2 * MAX_DEPTH:
            raise ErrorInside(f"the schema is nested more than {MAX_DEPTH} levels deep", ())
        if self._parts > MAX_PARTS or self._characters > MAX_CHARACTERS:
            raise ErrorInside("the schema is too large once its references are written out", ())
        if not isinstance(schema, dict):
            return schema
        if "$dynamicRef" in schema:
            raise ErrorInside("$dynamicRef is not supported; use $ref", path)
        own = {key: value for key, value in schema.items() if key not in DROPPED | {"$ref"}}
        self._characters += len(canonical(map_inner(own, lambda steps, item: None)))
        own = map_inner(
            own, lambda steps, item: self.inline(item, (*path, *steps), open_references)
        )
        if "$ref" not in schema:
            return own
        reference = schema["$ref"]
        if reference in open_references:
            raise ErrorInside("a schema cannot contain itself through $ref", (*path, "$ref"))
        found = target_of(self._root, reference, path)
        return joined(self.inline(found, path, (*open_references, reference)), own)


def joined(target: Json, own: dict[str, Json]) -> Json:
    """What a `$ref` points to, together with the keywords beside it."""
    if isinstance(target, dict) and own.keys() <= NOTES:
        return target | own
    return {"allOf": [target, own]} if "allOf" in own else own | {"allOf": [target]}


def target_of(root: JsonObject, reference: Json, path: Path = ()) -> Json:
    if not isinstance(reference, str) or not reference.startswith("#/"):
        cause = "$ref must point to a part of this schema, such as #/$defs/address"
        raise ErrorInside(cause, (*path, "$ref"))
    target: Any = root
    for step in unquote(reference).split("/")[1:]:
        name = step.replace("~1", "/").replace("~0", "~")
        try:
            target = target[int(name) if isinstance(target, list) else name]
        except (LookupError, TypeError, ValueError):
            cause = f"$ref {shortened(reference)} points to nothing"
            raise ErrorInside(cause, (*path, "$ref")) from None
    return target


def _close(schema: Json, refined: frozenset[str] | None = None) -> Json:
    """`refined` is set for a branch of an object, with the properties that the object declares.

    Such a branch only adds conditions, so closing it would refuse its object's other properties.
    """
    if not isinstance(schema, dict):
        return schema
    stated = schema.get("type", ())
    is_object = "object" in stated or "properties" in schema
    if len(schema.get("allOf", ())) > 1 and property_names(schema):
        is_object = True
    for_branches = refined
    if is_object:
        for_branches = frozenset(schema.get("properties", ())) | (refined or frozenset())

    def close_inner(steps: Path, item: Json) -> Json:
        if steps[0] in _CONDITIONS or (steps[0] == "properties" and steps[1] in (refined or ())):
            return item
        return _close(item, for_branches if steps[0] in IN_PLACE else None)

    closed = map_inner(schema, close_inner)
    says_otherwise = {"additionalProperties", "unevaluatedProperties"} & schema.keys()
    if is_object and refined is None and not says_otherwise:
        is_composed = any(property_names(branch) for branch in branches(schema))
        closed["unevaluatedProperties" if is_composed else "additionalProperties"] = False
    return closed


def _check_parts(schema: Json, report: Report, by_owner: bool) -> None:
    patterns = set()
    for path, part in parts(schema):
        here = report.at(*path)
        if "pattern" in part:
            patterns.add(part["pattern"])
            if len(patterns) > MAX_PATTERNS:
                report.problem(f"a schema may have at most {MAX_PATTERNS} patterns")
                return
            try:
                matcher(part["pattern"])
            except ValueError as error:
                here.at("pattern").problem(str(error))
        if "patternProperties" in part:
            # The validator would match these on a backtracking engine.
            cause = "patternProperties is not supported; use propertyNames and additionalProperties"
            here.at("patternProperties").problem(cause)
        if part.get("additionalProperties") is False:
            names = part.get("properties", {})
            for name in part.get("required", ()):
                if name not in names:
                    cause = f"{shortened(name)} is required but not among the properties"
                    here.at("required").problem(cause + suggestion(name, names))
            if path and not names:
                here.warn("this object can only be empty; give properties or additionalProperties")
        if by_owner:
            for keyword in sorted(part.keys() - _KEYWORDS):
                if not keyword.startswith("x-"):
                    here.at(keyword).problem(unknown("schema keyword", keyword, _KEYWORDS))
