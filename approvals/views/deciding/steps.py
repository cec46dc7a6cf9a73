"""A step's own page, and deciding or editing it there."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from approvals.forms.arguments import EditForm
from approvals.forms.decisions import REJECTION_REASONS, DecisionForm
from approvals.saga.actors import Ability, Actor
from approvals.saga.errors import Conflict, Forbidden, Refusal
from approvals.saga.steps import step_id
from approvals.saga.values import digest
from approvals.saga.vocabulary import APPROVE, StepStatus
from approvals.selectors.catalogs import pinned_action
from approvals.selectors.runs.states import read_run
from approvals.services.runs.presence import presence_exchange
from approvals.services.runs.steps import step_decide, step_edit, step_request_preview
from approvals.views.frame.pages import ask_to_sign_in, page, way_back
from approvals.views.frame.sessions import keep_draft, take_draft
from approvals.views.presenting.arguments import changes_between
from approvals.views.presenting.reviews import Review
from approvals.views.presenting.runs import ShownRun
from approvals.views.presenting.steps import ShownStep


def shown_step(person: Actor, run_id: Any, key: str) -> tuple[ShownRun, ShownStep]:
    run = ShownRun(read_run(run_id, person)[0], person)
    return run, run.step(key)


def step_context(request: HttpRequest, run: ShownRun, step: ShownStep) -> dict[str, Any]:
    """For steps/content.html."""
    waiting = step.state.status == StepStatus.NEEDS_APPROVAL
    return {
        "step": step,
        "review": Review(run, step) if waiting else None,
        "seen_revision": step.state.revision,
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
        run, step = step_decide(person, run_id, key, decision, revision, note)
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
    if request.method == "POST":
        step_request_preview(person, run_id, key)
    return redirect(way_back(request, reverse("step", args=[run_id, key])))


@page
def edit(request: HttpRequest, person: Actor, run_id: str, key: str) -> HttpResponse:
    """The first post shows the changes. The second names their digest, and saves them."""
    person.require(Ability.DECIDE)
    run, step = shown_step(person, run_id, key)
    state, posted = step.state, request.method == "POST"
    if state.status != StepStatus.NEEDS_APPROVAL:
        by = step.rejecter or " and ".join(step.approvers)
        why = f"{by} decided this first" if by else "This step does not wait for approval"
        raise Conflict(f"{why}, so it cannot be edited.")
    if not Review(run, step).rights.edit:
        raise Forbidden("Only its approvers can edit a step, and only before it was ever sent.")
    action, back = pinned_action(state), way_back(request, step.url)
    typed = request.POST if posted else take_draft(request, request.path)
    form = EditForm(typed, state, action)
    fixed = {name: value for name, value in step.arguments.items() if name in action.terms.identity}
    context: dict[str, Any] = {"step": step, "form": form, "fixed": fixed, "back": back}

    if form.is_valid():
        args, note = form.cleaned_data["args"], form.cleaned_data["note"]
        context["changes"] = changes_between(action, state.args, args)
        context["confirmation"] = digest([state.revision, args])
        if form.cleaned_data["revision"] != state.revision:
            form.add_error(None, "This request changed meanwhile. Check the differences again.")
        elif not context["changes"]:
            form.add_error(None, "Nothing was changed.")
        elif request.POST.get("confirmed") == context["confirmation"]:
            try:
                step_edit(person, run_id, key, args, state.revision, note, refuse_if_denied=True)
            except Refusal as refusal:
                form.refuse(refusal)
            else:
                messages.success(
                    request, "Your edit is saved. Nothing is sent until it is approved."
                )
                return redirect(back)
    return render(request, "steps/edit.html", context, status=422 if form.errors else 200)
