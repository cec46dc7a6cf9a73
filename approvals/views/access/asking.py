"""The two pages that every change of access is made of: a question, and a secret shown once."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from approvals.forms.base import Form
from approvals.saga.errors import Refusal
from approvals.views.frame.errors import status_of


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def ask(
    request: HttpRequest,
    heading: str,
    lead: str,
    *,
    act: Callable[[], HttpResponse | None],
    button: str,
    back: str,
    form: Form | None = None,
    said: str = "",
    danger: bool = False,
) -> HttpResponse:
    """Unless `act` has a page of its own to show, it leads `back`, where `said` is flashed."""
    form = Form(posted(request)) if form is None else form
    status = 422 if form.is_bound else 200
    try:
        if form.is_valid():
            if response := act():
                return response
            messages.success(request, said)
            return redirect(back)
    except Refusal as refusal:
        form.refuse(refusal)
        status = status_of(refusal)
    words = {"heading": heading, "lead": lead, "button": button, "danger": danger}
    return render(request, "access/ask.html", {**words, "form": form, "back": back}, status=status)


def show_once(
    request: HttpRequest, heading: str, lead: str, secret: str, back: str
) -> HttpResponse:
    """In the reply itself: a redirect would have to park the secret in the session."""
    context = {"heading": heading, "lead": lead, "secret": secret, "back": back}
    return render(request, "access/secret.html", context)
