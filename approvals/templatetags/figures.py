"""The overview's numbers. Each is a link to the items that it counts."""

from functools import cache
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import format_html

from approvals.saga.money import format_money
from approvals.selectors.overview.figures import Number, Slice

register = template.Library()


@register.filter
def count_link(number: Number) -> str:
    return _link(number, f"{number.count:,}")


@register.filter
def money_link(number: Number) -> str:
    return _link(number, format_money(number.amount, number.slice.currency or ""))


@register.filter
def items_url(number: Number) -> str:
    return list_url(number.slice)


def list_url(part: Slice) -> str:
    query = {name: value for name, value in vars(part).items() if value is not None}
    return f"{_lists_path()}/{query.pop('figure')}?{urlencode(query)}"


@cache
def _lists_path() -> str:
    return reverse("overview")


def _link(number: Number, text: str) -> str:
    if not number.count:
        return format_html('<span class="figure muted">{}</span>', text)
    return format_html('<a class="figure" href="{}">{}</a>', list_url(number.slice), text)
