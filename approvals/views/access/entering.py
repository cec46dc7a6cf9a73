"""What every way of signing in has in common."""

from typing import Any

from allauth.account.utils import perform_login
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse

from approvals import models
from approvals.views.frame.pages import way_back
from approvals.views.frame.sessions import DRAFT


def next_page(request: HttpRequest) -> str:
    return way_back(request, "/", "next")


def enter(request: HttpRequest, user: models.User, then: str, **how: Any) -> HttpResponse:
    """After the first proof. allauth asks for the second, if the person has one."""
    start_afresh(request, user)
    response: HttpResponse = perform_login(request, user, redirect_url=then, signal_kwargs=how)
    return response


def start_afresh(request: HttpRequest, user: models.User) -> None:
    """Signing in again takes every proof again. Only what the person typed carries over."""
    is_theirs = not request.user.is_authenticated or request.user == user
    draft = request.session.get(DRAFT)
    logout(request)
    if draft and is_theirs:
        request.session[DRAFT] = draft
