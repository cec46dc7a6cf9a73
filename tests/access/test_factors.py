import pytest
from allauth.mfa.models import Authenticator
from django.contrib.sessions.models import Session

from tests.access.helpers import Stranger, add_app, code_for, events, page_of, who, whole_record
from tests.pages.visitors import Visitor
from tests.support.catalogs import charge

ASKED = "/sign-in/second-factor"


def with_code(code):
    browser = Stranger()
    assert browser.sign_in("olga").path == ASKED
    assert who(browser) is None
    browser.seen = browser.post(ASKED, code=code)
    return browser


def test_an_app_is_asked_for_after_the_password_and_each_code_works_once(site):
    secret, _ = add_app(Visitor("olga"))
    code = code_for(secret)
    assert [who(with_code(it)) for it in ("12345", code, code)] == [None, "olga", None]
    assert events("sign_in.succeeded")[0].payload["second_factor"] == "authenticator app"


def test_secrets_are_stored_encrypted_and_stay_off_the_record(site):
    secret, codes = add_app(Visitor("olga"))
    sessions = [session.get_decoded() for session in Session.objects.all()]
    stored = f"{list(Authenticator.objects.values())} {whole_record()} {sessions}"
    assert not [it for it in (secret, *codes) if it in stored]
    added = [event.payload["factor"] for event in events("factor.added")]
    assert added == ["authenticator app", "recovery codes"]


def test_recovery_codes_are_shown_once_work_once_and_can_be_replaced(site):
    olga = Visitor("olga")
    _, codes = add_app(olga)
    assert codes[0] not in olga.get("/account/codes")
    assert [who(with_code(codes[0])) for _ in range(2)] == ["olga", None]
    assert "9 left" in olga.get("/account")
    assert "Save them now" in olga.post("/account/codes/replace")
    assert who(with_code(codes[1])) is None


def test_wrong_codes_lock_even_when_the_password_is_given_again(site):
    secret, _ = add_app(Visitor("olga"))
    for _ in range(5):
        with_code("0")
    assert "Too many" in with_code(code_for(secret)).seen
    assert [event.payload["failed"] for event in events("sign_in.locked")] == ["second factor"]


def test_a_changed_secret_key_is_named_as_the_cause(site, settings):
    secret, _ = add_app(Visitor("olga"))
    settings.SECRET_KEY = "another key"
    browser = Stranger()
    browser.sign_in("olga")
    assert "secret key has changed" in browser.post(ASKED, code=code_for(secret), expect=409)


@pytest.mark.parametrize("junk", ["", "{}", "[]", "7", '"x"', '{"id": 1, "response": 2}', "{"])
def test_something_that_is_no_passkey_is_refused(site, junk):
    olga, browser = Visitor("olga"), Stranger()
    olga.post("/account/passkeys", credential=junk)
    assert not Authenticator.objects.exists()
    add_app(olga)
    browser.post("/sign-in/passkey", credential=junk)
    browser.sign_in("olga")
    browser.post(ASKED, credential=junk)
    assert who(browser) is None


def test_a_mandatory_factor_closes_the_console_until_there_is_one(site, settings):
    settings.SECOND_FACTOR = "required"
    olga = Stranger()
    assert olga.sign_in("olga").path == "/account/enrol"
    add_app(olga)
    assert olga.get("/runs").path == "/runs"
    assert olga.post("/account/app/remove").path == "/account/enrol"
    assert len(events("factor.removed")) == 2


def test_a_fresh_sign_in_takes_both_factors_and_keeps_the_note(site):
    site.apply(rules=[{"name": "careful", "then": "ask", "fresh_sign_in": "5m"}])
    run, olga = site.agent.start(charge()), Stranger()
    path = f"{run.path}/steps/charge"
    vote = {"decision": "approve", "revision": 1, "note": "Looks right", "back": path}
    olga.sign_in("olga")
    secret, _ = add_app(olga)
    site.skip("6m")
    assert olga.post(f"{path}/decide", **vote).path == "/sign-in"
    assert olga.sign_in("olga", next=path).path == ASKED
    assert who(olga) is None
    assert ">Looks right</textarea>" in olga.post(ASKED, code=code_for(secret)).html
    olga.post(f"{path}/decide", **vote)
    assert run.steps["charge"] == "ready"


def test_an_old_session_cannot_change_factors_make_tokens_or_administer(site, admin):
    add_app(admin)
    site.skip("31m")
    for path in ("/account/app/remove", "/account/tokens", f"{page_of('olga')}/deactivate"):
        asked = admin.post(path, label="Script", days=1)
        assert (asked.path, asked.value("next")) == ("/sign-in", path)
        assert "Nothing was changed" in asked
    assert Authenticator.objects.count() == 2


def test_an_admin_resets_lost_factors_which_ends_the_sessions(admin):
    lost_phone, olga = Visitor("olga"), Stranger()
    add_app(lost_phone)
    admin.post(f"{page_of('olga')}/reset-factors")
    olga.sign_in("olga")
    assert (who(lost_phone), who(olga)) == (None, "olga")
    assert events("user.factors_reset")[0].actor == "ada"


def test_a_new_authenticator_ends_the_other_sessions(site):
    here, elsewhere = Visitor("olga"), Visitor("olga")
    _, codes = add_app(here)
    assert (who(here), who(elsewhere), len(codes)) == ("olga", None, 10)
