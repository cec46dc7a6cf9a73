"""allauth's pages for second factors, behind a recent sign-in and on the record."""

from typing import Any

from allauth.mfa.recovery_codes import views as codes
from allauth.mfa.totp import views as totp
from allauth.mfa.webauthn import views as webauthn
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from approvals.saga.errors import Refusal
from approvals.selectors.access.people import must_enrol
from approvals.services.access.sign_ins import factor_changes_recorded
from approvals.views.access.recent_sign_in import after_recent_sign_in, user_of
from approvals.views.frame.errors import refused
from approvals.views.frame.pages import View

# allauth's views take PUT as POST, and DELETE past the form.
only_forms = require_http_methods(["GET", "HEAD", "POST"])


def _guarded(view: View) -> View:
    """Not a `page`: these stay open to someone who has yet to enrol."""

    @never_cache
    @after_recent_sign_in
    @only_forms
    def factor_view(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        user = user_of(request)
        epoch = user.session_epoch
        try:
            with factor_changes_recorded(user):
                response = view(request, **parts)
        except Refusal as refusal:
            return refused(request, refusal)
        if user.session_epoch != epoch:
            update_session_auth_hash(request, user)  # This session goes on.
        return response

    return factor_view


@_guarded
def enrol(request: HttpRequest) -> HttpResponse:
    if not must_enrol(user_of(request)):
        return redirect("account")
    return render(request, "access/enrol.html")


add_app = _guarded(totp.activate_totp)
remove_app = _guarded(totp.deactivate_totp)
add_passkey = _guarded(webauthn.add_webauthn)
remove_passkey = _guarded(webauthn.remove_webauthn)
show_codes = _guarded(codes.view_recovery_codes)
replace_codes = _guarded(codes.generate_recovery_codes)
