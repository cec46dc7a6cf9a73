"""What support does to several items of the work list at once."""

from django import forms
from django.http import QueryDict

from approvals.forms.base import Form, choices, note_field


class AssignForm(Form):
    def __init__(self, typed: QueryDict | None, people: list[str], me: str) -> None:
        super().__init__(typed, initial={"owner": me})
        self.fields["owner"] = forms.ChoiceField(
            required=False,
            choices=choices("Nobody", people),
            error_messages={"invalid_choice": "%(value)s can no longer work on this list."},
        )


class ClearForm(Form):
    note = note_field("What was done about it?", required=True)
