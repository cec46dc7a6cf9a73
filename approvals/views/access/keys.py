"""Revoking a key. It asks for no recent sign-in, since it may be urgent and opens nothing."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from approvals import models
from approvals.saga.actors import Actor
from approvals.selectors.access.people import key_with_id
from approvals.services.access.accounts import key_revoke
from approvals.services.forms import subjects
from approvals.views.access.asking import ask
from approvals.views.access.recent_sign_in import admin_page


@admin_page
def revoke(request: HttpRequest, person: Actor, key_id: int) -> HttpResponse:
    key = key_with_id(key_id)
    owner = ("admin-agent", key.agent_id) if key.agent_id else ("admin-person", key.user_id)
    return ask_to_revoke(request, person, key, reverse(owner[0], args=[owner[1]]))


def ask_to_revoke(
    request: HttpRequest, person: Actor, key: models.ApiKey, back: str
) -> HttpResponse:
    return ask(
        request,
        f"Revoke {key}",
        f"From now on, calls that {key.agent or key.user} makes with it are refused. "
        "This cannot be undone.",
        subject=subjects.of_key(key),
        act=lambda: key_revoke(person, key),
        button="Revoke",
        danger=True,
        said=f"Revoked {key}",
        back=back,
    )
