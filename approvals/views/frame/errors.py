"""Error pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from approvals.saga.errors import Conflict, Forbidden, NotFound, Refusal

STATUSES = {Forbidden: 403, NotFound: 404, Conflict: 409}
HEADINGS = {403: "You do not have access to this", 404: "There is nothing here"}
TYPED_FIELDS = ("note", "answer")


def status_of(refusal: Refusal) -> int:
    return STATUSES.get(type(refusal), 422)


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = status_of(refusal)
    return _error(request, status, HEADINGS.get(status, "That did not work"), refusal.message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, 403, HEADINGS[403], "Ask an administrator for the role that it needs.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, 404, HEADINGS[404], "Check that the whole address was copied.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    why = "Nothing was saved. Go back, reload the page and try again. Cookies must be allowed."
    return _error(request, 403, "This form is out of date", why)


def _error(request: HttpRequest, status: int, heading: str, message: str) -> HttpResponse:
    typed = [text for name in TYPED_FIELDS if (text := request.POST.get(name))]
    context = {"status": status, "heading": heading, "message": message, "typed": typed}
    return render(request, "errors/error.html", context, status=status)
