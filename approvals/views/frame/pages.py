"""What every signed-in page shares."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, resolve_url
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.views.decorators.cache import never_cache

from approvals import models
from approvals.saga.actors import Ability
from approvals.saga.errors import Refusal
from approvals.selectors.access.people import must_enrol
from approvals.views.frame.errors import refused
from approvals.views.frame.paging import PageEmptiedError
from approvals.views.frame.sessions import actor_of, keep_draft

View = Callable[..., HttpResponseBase]


def page(view: View) -> View:
    """Calls `view(request, person, ...)` in the person's time zone. A `Refusal` becomes a page."""

    @wraps(view)
    @never_cache
    def signed_in_view(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        person = actor_of(request)
        # A redirect would swap the sign-in page into whatever the person is typing in.
        by_script = "HX-Request" in request.headers
        if person is None:
            return _say_signed_out(request) if by_script else ask_to_sign_in(request)
        if isinstance(request.user, models.User) and must_enrol(request.user):
            return HttpResponse(status=401) if by_script else redirect("enrol")
        with timezone.override(person.zone):
            try:
                person.require(Ability.READ)
                return view(request, person, **parts)
            except Refusal as refusal:
                return refused(request, refusal)
            except PageEmptiedError as emptied:
                return redirect(emptied.first_page)

    return signed_in_view


def _say_signed_out(request: HttpRequest) -> HttpResponse:
    # Or Django would delete the cookie, which may be a newer session's by the time this arrives.
    request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
    return HttpResponse(status=401)


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    """Afterwards the person is back where they were, with what they had typed."""
    back = request.get_full_path()
    if request.method == "POST":
        keep_draft(request)
        back = way_back(request, back) if "back" in request.POST else back
    return redirect(f"{resolve_url(settings.LOGIN_URL)}?{urlencode({'next': back})}")


def way_back(request: HttpRequest, otherwise: str, name: str = "back") -> str:
    """The page that a form or a link names as `back`, if it is one of ours."""
    back = request.POST.get(name) or request.GET.get(name, "")
    ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return back if ours and back.isprintable() else otherwise
