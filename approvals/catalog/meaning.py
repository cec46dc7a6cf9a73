"""Where a schema says that one value has several spellings."""

from collections.abc import Iterator

from approvals.catalog.checks.shapes import branches, json_types
from approvals.saga.meaning import ANY_ITEM, SPELLINGS, Formats
from approvals.saga.values import Json


def formats_in(schema: Json) -> Formats:
    return tuple(sorted(set(_formats(schema, ()))))


def _formats(schema: Json, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if not isinstance(schema, dict):
        return
    if schema.get("format") in SPELLINGS:
        yield path, schema["format"]
    elif _is_number_or_its_text(schema):
        yield path, "decimal"
    inner = [*schema.get("properties", {}).items()]
    inner += [(str(at), item) for at, item in enumerate(schema.get("prefixItems", ()))]
    # Beside named parts, "any" would cover those too.
    if not inner:
        inner = [(ANY_ITEM, schema.get(key)) for key in ("items", "additionalProperties")]
    for name, part in inner:
        yield from _formats(part, (*path, name))
    for branch in branches(schema):
        yield from _formats(branch, path)


def _is_number_or_its_text(schema: Json) -> bool:
    """As pydantic describes a `Decimal`. An id that is a whole number or text is no amount."""
    stated = [part.get("type") for part in (schema, *branches(schema)) if isinstance(part, dict)]
    has_fractions = any(
        one == "number" or (isinstance(one, list) and "number" in one) for one in stated
    )
    return has_fractions and (json_types(schema) or set()) - {"null"} == {"number", "string"}
