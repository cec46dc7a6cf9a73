from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from approvals.saga.errors import Refusal

MAX_NOTE_CHARS = 20_000


class Form(forms.Form):
    def refuse(self, refusal: Refusal) -> None:
        """Show a service's refusal, beside its field if the form has it."""
        name = (refusal.field or "").replace("identifiers.", "identifier.")
        shown = name in self.fields and not self.fields[name].widget.is_hidden
        self.add_error(name if shown else None, refusal.message)

    @property
    def initial_values(self) -> dict[str, list[str]]:
        """As a browser sends them."""
        return {one.name: _as_sent(one.initial) for one in self}

    def catch_up(self, shown: Mapping[str, list[str]]) -> None:
        """Keep what the person changed in the values `shown`, and take the rest as it is now.

        Or sending a refused form again would put back what a colleague has changed meanwhile.
        """
        data: Any = self.data
        self.data = data = data.copy()
        for name, now in self.initial_values.items():
            typed, before = {*data.getlist(name)} - {""}, {*shown.get(name, ())}
            if name in shown and isinstance(self.fields[name], forms.MultipleChoiceField):
                data.setlist(name, sorted(({*now} | (typed - before)) - (before - typed)))
            elif name in shown and typed == before:
                data.setlist(name, now or [""])


def _as_sent(value: Any) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    return ["on" if one is True else str(one) for one in values if one or str(one) == "0"]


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
