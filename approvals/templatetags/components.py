"""Small parts that pages are made of. Larger ones are in templates/components/."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from lucide.templatetags.lucide import lucide

from approvals.saga.values import Json, canonical
from approvals.templatetags.text import marked, plain, words

register = template.Library()

MAX_TABLE_DEPTH = 4


@register.simple_tag
@cache
def icon(name: str) -> str:
    """Any name from the Lucide set. It is decoration: put words beside it."""
    return str(lucide(name, size=16, aria_hidden="true", **{"class": "icon"}))


@register.filter
def copyable(identifier: Json) -> SafeString:
    text = identifier if isinstance(identifier, str) else canonical(identifier)
    return format_html(
        '<span class="copyable"><code>{}</code><button type="button" class="copy needs-script" '
        'data-copy="{}" aria-label="Copy {}">{}</button></span>',
        marked(text),
        text,
        plain(text),
        icon("copy"),
    )


@register.filter
def readable(value: Json) -> SafeString:
    """Any JSON value as labelled rows and lists."""
    return _readable(value, exact=False, depth=0)


@register.filter
def verbatim(value: Json) -> SafeString:
    """The same, with names and values spelt as a provider gets them."""
    return _readable(value, exact=True, depth=0)


@register.simple_block_tag
def callout(content: str, tone: str, icon_name: str, role: str = "") -> SafeString:
    """`{% callout "amber" "hand" %}…{% endcallout %}`. Give `role="alert"` to an error."""
    announced = format_html(' role="{}"', role) if role else ""
    tag = '<div class="callout {}"{}>{}<div>{}</div></div>'
    return format_html(tag, tone, announced, icon(icon_name), content)


@register.simple_block_tag
def empty_state(content: str, icon_name: str, heading: str) -> SafeString:
    tag = '<div class="empty">{}<h2>{}</h2>{}</div>'
    return format_html(tag, icon(icon_name), heading, content)


@register.inclusion_tag("components/field.html")
def field(bound: Any) -> dict[str, Any]:
    """A form's field with its label, help and errors."""
    return {"field": bound}


def _readable(value: Json, exact: bool, depth: int) -> SafeString:
    if isinstance(value, Mapping) and value.keys() == {"$from"}:
        return format_html('<span class="muted">To come from {}</span>', marked(value["$from"]))
    if value is None or value in ("", [], {}, ()):
        nothing = canonical(value) if exact else "None" if value is None else "Empty"
        return format_html('<span class="muted">{}</span>', nothing)
    if isinstance(value, Mapping | list | tuple) and depth < MAX_TABLE_DEPTH:
        return _nested(value, exact, depth + 1)
    if isinstance(value, bool) and not exact:
        value = "Yes" if value else "No"
    text = value if isinstance(value, str) else canonical(value)
    return format_html('<span class="text">{}</span>', marked(text))


def _nested(value: Json, exact: bool, depth: int) -> SafeString:
    if isinstance(value, Mapping):
        pairs = (
            (marked(name if exact else words(name)), _readable(item, exact, depth))
            for name, item in value.items()
        )
        rows = format_html_join("", "<div><dt>{}</dt><dd>{}</dd></div>", pairs)
        return format_html('<dl class="facts{}">{}</dl>', " mono" if exact else "", rows)
    items = ((_readable(item, exact, depth),) for item in value)
    return format_html('<ul class="values">{}</ul>', format_html_join("", "<li>{}</li>", items))
