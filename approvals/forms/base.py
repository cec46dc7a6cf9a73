from collections.abc import Iterable
from typing import Any

from django import forms

from approvals.saga.errors import Refusal

MAX_NOTE_CHARS = 20_000


class Form(forms.Form):
    def refuse(self, refusal: Refusal) -> None:
        """Show a service's refusal, beside its field if the form has it."""
        name = refusal.field or ""
        shown = name in self.fields and not self.fields[name].widget.is_hidden
        self.add_error(name if shown else None, refusal.message)


class TextArea(forms.CharField):
    """Browsers send every line end as CRLF."""

    def __init__(self, *, rows: int = 3, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str:
        return unix_lines(super().to_python(value) or "")


def note_field(label: str = "Note (optional)", *, required: bool = False, **more: Any) -> TextArea:
    return TextArea(label=label, required=required, max_length=MAX_NOTE_CHARS, **more)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def choices(blank: str, names: Iterable[str]) -> list[tuple[str, str]]:
    return [("", blank), *((name, name) for name in names)]
