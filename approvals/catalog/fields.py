"""The base model and the field types that every part of a catalog is written with."""

import re
from datetime import timedelta
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator

from approvals.catalog.durations import parse_duration
from approvals.catalog.language.expressions import Expression
from approvals.catalog.language.templates import FieldsTemplate, JsonTemplate, Template, as_text
from approvals.saga.values import Json

NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_-]{0,63}")


class Spec(BaseModel):
    """Closed and immutable. Optional fields give clearer errors than unions of models."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, arbitrary_types_allowed=True, hide_input_in_errors=True
    )


def check_name(text: str) -> str:
    if not NAME.fullmatch(text):
        raise ValueError("a name has up to 64 letters, digits, underscores and hyphens")
    return text


def _duration(value: object) -> timedelta:
    duration = value if isinstance(value, timedelta) else parse_duration(value)
    if duration <= timedelta(0):
        raise ValueError("must be longer than zero")
    return duration


def _scalar(value: Json, expected: str) -> str:
    if not isinstance(value, str | int | float):
        raise ValueError(f"must be {expected}")
    return as_text(value)


def _fields(value: Json) -> FieldsTemplate:
    if not isinstance(value, dict):
        raise ValueError("must be a mapping of names to values")
    return FieldsTemplate(value)


Name = Annotated[str, AfterValidator(check_name)]
Count = Annotated[int, Field(strict=True, ge=1, le=1_000_000)]
Duration = Annotated[timedelta, PlainValidator(_duration)]
# CEL, without `${…}`.
Cel = Annotated[Expression, PlainValidator(lambda v: Expression(_scalar(v, "an expression")))]
# A string with `${…}` in it.
Text = Annotated[Template, PlainValidator(lambda v: Template(_scalar(v, "text")))]
# Any JSON with `${…}` in its strings.
Value = Annotated[JsonTemplate, PlainValidator(lambda v: JsonTemplate(v))]
# The same, and a mapping.
Fields = Annotated[FieldsTemplate, PlainValidator(_fields)]

NO_FIELDS = FieldsTemplate({})
