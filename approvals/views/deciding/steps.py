"""A step's own page, and the forms that act on a request that waits."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from approvals.forms.decisions import REJECTION_REASONS, DecisionForm, revision_in
from approvals.saga.actors import Ability, Actor
from approvals.saga.errors import Conflict, Forbidden, TooMany
from approvals.saga.steps import step_id
from approvals.saga.vocabulary import APPROVE, StepStatus
from approvals.services.forms.subjects import NOTHING
from approvals.services.notifying.reminders import step_nudge
from approvals.services.runs.presence import presence_exchange
from approvals.services.runs.steps import step_request_preview
from approvals.views.deciding.outcomes import decide_as_shown, shown_step, what_happened
from approvals.views.frame.pages import ask_to_sign_in, page, way_back
from approvals.views.frame.sessions import keep_draft, take_draft
from approvals.views.frame.submitting import press
from approvals.views.presenting.reviews import Review
from approvals.views.presenting.runs import ShownRun
from approvals.views.presenting.steps import ShownStep


def step_context(request: HttpRequest, run: ShownRun, step: ShownStep) -> dict[str, Any]:
    """For steps/content.html."""
    waiting = step.state.status == StepStatus.NEEDS_APPROVAL
    return {
        "step": step,
        "review": Review(run, step) if waiting else None,
        "draft": take_draft(request, f"{step.url}/decide"),
        "rejection_reasons": REJECTION_REASONS,
    }


@page
def step_page(request: HttpRequest, person: Actor, run_id: str, key: str) -> HttpResponse:
    run, step = shown_step(person, run_id, key)
    context = step_context(request, run, step)
    if context["review"]:
        context["onlookers"] = presence_exchange(person, step.id).get(step.id)
    return render(request, "steps/page.html", {**context, "back": step.url})


@page
def decide(request: HttpRequest, person: Actor, run_id: str, key: str) -> HttpResponse:
    back = way_back(request, reverse("step", args=[run_id, key]))
    if request.method != "POST":
        return redirect(back)
    person.require(Ability.DECIDE)
    form = DecisionForm(request.POST)
    if not form.is_valid():
        keep_draft(request, problem=str(next(iter(form.errors.values()))[0]))
        return redirect(back)
    decision, revision, note = (
        form.cleaned_data[name] for name in ("decision", "revision", "note")
    )
    try:
        run, step = decide_as_shown(person, run_id, key, decision, revision, note)
    except (Conflict, Forbidden) as refusal:
        if refusal.code == "fresh_sign_in_required":
            return ask_to_sign_in(request)
        keep_draft(request, problem=refusal.message)
        return redirect(back)
    path, _, query = back.partition("?")
    if path == reverse("approvals"):
        onwards = QueryDict(query, mutable=True)
        onwards.pop("item", None)
        onwards["decided"] = str(step_id(run.id, step.key))
        return redirect(f"{path}?{onwards.urlencode()}")
    verb = "approved" if decision == APPROVE else "rejected"
    messages.success(request, f"You {verb} “{step.title}”.")
    return redirect(back)


@page
def preview(request: HttpRequest, person: Actor, run_id: str, key: str) -> HttpResponse:
    def ask() -> str:
        step_request_preview(person, run_id, key)
        return ""

    return _if_as_shown(request, person, run_id, key, Ability.DECIDE, ask)


@page
def nudge(request: HttpRequest, person: Actor, run_id: str, key: str) -> HttpResponse:
    def send() -> str:
        told = step_nudge(person, run_id, key, request.POST.get("note", ""))
        return f"A nudge is on its way to {', '.join(told)}."

    return _if_as_shown(request, person, run_id, key, Ability.REMEDY, send)


def _if_as_shown(
    request: HttpRequest,
    person: Actor,
    run_id: str,
    key: str,
    needs: Ability,
    act: Callable[[], str],
) -> HttpResponse:
    """For a button that changes nothing in the request, so a change just after the look is safe."""
    _, step = shown_step(person, run_id, key)

    def act_if_as_shown() -> str:
        person.require(needs)
        try:
            if meanwhile := what_happened(step, revision_in(request.POST, step.state.revision)):
                raise Conflict(meanwhile)
            return act()
        except (Conflict, TooMany) as refusal:
            raise Conflict(f"Nothing was done. {refusal.message}") from None

    return press(request, person, NOTHING, act_if_as_shown, way_back(request, step.url))
