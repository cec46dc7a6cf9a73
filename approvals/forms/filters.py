"""The filters of lists. They live in the address."""

from collections.abc import Iterable, Mapping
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
from approvals.selectors.access.names import agent_names, group_names, known_names
from approvals.selectors.runs import lists
from approvals.selectors.runs.queues import within_amounts
from approvals.selectors.runs.searching import Reading
from approvals.templatetags.statuses import RUN_GROUPS


class Filters(Form):
    @property
    def in_use(self) -> dict[str, str]:
        return {name: value for name in self.fields if (value := self.data.get(name))}

    def offer(self, name: str, blank: str, names: Iterable[str]) -> None:
        """A name that the address holds stays on offer, even if it is no longer known."""
        given = [self.in_use[name]] if name in self.in_use else []
        offered = sorted({*names, *given})
        self.fields[name].widget = forms.Select(choices=choices(blank, offered))
        if not offered:
            self.put_away(name)

    def put_away(self, *names: str) -> None:
        """For filters that could narrow nothing down. They stay while one of them is in use."""
        if self.in_use.keys().isdisjoint(names):
            for name in names:
                self.fields[name].widget = forms.HiddenInput()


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

    def clean(self) -> None:
        least, most = self.cleaned_data.get("least"), self.cleaned_data.get("most")
        if least is not None and most is not None and least > most:
            self.add_error("most", "This is less than “Amount from”.")

    def with_choices(self) -> "QueueFilters":
        names = known_names(self.person)
        self.offer("action", "Any action", names.action)
        self.offer("agent", "Any agent", names.agent)
        self.offer("group", "Any group", group_names())
        return self

    def steps(self) -> QuerySet[models.Step]:
        """Those that are rows of the queue. A batch is one card, and is decided on its page."""
        return self.every_step().filter(item=0)

    def every_step(self) -> QuerySet[models.Step]:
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


class HistoryFilters(Filters):
    """By what is mentioned, and between two days that both count."""

    q = forms.CharField(
        required=False,
        label="Mentions",
        widget=forms.SearchInput({"placeholder": "Order, address or identifier"}),
    )
    # 01/02/2026 could be either of two days.
    since = DayField(required=False, label="From", input_formats=["%Y-%m-%d"])
    until = DayField(required=False, label="To", input_formats=["%Y-%m-%d"])

    def __init__(self, query: Mapping[str, Any]) -> None:
        super().__init__(query)
        self.order_fields([name for name in self.fields if name not in ("since", "until")])

    def clean(self) -> None:
        first, last = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if first and last and first > last:
            self.add_error("until", f"This is before the first day, {first:%-d %b %Y}.")

    def days(self) -> tuple[date | None, date | None]:
        return self.cleaned_data["since"], self.cleaned_data["until"]

    def times(self) -> dict[str, Any]:
        """From the start of the first day to the end of the last."""
        first, last = self.days()
        return {"since": _start_of(first), "until": _start_of(last and last + timedelta(days=1))}


class RunFilters(HistoryFilters):
    status = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Any status"),
            *((status.value, RUN_GROUPS[status].word) for status in RunStatus),
        ],
    )
    agent = forms.CharField(required=False)
    task = forms.CharField(required=False, widget=forms.HiddenInput)
    reading: Reading | None = None

    def __init__(self, query: QueryDict, person: Actor) -> None:
        super().__init__(query)
        self.offer("agent", "Any agent", agent_names(person))

    def runs(self, person: Actor) -> QuerySet[models.Run]:
        if not self.is_valid():
            return lists.runs(person).none()
        wanted = self.cleaned_data | self.times()
        if not (q := wanted.pop("q")):
            return lists.runs(person, **wanted)
        self.reading, mentioning = lists.runs_mentioning(person, q)
        return mentioning & lists.runs(person, **wanted)


def _start_of(day: date | None) -> datetime | None:
    return datetime.combine(day, time.min, timezone.get_current_timezone()) if day else None
