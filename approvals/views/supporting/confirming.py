"""A remedy is a page that says what will happen, and a form that makes it happen."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from approvals.forms.base import Form
from approvals.saga.errors import Conflict, Refusal
from approvals.views.frame.errors import status_of
from approvals.views.frame.pages import way_back
from approvals.views.frame.sessions import take_draft
from approvals.views.presenting.runs import ShownRun


def typed_into(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else take_draft(request, request.path)


def confirm(
    request: HttpRequest,
    name: str,
    run: ShownRun,
    form: Form,
    *,
    offered: bool,
    act: Callable[[], object],
    said: str,
    context: Callable[[], dict[str, Any]] = dict,
) -> HttpResponse:
    """Renders remedies/NAME.html. A post goes to the service even when the remedy is no longer
    on offer, since the service knows best why not, and takes a second click calmly.
    """
    status, came_from = 200, way_back(request, "", "return_to")
    if request.method == "POST":
        status = 422
        try:
            if form.is_valid():
                act()
                messages.success(request, said)
                return redirect(came_from or run.url)
        except Refusal as refusal:
            if not offered:
                raise
            form.refuse(refusal)
            status = status_of(refusal)
    if not offered:
        raise Conflict("The run has moved on, so this can no longer be done.")
    shown = {"run": run, "form": form, "way_back": came_from, **context()}
    return render(request, f"remedies/{name}.html", shown, status=status)
