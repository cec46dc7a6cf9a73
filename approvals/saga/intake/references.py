"""`{"$from": "STEP.identifiers.NAME"}`: an argument that an earlier step will supply."""

import re
from collections.abc import Iterator, Mapping

from approvals.saga.errors import Invalid
from approvals.saga.state import Run, Step
from approvals.saga.values import Json, hides_a_secret, leaves

REFERENCE = re.compile(r"([A-Za-z0-9_:-]+)\.identifiers\.([^.]+)")


def references_in(value: Json, path: str = "args") -> Iterator[tuple[str, str, str]]:
    """Each reference as (the field that holds it, step key, identifier name)."""
    if _is_reference(value):
        yield path, *_parse(value, path)
    elif isinstance(value, Mapping):
        for name, item in value.items():
            yield from references_in(item, f"{path}.{name}")
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from references_in(item, f"{path}.{index}")


def has_references(value: Json) -> bool:
    return any(references_in(value))


def filled(run: Run, value: Json, path: str = "args") -> Json:
    if _is_reference(value):
        key, name = _parse(value, path)
        source = run.find(key)
        # A provider's value is data: it must not be able to point somewhere else in turn.
        if source is None or name not in source.identifiers or _hides_one(source.identifiers[name]):
            raise Invalid(f"Step {key} returned no identifier {name!r}.", field=path)
        if hides_a_secret(source.identifiers[name]):
            raise Invalid(f"The {name} of step {key} was masked as a secret.", field=path)
        return source.identifiers[name]
    if isinstance(value, Mapping):
        return {name: filled(run, item, f"{path}.{name}") for name, item in value.items()}
    if isinstance(value, list):
        return [filled(run, item, f"{path}.{index}") for index, item in enumerate(value)]
    return value


def taken_from(source: Step, step: Step) -> Iterator[tuple[str, str, Json]]:
    """Each filled reference to `source` as (field, identifier name, the field's value now)."""
    values = dict(leaves(step.args, "args"))
    for path, key, name in references_in(step.requested_args) if step.needs else ():
        if path in values and key in (source.key, *source.aliases):
            yield path, name, values[path]


def replaced(value: Json, fields: Mapping[str, Json], path: str = "args") -> Json:
    if isinstance(value, Mapping):
        return {name: replaced(item, fields, f"{path}.{name}") for name, item in value.items()}
    if isinstance(value, list):
        return [replaced(item, fields, f"{path}.{index}") for index, item in enumerate(value)]
    return fields.get(path, value)


def _is_reference(value: Json) -> bool:
    return isinstance(value, Mapping) and "$from" in value


def _hides_one(value: Json) -> bool:
    try:
        return has_references(value)
    except Invalid:
        return True


def _parse(reference: Json, path: str) -> tuple[str, str]:
    text = reference["$from"]
    match = REFERENCE.fullmatch(text) if isinstance(text, str) and len(reference) == 1 else None
    if match is None:
        raise Invalid('A reference reads {"$from": "STEP.identifiers.NAME"}.', field=path)
    return match[1], match[2]
