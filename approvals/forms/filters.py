"""The filters of lists. They live in the address."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils import timezone

from approvals import models
from approvals.forms.base import Form, choices
from approvals.forms.money import parse_amount
from approvals.saga.actors import Ability, Actor
from approvals.saga.vocabulary import RunStatus
from approvals.selectors import lists
from approvals.selectors.names import agent_names, group_names, known_names
from approvals.selectors.queues import within_amounts
from approvals.templatetags.statuses import RUNS


class Filters(Form):
    @property
    def in_use(self) -> dict[str, str]:
        return {name: value for name in self.fields if (value := self.data.get(name))}

    def offer(self, name: str, blank: str, names: Iterable[str]) -> None:
        """A name that the address holds stays on offer, even if it is no longer known."""
        given = [self.in_use[name]] if name in self.in_use else []
        self.fields[name].widget = forms.Select(choices=choices(blank, sorted({*names, *given})))


class AmountField(forms.CharField):
    def clean(self, value: Any) -> Decimal | None:
        text = super().clean(value)
        return parse_amount(text) if text else None


class QueueFilters(Filters):
    action = forms.CharField(required=False)
    agent = forms.CharField(required=False)
    group = forms.CharField(required=False, label="Approver group")
    least = AmountField(required=False, label="Amount from")
    most = AmountField(required=False, label="Amount up to")

    def __init__(self, query: QueryDict, person: Actor) -> None:
        super().__init__(query)
        self.person = person
        self.mine = person.can(Ability.DECIDE) and query.get("show") != "all"

    def with_choices(self) -> "QueueFilters":
        names = known_names()
        self.offer("action", "Any action", names.action)
        self.offer("agent", "Any agent", names.agent)
        self.offer("group", "Any group", group_names())
        return self

    def steps(self) -> QuerySet[models.Step]:
        if not self.is_valid():
            return lists.approvals(self.person).none()
        wanted = dict(self.cleaned_data)
        least, most = wanted.pop("least"), wanted.pop("most")
        return within_amounts(lists.approvals(self.person, mine=self.mine, **wanted), least, most)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})

    def validate(self, value: date | None) -> None:
        if value and not 1970 <= value.year < 9999:
            raise forms.ValidationError("Check the year.")


class RunFilters(Filters):
    q = forms.CharField(
        required=False,
        label="Mentions",
        widget=forms.SearchInput({"placeholder": "Order, address or identifier"}),
    )
    status = forms.ChoiceField(
        required=False,
        choices=[("", "Any status"), *((status.value, RUNS[status].word) for status in RunStatus)],
    )
    agent = forms.CharField(required=False)
    task = forms.CharField(required=False, widget=forms.HiddenInput)
    since = DayField(required=False, label="From")
    until = DayField(required=False, label="To")

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        self.offer("agent", "Any agent", agent_names())

    def runs(self, person: Actor) -> QuerySet[models.Run]:
        if not self.is_valid():
            return lists.runs(person).none()
        wanted = dict(self.cleaned_data)
        first, last = wanted.pop("since"), wanted.pop("until")
        since, until = start_of(first), start_of(last and last + timedelta(days=1))
        return lists.runs(person, since=since, until=until, **wanted)


def start_of(day: date | None) -> datetime | None:
    return datetime.combine(day, time.min, timezone.get_current_timezone()) if day else None
