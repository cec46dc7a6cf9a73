"""Where a schema says that one value has several spellings: by its format, or by a default."""

from collections.abc import Iterator

from approvals.catalog.checks.shapes import branches, json_types
from approvals.saga.defaults import Default
from approvals.saga.meaning import ANY_ITEM, NUMBER_OR_TEXT, SPELLINGS, Formats
from approvals.saga.values import Json, JsonObject, canonical


def formats_in(schema: Json) -> Formats:
    found = {(path, name) for path, part in _parts(schema, ()) if (name := _format_of(part))}
    return tuple(sorted(found))


def defaults_in(schema: Json) -> tuple[Default, ...]:
    found = {
        Default(path, name, canonical(field["default"]), _required(part) if path else ())
        for path, part in _parts(schema, ())
        for name, field in part.get("properties", {}).items()
        if isinstance(field, dict) and "default" in field
    }
    return tuple(sorted(found))


def _required(schema: JsonObject) -> tuple[str, ...]:
    return tuple(sorted(schema.get("required", ())))


def _parts(schema: Json, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], JsonObject]]:
    if not isinstance(schema, dict):
        return
    yield path, schema
    inner = [*schema.get("properties", {}).items()]
    inner += [(str(at), item) for at, item in enumerate(schema.get("prefixItems", ()))]
    # Beside named parts, "any" would cover those too.
    if not inner:
        inner = [(ANY_ITEM, schema.get(key)) for key in ("items", "additionalProperties")]
    for name, part in inner:
        yield from _parts(part, (*path, name))
    for branch in branches(schema):
        yield from _parts(branch, path)


def _format_of(schema: JsonObject) -> str | None:
    if schema.get("format") in SPELLINGS:
        return str(schema["format"])
    if (json_types(schema) or set()) - {"null"} != {"number", "string"}:
        return None
    stated = [part.get("type") for part in (schema, *branches(schema)) if isinstance(part, dict)]
    if "number" in stated:
        return "decimal"  # Pydantic describes a `Decimal` so.
    # An id that is a whole number or text is no amount.
    has_fractions = any(isinstance(one, list) and "number" in one for one in stated)
    return NUMBER_OR_TEXT if has_fractions else None
