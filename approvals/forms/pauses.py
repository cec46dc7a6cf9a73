from typing import Any

from django import forms

from approvals.forms.base import Form, note_field
from approvals.selectors.access.names import known_names

EVERYTHING = "everything"


class PauseForm(Form):
    subject = forms.ChoiceField(
        label="What to pause",
        error_messages={"invalid_choice": "%(value)s is no longer in use. Choose again."},
    )
    note = note_field("Why (optional)", rows=2, help_text="Everyone sees this in the banner.")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        groups = [
            (f"One {kind}", [(f"{kind}:{name}", name) for name in names])
            for kind, names in known_names()._asdict().items()
            if names
        ]
        subject: Any = self.fields["subject"]
        subject.choices = [("", "Choose…"), (EVERYTHING, "Everything"), *groups]

    @property
    def scope(self) -> dict[str, str]:
        kind, _, name = self.cleaned_data["subject"].partition(":")
        return {} if kind == EVERYTHING else {kind: name}
