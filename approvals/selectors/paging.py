"""Keyset pagination: a page costs the same wherever it is, and new rows shift nothing."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, Q, QuerySet

from approvals.saga.errors import Invalid

Row = TypeVar("Row", bound=Model)
PAGE_SIZE = 50


@dataclass(frozen=True)
class Page(Generic[Row]):
    items: list[Row]
    next: str | None


def paginate(
    rows: QuerySet[Row], order: Sequence[str], cursor: str | None, limit: int = PAGE_SIZE
) -> Page[Row]:
    """`order` must end in a unique field. Only an ascending field may be null: nulls come last."""
    if cursor:
        rows = rows.filter(_beyond(rows.model, order, cursor))
    items = list(rows.order_by(*order)[: limit + 1])
    if len(items) <= limit:
        return Page(items, None)
    last = [getattr(items[limit - 1], name.lstrip("-")) for name in order]
    encoded = json.dumps([None if value is None else str(value) for value in last])
    return Page(items[:limit], base64.urlsafe_b64encode(encoded.encode()).decode().rstrip("="))


def bad_cursor() -> Invalid:
    return Invalid("Pass the `next` of an earlier reply.", code="bad_cursor", field="cursor")


def _beyond(model: type[Model], order: Sequence[str], cursor: str) -> Q:
    beyond, equal, start = Q(pk__in=[]), Q(), Q()
    try:
        values = json.loads(base64.urlsafe_b64decode(cursor + "=="))
        for name, text in zip(order, values, strict=True):
            field: Any = model._meta.get_field(name.lstrip("-"))
            if text is None:
                equal &= Q(**{f"{field.name}__isnull": True})
                continue
            value = field.to_python(text)
            further = Q(**{f"{field.name}__{'lt' if name.startswith('-') else 'gt'}": value})
            if field.null:
                further |= Q(**{f"{field.name}__isnull": True})
            elif name == order[0]:
                # Implied by the rest, but only this tells the index where to begin.
                start = Q(**{f"{field.name}__{'lte' if name.startswith('-') else 'gte'}": value})
            beyond |= equal & further
            equal &= Q(**{field.name: value})
    except (ValueError, TypeError, OverflowError, RecursionError, ValidationError):
        raise bad_cursor() from None
    return start & beyond
