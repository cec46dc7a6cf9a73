"""The two pages that every change of access is made of: a question, and a secret shown once."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from approvals.forms.base import Form
from approvals.saga.values import Json
from approvals.services.forms.subjects import NOTHING, Subject
from approvals.views.access.recent_sign_in import user_of
from approvals.views.frame.sessions import typed_into
from approvals.views.frame.submitting import say, submit_form


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def ask(
    request: HttpRequest,
    heading: str,
    lead: str,
    *,
    act: Callable[[], Json],
    button: str,
    back: str,
    form: Form | None = None,
    subject: Subject = NOTHING,
    then: Callable[[Json], HttpResponse | None] = lambda result: None,
    said: str = "",
    danger: bool = False,
) -> HttpResponse:
    """Unless `then` makes a page of what `act` returns, it leads `back`, where `said` is shown."""
    form = Form(typed_into(request)) if form is None else form
    sent = submit_form(request, user_of(request).as_actor(), form, subject, act)
    if sent.accepted:
        if response := then(sent.result):
            return response
        say(request, said)
        return redirect(back)
    context = {"heading": heading, "lead": lead, "button": button, "danger": danger}
    parts = {"form": form, "subject": subject, "back": back}
    return render(request, "access/ask.html", {**context, **parts}, status=sent.status)


def show_once(
    request: HttpRequest, heading: str, lead: str, secret: str, back: str
) -> HttpResponse:
    """In the reply itself: a redirect would have to park the secret in the session."""
    context = {"heading": heading, "lead": lead, "secret": secret, "back": back}
    return render(request, "access/secret.html", context)
