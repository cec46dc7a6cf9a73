"""Support's work list: what may have happened, and what stands though it should not."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from approvals import models
from approvals.forms.decisions import parse_ids
from approvals.forms.work import AssignForm, ClearForm
from approvals.notifications.text import counted
from approvals.saga.actors import Ability, Actor
from approvals.saga.errors import Refusal
from approvals.saga.vocabulary import Remaining
from approvals.selectors.counts import capped_by
from approvals.selectors.operations.installation import people_able_to
from approvals.selectors.runs import lists
from approvals.selectors.runs.queues import steps_by_id
from approvals.selectors.runs.snapshots import whole_runs
from approvals.services.runs.owners import step_assign
from approvals.services.runs.steps import step_check, step_clear_remaining
from approvals.templatetags.statuses import LEFT_OVER
from approvals.views.downloads import Cells, csv_of, step_cells, wants_csv
from approvals.views.frame.pages import page, way_back
from approvals.views.frame.paging import page_asked_for
from approvals.views.frame.polling import quiet
from approvals.views.presenting.offers import Offer
from approvals.views.presenting.runs import ShownRun
from approvals.views.presenting.steps import ShownStep
from approvals.views.supporting.confirming import typed_into

PER_PAGE = 25
OWNERS = {"": "Anyone's", "me": "Mine", "nobody": "No owner"}


@page
@quiet
def work_list(request: HttpRequest, person: Actor) -> HttpResponseBase:
    kind = next((one.value for one in Remaining if one == request.GET.get("kind")), "")
    owner = next(one for one in (request.GET.get("owner"), "") if one in OWNERS)
    steps = lists.remaining_effects(person)
    if owner:
        steps = steps.filter(owner__username=person.name if owner == "me" else None)
    total, counts = capped_by(steps, lists.REMAINING_ORDER, "remaining")
    steps = (steps.filter(remaining=kind) if kind else steps).select_related("owner")
    if wants_csv(request):
        return csv_of(request, "work", steps, lists.REMAINING_ORDER, _cells)
    found = page_asked_for(request, steps, lists.REMAINING_ORDER, PER_PAGE)
    states = whole_runs(person, [row.run_id for row in found.items])
    runs = {run_id: ShownRun(state, person) for run_id, state in states.items()}
    shown = [(runs[row.run_id].by_key[row.key], row.owner) for row in found.items]
    context = {
        "page": found,
        "rows": [(step, whose, _offers(step)) for step, whose in shown],
        "kind": kind,
        "kinds": [
            (name, look.word, counts[name] if counts else None)
            for name, look in LEFT_OVER.items()
            if counts is None or name in counts or name == kind
        ],
        "total": total,
        "owner": owner,
        "owners": OWNERS,
        "back": request.get_full_path(),
        "return_to": request.get_full_path(),
    }
    return render(request, "work/list.html", context)


@page
def check(request: HttpRequest, person: Actor) -> HttpResponse:
    person.require(Ability.REMEDY)
    if request.method == "POST" and (steps := _selected(request, person)):
        said = "Asking the providers about {}. Nothing is sent again."
        _for_each(request, steps, lambda step: step_check(person, step.run_id, step.key), said)
    return redirect(way_back(request, reverse("work")))


@page
def assign(request: HttpRequest, person: Actor) -> HttpResponse:
    person.require(Ability.REMEDY)
    form = AssignForm(_typed(request), people_able_to(Ability.REMEDY), person.name)

    def act(step: models.Step) -> None:
        step_assign(person, step.run_id, step.key, form.cleaned_data["owner"])

    return _confirm(request, person, form, "Assign", act, "Changed the owner of {}.")


@page
def clear(request: HttpRequest, person: Actor) -> HttpResponse:
    person.require(Ability.REMEDY)
    form = ClearForm(_typed(request))

    def act(step: models.Step) -> None:
        step_clear_remaining(person, step.run_id, step.key, form.cleaned_data["note"])

    return _confirm(request, person, form, "Clear", act, "Cleared {}.", stays=_run_goes_on)


def _run_goes_on(step: models.Step) -> bool:
    return step.run.ended_at is None


def _typed(request: HttpRequest) -> Any:
    """The list posts only a selection. The form that follows posts its fields as well."""
    typed = typed_into(request)
    return typed if typed and "confirmed" in typed else None


def _confirm(
    request: HttpRequest,
    person: Actor,
    form: AssignForm | ClearForm,
    verb: str,
    act: Callable[[models.Step], object],
    said: str,
    stays: Callable[[models.Step], bool] = lambda step: False,
) -> HttpResponse:
    back, steps = way_back(request, reverse("work")), _selected(request, person)
    if steps and request.method == "POST" and form.is_valid():
        _for_each(request, steps, act, said)
    elif steps:
        context = {
            "form": form,
            "verb": verb,
            "steps": [step for step in steps if not stays(step)],
            "staying": [step for step in steps if stays(step)],
            "back": back,
        }
        return render(request, "work/bulk.html", context, status=422 if form.errors else 200)
    return redirect(back)


def _selected(request: HttpRequest, person: Actor) -> list[models.Step]:
    ids = parse_ids(request.POST.getlist("items"))
    found = steps_by_id(person, ids)
    if not found:
        messages.error(request, "Select one or more items first.")
    return [found[one] for one in ids if one in found]


def _for_each(
    request: HttpRequest, steps: list[models.Step], act: Callable[[models.Step], object], said: str
) -> None:
    done = 0
    for step in steps:
        try:
            act(step)
            done += 1
        except Refusal as refusal:
            messages.error(request, f"“{step.title}” was left out. {refusal.message}")
    if done:
        messages.success(request, said.format(counted(done, "item")))


def _offers(step: ShownStep) -> list[Offer]:
    """What is wrong with a failed undo is put right on the undo."""
    offers = dict(step.offers)
    if step.undo and "retry" in step.undo.offers:
        offers.pop("undo", None)
        offers = {"retry": replace(step.undo.offers["retry"], label="Retry the undo"), **offers}
    return list(offers.values())


def _cells(steps: list[models.Step]) -> list[Cells]:
    return [
        {**cells, "owner": step.owner.username if step.owner else ""}
        for cells, step in zip(step_cells(steps), steps, strict=True)
    ]
