"""Signing in with a password or a passkey, and signing out."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.mfa.base.views import authenticate
from allauth.mfa.signals import authentication_failed
from allauth.mfa.webauthn.views import LoginWebAuthnView
from django.conf import settings
from django.contrib.auth.views import LogoutView
from django.core.exceptions import ValidationError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from approvals import models
from approvals.forms.account import SignInForm
from approvals.saga.errors import Forbidden, Refusal
from approvals.selectors.access.people import passwords_are_on, uses_password
from approvals.views.access.adapters import note_if_locked
from approvals.views.access.asking import posted
from approvals.views.access.entering import enter, next_page, start_afresh
from approvals.views.frame.errors import refused
from approvals.views.frame.sessions import DRAFT

USE_SSO = Forbidden("Use single sign-on to sign in here.")


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    """Also for someone who is signed in, since some things demand a fresh sign-in."""
    form = SignInForm(posted(request), initial={"username": request.user.get_username()})
    if form.is_bound and not passwords_are_on():
        return refused(request, USE_SSO)
    if form.is_valid():
        try:
            if user := get_adapter(request).authenticate(request, **form.cleaned_data):
                return enter(request, user, next_page(request), method="password")
            form.add_error(None, "That name and password do not match.")
        except ValidationError as throttled:
            form.add_error(None, throttled)
    user = request.user
    context = {
        "form": form,
        "next": next_page(request),
        "interrupted": DRAFT in request.session,
        "sso_name": settings.SSO.name if settings.SSO else "",
        "passwords": uses_password(user) if isinstance(user, models.User) else passwords_are_on(),
    }
    return render(request, "sign_in.html", context)


def second_factor(request: HttpRequest) -> HttpResponse:
    try:
        response: HttpResponse = authenticate(request)
    except Refusal as refusal:
        return refused(request, refusal)
    return response


@receiver(authentication_failed)
def _note_wrong_code(request: HttpRequest, user: models.User, **_: Any) -> None:
    note_if_locked(request, f"mfa-auth-user-{user.pk}", user, "second factor")


class PasskeySignIn(LoginWebAuthnView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        user = form.cleaned_data["credential"].user
        if not uses_password(user):
            return refused(self.request, USE_SSO)
        start_afresh(self.request, user)
        return super().form_valid(form)

    def form_invalid(self, form: Any) -> HttpResponse:
        super().form_invalid(form)
        then = next_page(self.request)
        return redirect(reverse("sign-in", query={"next": then}))


passkey = PasskeySignIn.as_view()
sign_out = LogoutView.as_view(next_page="sign-in")
