from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from approvals.forms.pauses import PauseForm
from approvals.saga.actors import Ability, Actor
from approvals.selectors.pauses import lately_lifted_pauses, pauses_with_steps_held
from approvals.services.pauses import pause_lift, pause_set
from approvals.views.frame.pages import page
from approvals.views.frame.sessions import take_draft


@page
def pauses(request: HttpRequest, person: Actor) -> HttpResponse:
    posted = request.method == "POST"
    if posted:
        person.require(Ability.REMEDY)
    form = PauseForm(request.POST if posted else take_draft(request, request.path))
    if posted and form.is_valid():
        pause, is_new = pause_set(person, note=form.cleaned_data["note"], **form.scope)
        said = f"Paused {pause.subject}." if is_new else f"Already paused: {pause.subject}."
        messages.success(request, said)
        return redirect("pauses")
    context = {
        "form": form,
        "active": pauses_with_steps_held(person),
        "lifted": lately_lifted_pauses(),
    }
    return render(request, "pauses/list.html", context, status=422 if posted else 200)


@page
def lift(request: HttpRequest, person: Actor, pause_id: int) -> HttpResponse:
    if request.method == "POST":
        messages.success(request, f"Lifted the pause on {pause_lift(person, pause_id).subject}.")
    return redirect("pauses")
