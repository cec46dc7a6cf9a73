"""Where django-allauth is told how Oversight does things."""

import base64
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.authentication import get_authentication_records
from allauth.core import ratelimit
from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import Fernet, InvalidToken
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from approvals import models
from approvals.saga.errors import Conflict, Forbidden
from approvals.saga.values import digest
from approvals.selectors.access.people import person_named
from approvals.services.access.sign_ins import lock_record, sign_in_record
from approvals.views.frame.errors import refused
from approvals.views.frame.sessions import SIGNED_IN_AT

LOCK_SECONDS = 300
TOO_MANY = "Too many failed attempts. Try again in five minutes."


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "too_many_login_attempts": TOO_MANY,
        "rate_limited": TOO_MANY,
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def get_login_stages(self) -> list[str]:
        return ["allauth.mfa.stages.AuthenticateStage"]

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's own key includes the Host header, which would give each spelling five tries.
        # The tries were at one password, so a new password starts afresh.
        user = person_named(credentials["username"])
        return f"password:{credentials['username'].upper()}:{digest(user and user.password)}"

    def authentication_failed(self, request: HttpRequest, **credentials: str) -> None:
        key = self._get_login_attempts_cache_key(request, **credentials)
        note_if_locked(request, key, person_named(credentials["username"]), "password")

    def respond_user_inactive(self, request: HttpRequest, user: models.User) -> HttpResponse:
        return refused(request, Forbidden("This account is deactivated. Ask an administrator."))

    def post_login(self, request: HttpRequest, user: models.User, **details: Any) -> Any:
        given = details["signal_kwargs"] or {}
        if SIGNED_IN_AT in given:
            request.session[SIGNED_IN_AT] = given[SIGNED_IN_AT]
        factors = [proof["type"] for proof in get_authentication_records(request, user)]
        method, address = given.get("method", "passkey"), self.get_client_ip(request)
        sign_in_record(user, method, factors[-1] if factors else "", address)
        return super().post_login(request, user, **details)

    def add_message(self, request: HttpRequest, level: int, *args: Any, **options: Any) -> None:
        if args[:1] != ("account/messages/logged_in.txt",):
            super().add_message(request, level, *args, **options)


class FactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultMFAAdapter.error_messages,
        "incorrect_code": "That was not accepted. Try again.",
    }

    def encrypt(self, text: str) -> str:
        return _cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return _cipher().decrypt(encrypted_text).decode()
        except InvalidToken:
            raise Conflict(
                "Your codes cannot be checked, because this installation's secret key has "
                "changed. Ask an administrator to reset your second factors."
            ) from None

    def generate_authenticator_name(self, user: models.User, type: str) -> str:
        return "Passkey"


def note_if_locked(request: HttpRequest, key: str, user: models.User | None, what: str) -> None:
    """After a failure. Someone who keeps trying adds one line to the record in five minutes."""
    if ratelimit.consume(request, action="login_failed", key=key, dry_run=True):
        return
    address = AccountAdapter(request).get_client_ip(request)
    if cache.add(f"locked:{user.pk if user else address}", True, LOCK_SECONDS):
        lock_record(user, what, address)


def _cipher() -> Fernet:
    key = salted_hmac("oversight.second-factors", "", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
