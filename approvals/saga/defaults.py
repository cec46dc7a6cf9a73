"""A request as another version of its action would have stored it, with or without defaults."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace

from approvals.saga.meaning import ANY_ITEM
from approvals.saga.values import Json, canonical


@dataclass(frozen=True, order=True)
class Default:
    within: tuple[str, ...]  # the path of the object that has it
    name: str
    value: str  # as canonical JSON
    beside: tuple[str, ...] = ()  # the required names, which tell the members of a union apart


def with_defaults(value: Json, defaults: tuple[Default, ...]) -> Json:
    if isinstance(value, dict):
        value = {one.name: json.loads(one.value) for one in _own(value, defaults)} | value
    return _inward(with_defaults, value, defaults)


def without_defaults(value: Json, defaults: tuple[Default, ...]) -> Json:
    if isinstance(value, dict):
        filled = {(one.name, one.value) for one in _own(value, defaults)}
        value = {
            name: item for name, item in value.items() if (name, canonical(item)) not in filled
        }
    return _inward(without_defaults, value, defaults)


def _own(value: dict[str, Json], defaults: tuple[Default, ...]) -> list[Default]:
    return [one for one in defaults if not one.within and value.keys() >= set(one.beside)]


def _inward(
    change: Callable[[Json, tuple[Default, ...]], Json], value: Json, defaults: tuple[Default, ...]
) -> Json:
    def changed(step: str, item: Json) -> Json:
        inside = tuple(
            replace(one, within=one.within[1:])
            for one in defaults
            if one.within and one.within[0] in (step, ANY_ITEM)
        )
        return change(item, inside) if inside else item

    if isinstance(value, dict):
        return {name: changed(name, item) for name, item in value.items()}
    if isinstance(value, list):
        return [changed(str(at), item) for at, item in enumerate(value)]
    return value
