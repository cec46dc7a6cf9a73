import time

import pytest

from approvals import models
from approvals.services.access.accounts import COMMAND_LINE, key_issue, key_use
from approvals.services.access.links import link_issue
from approvals.services.access.people import user_disconnect, user_set_active
from tests.access.helpers import Stranger, add_app, code_for, events, page_of, user, who
from tests.pages.visitors import Visitor
from tests.support.catalogs import charge

pytestmark = pytest.mark.slow  # Each test starts an identity provider.


def test_a_first_sign_in_adds_the_person_with_mapped_roles_and_groups(site, provider):
    provider.knows("fay", ["Finance", "IT", "Choir"])
    fay = provider.sign_in("fay", start="/sign-in/sso?next=/pauses")
    assert (who(fay), fay.seen.path) == ("fay", "/pauses")
    assert (user("fay").roles, user("fay").groups) == (("admin", "operator"), ("finance",))
    assert not user("fay").has_usable_password()
    assert provider.asked.params["code_challenge_method"] == "S256"
    assert events("sign_in.succeeded")[0].payload["method"] == "single sign-on"


def test_losing_a_group_loses_the_role_and_losing_all_ends_sessions_and_tokens(site, provider):
    provider.knows("fay", ["Finance", "Staff"])
    earlier = provider.sign_in("fay")
    token = key_issue(COMMAND_LINE, user("fay"))
    provider.knows("fay", ["Staff"])
    provider.sign_in("fay")
    assert (key_use(token).roles, user("fay").groups) == ({"viewer"}, ())
    assert events("user.changed")[0].payload["before"]["roles"] == ["operator", "viewer"]

    provider.knows("fay", [])
    refused = provider.sign_in("fay")
    assert "None of your groups" in refused.seen
    assert (who(refused), who(earlier), key_use(token)) == (None, None, None)
    assert user("fay").roles == ()


@pytest.mark.parametrize("groups", [[], ["finance"], "Fin", None, [["Finance"]], 7])
def test_nobody_is_added_without_a_mapped_role(site, provider, groups):
    provider.knows("eve", groups)
    assert provider.sign_in("eve").seen.response.status_code == 403
    assert not models.User.objects.filter(username="eve").exists()
    assert events("sign_in.refused")[0].payload == {"user": "eve", "cause": "no_role"}


def test_groups_may_come_from_a_nested_claim(site, provider):
    provider.configure(groups_claim="realm_access.roles")
    provider.knows("fay", realm_access={"roles": ["Staff"]})
    assert who(provider.sign_in("fay")) == "fay"
    assert user("fay").roles == ("viewer",)


@pytest.mark.parametrize(
    "claims",
    [
        {"preferred_username": "MIA"},
        {"preferred_username": "mia", "email_verified": True},
        {"email": "mia@example.com"},
        {"email": "mia@example.com", "email_verified": False},
        {"email": "mia@example.com", "email_verified": "false"},
    ],
)
def test_an_equal_name_or_an_unverified_address_takes_over_nothing(site, provider, claims):
    provider.knows("eve", **claims)
    eve = provider.sign_in("eve")
    assert "exists already" in eve.seen
    assert (who(eve), user("mia").sso_identity, user("mia").roles) == (None, "", ("manager",))
    assert models.User.objects.count() == 3


def test_a_verified_address_connects_the_account_once_and_ends_its_password(site, provider):
    for subject in ("m-1", "m-2"):
        provider.knows(subject, email="Mia@example.com", email_verified=True)
    assert who(provider.sign_in("m-1")) == "mia"
    assert user("mia").roles == ("operator",)
    assert "do not match" in Stranger().sign_in("mia")
    assert who(provider.sign_in("m-2")) is None


def test_a_link_connects_an_account_whose_address_the_provider_does_not_vouch_for(site, provider):
    provider.knows("m-1", preferred_username="mia")
    url = link_issue(COMMAND_LINE, user("mia")).url
    start = f"/sign-in/sso?{url.partition('?')[2]}"
    assert Stranger().get(url).links_to(start)
    assert who(provider.sign_in("m-1", start=start)) == "mia"
    Stranger().get(start, expect=404)


