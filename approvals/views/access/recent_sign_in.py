"""Changing who can get in takes a recent sign-in, which a stolen cookie cannot renew."""

from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase

from approvals import models
from approvals.saga.actors import Ability, Actor
from approvals.views.frame.pages import View, page
from approvals.views.frame.sessions import began_within, keep_draft

RECENT = timedelta(minutes=30)


def user_of(request: HttpRequest) -> models.User:
    assert isinstance(request.user, models.User)
    return request.user


def after_recent_sign_in(view: View) -> View:
    @wraps(view)
    def recent_view(request: HttpRequest, *args: Any, **parts: Any) -> HttpResponseBase:
        if request.user.is_authenticated and began_within(request, RECENT):
            return view(request, *args, **parts)
        if request.method == "POST":
            keep_draft(request)
            messages.error(request, "Nothing was changed, because you had to sign in again.")
        return redirect_to_login(request.get_full_path())

    return recent_view


def guarded_page(view: View) -> View:
    return page(after_recent_sign_in(view))


def admin_page(view: View) -> View:
    @wraps(view)
    def admin_view(request: HttpRequest, person: Actor, **parts: Any) -> HttpResponseBase:
        person.require(Ability.ADMINISTER)
        return view(request, person, **parts)

    return page(admin_view)


def admin_action(view: View) -> View:
    return admin_page(after_recent_sign_in(view))
