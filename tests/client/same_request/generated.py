"""Generated signatures, schemas and values, and all that a tool can see of a value."""

import dataclasses
import enum
import inspect
from collections import OrderedDict
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from hypothesis import strategies as st
from pydantic import BaseModel, Field, create_model

NAMES = ["zone", "b", "amount", "a"]
NO_DEFAULT = inspect.Parameter.empty
NOT_GIVEN = object()


class Speed(enum.StrEnum):
    FAST = "fast"
    SLOW = "slow"


@dataclasses.dataclass(frozen=True)
class Line:
    price: Decimal
    sizes: Sequence[float] = ()


def seen(value):
    if isinstance(value, BaseModel):
        return type(value).__name__, sorted(value.model_fields_set), seen(dict(value))
    if dataclasses.is_dataclass(value):
        return type(value).__name__, seen(vars(value))
    if isinstance(value, dict):
        return type(value), [(seen(key), seen(item)) for key, item in value.items()]
    if isinstance(value, list | tuple):
        return type(value), [seen(item) for item in value]
    if isinstance(value, set | frozenset):
        return type(value), sorted(map(repr, value))
    return type(value), repr(value)


texts = st.text("aZ é\n", max_size=3)
whole = st.integers(-(2**63), 2**63 - 1)
floats = st.sampled_from([1.0, -0.0, 0.1, 1e16, 84.1, 5e-324])
decimals = st.sampled_from(["12.5", "12.50", "0", "-0.0", "1E+2"]).map(Decimal)
zones = st.sampled_from([None, UTC, timezone(timedelta(hours=2)), ZoneInfo("Europe/Paris")])
moments = st.builds(
    datetime(2027, 10, 31, 2, 30, tzinfo=UTC).replace, tzinfo=zones, fold=st.sampled_from([0, 1])
)


def objects(values):
    return st.lists(st.tuples(st.sampled_from(NAMES), values), max_size=3).map(dict)


anything = st.recursive(
    st.none() | st.booleans() | floats | whole | texts,
    lambda inner: objects(inner) | st.lists(inner, max_size=2),
    max_leaves=5,
)
# An annotation, and the values that callers pass for it.
SIMPLE = [
    (Any, anything | st.tuples(anything)),
    (float, floats | st.integers(-5, 5)),
    (Decimal, decimals | st.integers(-5, 5)),
    (datetime, moments),
    (str, texts | st.sampled_from(Speed)),
    (int, whole),
    (bool, st.booleans()),
    (date, st.dates()),
    (UUID, st.uuids()),
    (Speed, st.sampled_from(Speed)),
    (set[int], st.sets(st.integers(0, 9), max_size=3) | st.frozensets(st.just(1))),
    (Line, st.builds(Line, decimals, st.tuples(floats))),
]


@st.composite
def models(draw, inner):
    fields, values = {}, {}
    for name in draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=3, unique=True)):
        hint, values[name] = draw(inner)
        default = draw(values[name])
        fields[name] = draw(
            st.sampled_from(
                [
                    (hint | None, None),
                    (hint, Field(default=default)),
                    (hint, Field(default_factory=lambda default=default: default)),
                ]
            )
        )
    model = create_model("Changes", **fields)
    return model, st.fixed_dictionaries({}, optional=values).map(lambda given: model(**given))


def containing(kind):
    hint, values = kind
    items = st.lists(values, max_size=2)
    return st.sampled_from(
        [
            (list[hint], items | items.map(tuple)),
            (dict[str, hint], objects(values) | objects(values).map(OrderedDict)),
            (hint | None, st.none() | values),
        ]
    )


kinds = st.recursive(
    st.sampled_from(SIMPLE), lambda inner: models(inner) | inner.flatmap(containing), max_leaves=4
)


@st.composite
def python_calls(draw):
    """A signature, and arguments for it by position and by name."""
    parameters, given = [], {}
    for name in draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=3, unique=True)):
        hint, values = draw(kinds)
        default = draw(st.sampled_from([NO_DEFAULT, None, NOT_GIVEN]) | values)
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        parameters.append(inspect.Parameter(name, kind, default=default, annotation=hint))
        if default is NO_DEFAULT or draw(st.integers(0, 3)):
            given[name] = draw(values)
    parameters.sort(key=lambda one: one.default is not NO_DEFAULT)
    args = []
    for one in parameters[: draw(st.integers(0, 3))]:
        if one.name not in given:
            break
        args.append(given.pop(one.name))
    kwargs = dict(draw(st.permutations(list(given.items()))))
    return inspect.Signature(parameters), args, kwargs


def recorder(signature, calls, name):
    """A function with that signature, which also sees how each argument was passed."""

    def record(*args, **kwargs):
        """Records."""
        calls.append(seen((args, kwargs)))

    record.__signature__, record.__name__ = signature, name
    record.__annotations__ = {one.name: one.annotation for one in signature.parameters.values()}
    return record


@st.composite
def object_schemas(draw, inner):
    properties, values = {}, {}
    for name in draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=4, unique=True)):
        schema, values[name] = draw(inner)
        properties[name] = schema | draw(
            st.fixed_dictionaries({}, optional={"default": values[name]})
        )
    given = st.fixed_dictionaries({}, optional=values)
    shuffled = given.flatmap(lambda one: st.permutations(list(one.items()))).map(dict)
    return {"type": "object", "properties": properties}, shuffled


json_kinds = st.recursive(
    st.sampled_from(
        [
            ({"type": "number"}, floats | whole),
            ({"type": ["string", "null"]}, st.none() | texts),
            ({"type": "boolean"}, st.booleans()),
            ({}, anything),
        ]
    ),
    lambda inner: (
        object_schemas(inner)
        | inner.map(
            lambda kind: ({"type": "array", "items": kind[0]}, st.lists(kind[1], max_size=2))
        )
    ),
    max_leaves=4,
)
json_calls = object_schemas(json_kinds).flatmap(lambda kind: st.tuples(st.just(kind[0]), kind[1]))
