"""The forms with which people sign in and look after their own account."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings

from approvals.forms.base import Form, choices


def _password(label: str, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=1000, widget=widget, **options)


@cache
def _zones() -> list[tuple[str, str]]:
    return choices("UTC", sorted(name for name in available_timezones() if "/" in name))


class SignInForm(Form):
    username = forms.CharField(
        max_length=150,
        widget=forms.TextInput(
            {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
        ),
    )
    password = _password("Password", "current-password")


class ForgottenForm(Form):
    who = forms.CharField(label="Username or email address", max_length=254)


class NewPasswordForm(Form):
    password = _password(
        "New password", "new-password", help_text="At least 8 characters, and not a common one."
    )
    password_again = _password("Repeat it", "new-password")

    def clean_password_again(self) -> str:
        again: str = self.cleaned_data["password_again"]
        if again != self.cleaned_data.get("password", again):
            raise forms.ValidationError("The two passwords differ.")
        return again


class ChangePasswordForm(NewPasswordForm):
    current_password = _password("Current password", "current-password")
    field_order = ["current_password"]


class PreferencesForm(Form):
    time_zone = forms.ChoiceField(required=False, choices=_zones)
    theme = forms.ChoiceField(
        required=False, choices=[("", "Same as this device"), ("light", "Light"), ("dark", "Dark")]
    )


class TokenForm(Form):
    label = forms.CharField(label="What it is for", max_length=100)
    days = forms.IntegerField(label="Days until it expires")

    def __init__(self, data: Any) -> None:
        longest = settings.PERSONAL_TOKEN_DAYS
        super().__init__(data, initial={"days": min(30, longest)})
        self.fields["days"].help_text = f"At most {longest}."
