"""What a session remembers: when its person signed in, and what they typed before it lapsed."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest, QueryDict
from django.utils import timezone

from approvals import models
from approvals.saga.actors import Actor

SIGNED_IN_AT, DRAFT = "signed_in_at", "draft"
LONGEST_DRAFT = 200_000


def note_sign_in(request: HttpRequest, **_: Any) -> None:
    request.session[SIGNED_IN_AT] = timezone.now().isoformat()


def actor_of(request: HttpRequest) -> Actor | None:
    user = getattr(request, "user", None)
    if not isinstance(user, models.User):
        return None
    signed_in_at = request.session.get(SIGNED_IN_AT)
    return user.as_actor(datetime.fromisoformat(signed_in_at) if signed_in_at else None)


def keep_draft(request: HttpRequest, problem: str = "") -> None:
    """Hold on to a form that could not be accepted, across a redirect or a sign-in."""
    typed = request.POST.copy()
    typed.pop("csrfmiddlewaretoken", None)
    typed["problem"] = problem
    encoded = typed.urlencode()
    request.session[DRAFT] = [request.path, encoded if len(encoded) <= LONGEST_DRAFT else ""]


def take_draft(request: HttpRequest, path: str) -> QueryDict | None:
    """What was last posted to `path` in vain. It is only ever shown, never acted on."""
    if is_poll(request) or request.session.get(DRAFT, [""])[0] != path:
        return None
    return QueryDict(request.session.pop(DRAFT)[1])


def is_poll(request: HttpRequest) -> bool:
    return request.headers.get("HX-Trigger") == "poller"
