"""The hidden fields in which a form carries what was shown, and when."""

from datetime import UTC, datetime
from typing import Any

from django import template
from django.core import signing
from django.http import QueryDict
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from approvals.services.forms.subjects import NOTHING, Subject

register = template.Library()
SALT = "oversight.shown"


@register.simple_tag
def shown(subject: Subject = NOTHING, form: Any = None, item: object = "") -> SafeString:
    """Beside `csrf_token`. With the `form`, a refusal can tell what the person changed in it."""
    fields = {f"shown{item}": subject.version, "shown_at": f"{timezone.now().timestamp():.6f}"}
    if form:
        fields["shown_values"] = signing.dumps(form.initial_values, salt=SALT, compress=True)
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())


def read_time(sent: QueryDict) -> datetime | None:
    try:
        return datetime.fromtimestamp(float(sent.get("shown_at", "")), UTC)
    except (ValueError, OverflowError, OSError):
        return None


def read_values(sent: QueryDict) -> dict[str, list[str]]:
    try:
        return dict(signing.loads(sent.get("shown_values", ""), salt=SALT))
    except signing.BadSignature:
        return {}
