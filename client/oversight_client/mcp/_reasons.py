"""The `reason` that a gated upstream tool takes, unless it may have an argument of that name."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from oversight_client._fields import Place
from oversight_client._schemas import argument_names
from oversight_client._tools import REASON, REASON_FIELD


def takes_reason(schema: Mapping[str, Any]) -> bool:
    every = Place.of(schema).parts
    invites_any = any(
        form.get("additionalProperties", False) is not False or "patternProperties" in form
        for form in every
    )
    names_them = any("properties" in form for form in every)
    return names_them and not invites_any and REASON not in argument_names(schema)


def with_reason(schema: dict[str, Any]) -> dict[str, Any]:
    """Every form that is closed gains it, for clients that check what the model wrote."""
    if not takes_reason(schema):
        return schema
    offered = deepcopy(schema)
    forms: Any = Place.of(offered).parts
    for form in forms:
        is_closed = form.get("additionalProperties") is False
        if (form is offered or is_closed) and isinstance(form.setdefault("properties", {}), dict):
            form["properties"][REASON] = REASON_FIELD
    return offered
