"""The audit log's filters, for the page and for the command line."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from approvals.forms.filters import AmountField, HistoryFilters
from approvals.selectors.audit.log import SEARCH_FIELDS, TOPICS, Search

# How many months a period has, and how many periods back it lies.
PERIODS = {
    "this-month": (1, 0),
    "last-month": (1, 1),
    "this-quarter": (3, 0),
    "last-quarter": (3, 1),
    "this-year": (12, 0),
    "last-year": (12, 1),
}


class AuditFilters(HistoryFilters):
    main = ("q", "topic", "period")  # The page folds the others away.

    topic = forms.ChoiceField(
        required=False,
        label="Show",
        choices=[("", "Everything"), *((name, label) for name, (label, _) in TOPICS.items())],
    )
    actor = forms.CharField(required=False, label="Person or agent")
    action = forms.CharField(required=False, label="Action contains")
    over = AmountField(required=False, label="Amount over")
    currency = forms.RegexField(
        "^[A-Za-z]{3}$",
        strip=True,
        required=False,
        error_messages={"invalid": "Type three letters, such as USD."},
    )
    period = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Any time"),
            *((name, name.replace("-", " ").capitalize()) for name in PERIODS),
        ],
    )
    kind = forms.CharField(required=False, widget=forms.HiddenInput)
    run = forms.UUIDField(required=False, widget=forms.HiddenInput)

    @property
    def has_more_in_use(self) -> bool:
        return any(one.data and not one.is_hidden for one in self if one.name not in self.main)

    def clean(self) -> None:
        super().clean()
        first, last = (None, None) if self.errors else self.days()
        if first and last and first > last:
            self.add_error("period", "The days that you gave are outside this period.")

    def days(self) -> tuple[date | None, date | None]:
        """The first and the last, within both the period and the dates given."""
        given = self.cleaned_data
        period = (
            _days_of(given["period"], timezone.localdate()) if given["period"] else (None, None)
        )
        firsts, lasts = zip(period, super().days(), strict=True)
        return max(filter(None, firsts), default=None), min(filter(None, lasts), default=None)

    def search(self) -> Search:
        wanted: dict[str, Any] = {name: self.cleaned_data[name] for name in SEARCH_FIELDS}
        return Search(**(wanted | self.times()))


def _days_of(period: str, today: date) -> tuple[date, date]:
    length, back = PERIODS[period]
    start = ((today.year * 12 + today.month - 1) // length - back) * length
    first, following = (date(month // 12, month % 12 + 1, 1) for month in (start, start + length))
    return first, following - timedelta(days=1)
