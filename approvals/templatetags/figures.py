"""The overview's numbers. Each is a link to the items that it counts."""

from django import template
from django.utils.html import format_html

from approvals.saga.money import format_money
from approvals.selectors.figures import Number
from approvals.views.presenting.figures import list_url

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


def _link(number: Number, text: str) -> str:
    if not number.count:
        return format_html('<span class="figure muted">{}</span>', text)
    return format_html('<a class="figure" href="{}">{}</a>', list_url(number.slice), text)
