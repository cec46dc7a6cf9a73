"""Validate one part of a catalog against its model, and say what is wrong in plain words."""

from collections.abc import Callable, Iterator
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from approvals.catalog.language.templates import ErrorInside, Path
from approvals.catalog.reading.problems import Report
from approvals.catalog.wording import closest, suggestion, unknown
from approvals.saga.values import Json

Model = TypeVar("Model", bound=BaseModel)

_CAUSES = {
    "dict_type": "must be a mapping of keys to values",
    "model_type": "must be a mapping of keys to values",
    "list_type": "must be a list, such as [a, b]",
    "tuple_type": "must be a list, such as [a, b]",
    "string_type": "must be text; put it in quotes",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "too_short": "must not be empty",
    "string_too_short": "must not be empty",
}


def validated(
    model: type[Model],
    data: Json,
    report: Report,
    excused: Callable[[ErrorDetails], bool] = lambda error: False,
) -> Model | None:
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        errors = [error for error in failure.errors() if not excused(error)]
    # A misspelt key is one mistake, not also a missing key.
    misspelt = {
        (*error["loc"][:-1], closest(error["loc"][-1], _keys_at(model, error["loc"][:-1])))
        for error in errors
        if error["type"] == "extra_forbidden"
    }
    for error in errors:
        if error["type"] != "missing" or error["loc"] not in misspelt:
            path, cause = _explain(model, error)
            report.at(*path).problem(cause)
    return None


def types_at(annotation: Any, path: Path) -> Iterator[Any]:
    """The types that a model allows at this path."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from types_at(arguments[0], path)
    elif origin in (Union, UnionType):
        for argument in arguments:
            yield from types_at(argument, path)
    elif not path:
        yield annotation
    elif arguments:
        yield from types_at(arguments[0 if origin is tuple else -1], path[1:])
    elif path[0] in (fields := _fields(annotation)):
        yield from types_at(fields[str(path[0])], path[1:])


def _fields(model: Any) -> dict[str, Any]:
    if not (isinstance(model, type) and issubclass(model, BaseModel)):
        return {}
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def _keys_at(model: type[BaseModel], path: Path) -> list[str]:
    return [key for found in types_at(model, path) for key in _fields(found)]


def _explain(model: type[BaseModel], error: ErrorDetails) -> tuple[Path, str]:
    path = tuple(step for step in error["loc"] if step != "[key]")
    context = error.get("ctx", {})
    if error["type"] == "extra_forbidden":
        return path, unknown("key", path[-1], _keys_at(model, path[:-1]))
    if error["type"] == "missing":
        return path, f"{path[-1]} is required"
    if isinstance(inner := context.get("error"), ErrorInside):
        return (*path, *inner.path), str(inner)
    cause = _CAUSES.get(error["type"]) or error["msg"].removeprefix("Value error, ")
    cause = cause.replace("Input should", "must").replace("String should", "must")
    if error["type"] in ("literal_error", "enum"):
        cause += suggestion(error["input"], context["expected"].split("'")[1::2])
    subject = next((step for step in reversed(path) if isinstance(step, str)), "this")
    return path, f"{subject} {cause}" if cause.startswith("must ") else cause
