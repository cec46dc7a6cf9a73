"""allauth's names for its counters, and its record of used recovery codes."""

import importlib

import pytest
from allauth.core import context
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from django.core.exceptions import ValidationError

from approvals import models
from approvals.forms.passkeys import SignInForm
from approvals.views.access.adapters import AccountAdapter


@pytest.fixture
def user(db):
    return models.User.objects.create(username="olga")


@pytest.fixture
def from_host(rf):
    def request(host):
        made = rf.post("/", HTTP_HOST=host)
        made.session = {}
        return made

    return request


def test_wrong_passwords_are_counted_under_our_key_whatever_the_host(user, from_host):
    def guess(port):
        with context.request_context(request := from_host(f"localhost:{port}")):
            return AccountAdapter(request).authenticate(request, username="olga", password="no")

    assert [guess(port) for port in range(1, 6)] == [None] * 5
    with pytest.raises(ValidationError, match="Too many"):
        guess(6)


def test_wrong_codes_are_counted_under_the_key_that_we_read(user, from_host, monkeypatch):
    locks = []
    monkeypatch.setattr(
        "approvals.views.access.adapters.lock_record", lambda *lock: locks.append(lock[:2])
    )
    importlib.import_module("approvals.views.access.sign_in")  # It listens for wrong codes.
    RecoveryCodes.activate(user)
    with context.request_context(from_host("localhost")):
        for _ in range(5):
            assert not locks
            assert not AuthenticateForm({"code": "1"}, user=user).is_valid()
    assert locks == [(user, "second factor")]


def test_each_used_recovery_code_is_one_bit(user):
    codes = RecoveryCodes.activate(user)
    assert all(map(codes.validate_code, codes.get_unused_codes()[3:5]))
    assert codes.instance.data["used_mask"].bit_count() == 2


@pytest.mark.parametrize("credential", ["{}", "[1]", '{"response": 1}'])
def test_a_malformed_passkey_is_an_error_of_the_form(db, from_host, credential):
    with context.request_context(from_host("localhost")):
        assert "credential" in SignInForm({"credential": credential}).errors