def test_a_connected_account_gets_a_password_only_once_it_is_disconnected(site, provider):
    provider.knows("fay")
    fay = provider.sign_in("fay")
    url = link_issue(COMMAND_LINE, user("fay")).url
    typed = {"password": "plum tree ladder", "password_again": "plum tree ladder"}
    assert "has no password" in Stranger().post(url, expect=422, **typed)
    user_disconnect(COMMAND_LINE, user("fay"))
    assert who(fay) is None
    fay.post(url, **typed)
    assert who(fay) == "fay"


def test_the_provider_cannot_bring_back_someone_who_is_deactivated(site, provider):
    provider.knows("fay")
    provider.sign_in("fay")
    user_set_active(COMMAND_LINE, user("fay"), active=False)
    assert "deactivated" in provider.sign_in("fay").seen


def test_an_admin_cannot_change_what_the_provider_sets(admin, provider):
    provider.knows("fay")
    provider.sign_in("fay")
    assert "Change them there" in admin.post(f"{page_of('fay')}/edit", roles="manager", expect=409)


def test_with_sso_only_passwords_and_their_sessions_stop_working(site, provider):
    olga = Visitor("olga")
    provider.configure(is_only_way=True)
    page = Stranger().get("/sign-in")
    assert "Continue with Corp ID" in page
    assert 'type="password"' not in page.html
    assert "Use single sign-on" in Stranger().sign_in("olga", expect=403)
    provider.knows("fay")
    assert (who(olga), who(provider.sign_in("fay"))) == (None, "fay")


def test_a_fresh_sign_in_is_one_that_the_provider_checked_just_now(site, provider):
    site.apply(rules=[{"name": "careful", "then": "ask", "fresh_sign_in": "5m"}])
    run = site.agent.start(charge())
    path = f"{run.path}/steps/charge"
    vote = {"decision": "approve", "revision": 1, "note": "Looks right", "back": path}
    provider.knows("fay", auth_time=int(time.time()) - 3600)
    fay = provider.sign_in("fay")
    assert "prompt" not in provider.asked.params
    assert fay.post(f"{path}/decide", **vote).path == "/sign-in"

    provider.sign_in("fay", fay)
    assert (provider.asked.params["prompt"], provider.asked.params["max_age"]) == ("login", "0")
    assert "does not count as a fresh sign-in" in fay.seen
    assert fay.post(f"{path}/decide", **vote).path == "/sign-in"
    assert run.steps["charge"] == "needs_approval"

    provider.knows("fay", auth_time=int(time.time()))
    provider.sign_in("fay", fay, start=f"/sign-in/sso?next={path}")
    assert ">Looks right</textarea>" in fay.seen.html
    fay.post(f"{path}/decide", **vote)
    assert run.steps["charge"] == "ready"


def test_second_factors_are_left_to_the_provider_unless_always_demanded(site, provider, settings):
    provider.knows("fay", auth_time=1000)
    settings.SECOND_FACTOR = "required"
    fay = provider.sign_in("fay")
    assert fay.get("/runs").path == "/runs"
    settings.SECOND_FACTOR = "always"
    assert fay.get("/runs").path == "/account/enrol"
    secret, _ = add_app(fay)
    again = provider.sign_in("fay")
    assert (again.seen.path, who(again)) == ("/sign-in/second-factor", None)
    again.post(again.seen.path, code=code_for(secret))
    assert who(again) == "fay"
    assert again.client.session["signed_in_at"].startswith("1970")


def test_an_answer_counts_once_and_only_in_the_browser_that_asked(site, provider):
    provider.knows("fay")
    asker, other = Stranger(), Stranger()
    back = provider.way_back(asker, "fay")
    other.get(back, expect=400)
    asker.get(back)
    asker.get(back, expect=400)
    assert (who(asker), who(other)) == ("fay", None)


@pytest.mark.parametrize("claim", [{"aud": "another-client"}, {"iss": "elsewhere"}, {"exp": 1}])
def test_a_token_that_is_not_meant_for_us_now_is_refused(site, provider, claim):
    provider.knows("fay", **claim)
    fay = provider.sign_in("fay")
    assert (fay.seen.response.status_code, who(fay)) == (502, None)


def test_a_refusal_or_a_wrong_issuer_address_is_explained(site, provider, settings):
    assert "was cancelled" in provider.sign_in("fay", action="deny").seen
    provider.configure(issuer=f"{settings.SSO.issuer}/nothing-here")
    assert "could not be reached" in Stranger().get("/sign-in/sso", expect=502)
