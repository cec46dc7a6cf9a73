"""Text from agents and providers, with nothing in it left invisible."""

import re
import unicodedata
from html import escape

from django import template
from django.template.defaultfilters import stringfilter
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from approvals.saga.hidden import replace_hidden
from approvals.saga.values import sentence

register = template.Library()
register.filter(stringfilter(sentence))


@register.filter
def marked(value: object) -> SafeString:
    """Escaped, kept from reordering its neighbours, and with a mark for each hidden character."""

    def mark(character: str) -> str:
        name = unicodedata.name(character, "control character").capitalize()
        return f'<mark class="hidden-character" title="{name}">{_code(character)}</mark>'

    return mark_safe(f"<bdi>{replace_hidden(escape(str(value)), mark)}</bdi>")


@register.filter
def plain(value: object) -> str:
    """The same for titles and attributes, which take no markup."""
    return replace_hidden(str(value), lambda character: f"[{_code(character)}]")


@register.filter
def words(name: object) -> str:
    """`order_id` as `Order ID`."""
    spaced = re.sub(r"\b(id|url|sku|iban)\b", lambda m: m[0].upper(), str(name).replace("_", " "))
    return spaced[:1].upper() + spaced[1:]


@register.filter
def code(value: object) -> SafeString:
    return format_html("<code>{}</code>", marked(value))


def _code(character: str) -> str:
    return f"U+{ord(character):04X}"
