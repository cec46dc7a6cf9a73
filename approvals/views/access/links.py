"""Accepting an invitation, and getting back in without a password."""

from allauth.core import ratelimit
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from approvals.forms.account import ForgottenForm, NewPasswordForm
from approvals.saga.errors import NotFound, Refusal
from approvals.selectors.access.people import passwords_are_on, uses_password, valid_link
from approvals.services.access.links import link_redeem, reset_request
from approvals.views.access.asking import posted
from approvals.views.access.entering import enter


@never_cache
def forgotten(request: HttpRequest) -> HttpResponse:
    can_mail = bool(settings.MAIL_SERVER) and passwords_are_on()
    form, asked = ForgottenForm(posted(request)), False
    if can_mail and form.is_valid():
        who = form.cleaned_data["who"]
        if asked := ratelimit.consume(request, action="reset_password", key=who.upper()):
            reset_request(who)
        else:
            form.add_error(None, "That was asked too often. Look in your mail, or try in an hour.")
    context = {"form": form, "can_mail": can_mail, "asked": asked}
    return render(request, "access/forgotten.html", context)


@never_cache
def link(request: HttpRequest) -> HttpResponse:
    """Opening it uses nothing up, since mail scanners open links too."""
    token = request.GET.get("token", "")
    try:
        invited = valid_link(token).user
    except NotFound as refusal:
        return render(request, "access/not_signed_in.html", {"why": refusal.message}, status=404)
    form = NewPasswordForm(posted(request))
    if form.is_valid():
        try:
            user = link_redeem(token, form.cleaned_data["password"])
            return enter(request, user, "/", method="link")
        except Refusal as refusal:
            form.refuse(refusal)
    context = {
        "form": form,
        "invited": invited,
        "token": token,
        "passwords": uses_password(invited),
        "sso_name": settings.SSO.name if settings.SSO else "",
    }
    return render(request, "access/link.html", context, status=422 if form.is_bound else 200)
