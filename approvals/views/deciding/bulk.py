"""Deciding several requests at once. Each is its own decision, on the revision that was seen."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from approvals.forms.decisions import VerdictForm, parse_selection
from approvals.saga.actors import Ability, Actor
from approvals.saga.errors import Refusal
from approvals.saga.vocabulary import APPROVE, StepStatus
from approvals.selectors.runs.queues import steps_by_id
from approvals.services.runs.steps import step_decide
from approvals.views.frame.pages import page, way_back
from approvals.views.frame.sessions import take_draft
from approvals.views.presenting.rows import Row


@dataclass(frozen=True)
class Item:
    row: Row
    revision: int
    problem: str = ""


@page
def bulk(request: HttpRequest, person: Actor) -> HttpResponse:
    """The address holds the selection. The post holds those of it that were shown as included."""
    person.require(Ability.DECIDE)
    posted, back = request.method == "POST", way_back(request, reverse("approvals"))
    approving = request.GET.get("decision") == APPROVE
    items = _items(person, request.GET.getlist("items"))
    if not items:
        messages.error(request, "Select one or more requests first.")
        return redirect(back)
    items = [replace(item, problem=_obstacle(item, approving)) for item in items]
    form = VerdictForm(request.POST if posted else take_draft(request, request.path))
    context: dict[str, Any] = {"approving": approving, "back": back, "form": form}

    if posted and form.is_valid():
        confirmed = parse_selection(request.POST.getlist("confirmed"))
        decision, note = form.cleaned_data["decision"], form.cleaned_data["note"]
        items = [
            _decide(item, decision, note)
            if item.row.step.id in confirmed
            else replace(item, problem=item.problem or "It was left out.")
            for item in items
        ]
        now = steps_by_id(person, [item.row.step.id for item in items])
        items = [replace(one, row=replace(one.row, step=now[one.row.step.id])) for one in items]
        context |= {"finished": True, "approving": decision == APPROVE}
    included = [item.row.step for item in items if not item.problem]
    totals: Counter[str] = Counter()
    for step in included:
        if step.amount is not None:
            totals[step.currency] += step.amount
    context |= {
        "items": items,
        "count": len(included),
        "totals": sorted(totals.items()),
        "irreversible": sum(step.irreversible for step in included),
    }
    return render(request, "approvals/bulk.html", context, status=422 if form.errors else 200)


def _items(person: Actor, texts: list[str]) -> list[Item]:
    selection = parse_selection(texts)
    steps = steps_by_id(person, selection)
    return [
        Item(Row(steps[key], person, []), seen) for key, seen in selection.items() if key in steps
    ]


def _obstacle(item: Item, approving: bool) -> str:
    step, rights = item.row.step, item.row.rights
    if step.status != StepStatus.NEEDS_APPROVAL:
        return f"{item.row.verdict or 'No longer waiting'}."
    if step.revision != item.revision:
        return "It has changed since you selected it. Review it again."
    if approving and rights.must_sign_in:
        return "It needs a fresh sign-in. Open it to approve."
    return "" if (rights.approve if approving else rights.reject) else rights.why_not


def _decide(item: Item, decision: str, note: str) -> Item:
    step = item.row.step
    try:
        step_decide(item.row.person, step.run_id, step.key, decision, item.revision, note)
    except Refusal as refusal:
        return replace(item, problem=refusal.message)
    return replace(item, problem="")
