import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection

from approvals import models
from approvals.saga.errors import Conflict
from approvals.services.access import people
from approvals.services.access.accounts import COMMAND_LINE, key_use, user_add
from tests.access.helpers import Stranger, events, page_of, secret_on, user, who, whole_record
from tests.pages.visitors import Visitor
from tests.support.catalogs import charge
from tests.support.oversight import Caller

ANY = {"actions_scope": "any", "tasks_scope": "any"}


def test_a_change_of_roles_applies_at_once_and_is_on_the_record(site, admin):
    admin.post(f"{page_of('olga')}/edit", roles="viewer", email="olga@example.com")
    assert key_use(site.operator.key).roles == {"viewer"}
    (event,) = events("user.changed")
    assert (event.actor, event.payload["before"]) == ("ada", {"roles": ["operator"]})


def test_an_admin_decides_nothing_until_they_give_themselves_a_role_in_plain_sight(site, admin):
    run = site.agent.start(charge())
    vote = {"decision": "approve", "revision": 1}
    admin.client.post(f"{run.path}/steps/charge/decide", vote)
    assert run.steps["charge"] == "needs_approval"
    admin.post(f"{page_of('ada')}/edit", roles=["admin", "operator"], email="ada@example.com")
    (event,) = events("user.changed_own_access")
    assert event.payload["after"] == {"roles": ["admin", "operator"]}
    admin.post(f"{run.path}/steps/charge/decide", **vote)
    assert run.steps["charge"] == "ready"


def test_deactivating_ends_sessions_and_tokens_for_good(site, admin):
    olga = Visitor("olga")
    admin.post(f"{page_of('olga')}/deactivate")
    assert "do not match" in Stranger().sign_in("olga")
    admin.post(f"{page_of('olga')}/reactivate")
    assert (who(olga), key_use(site.operator.key)) == (None, None)
    assert "do not match" not in Stranger().sign_in("olga")


def test_the_last_admin_cannot_be_removed(site, admin):
    assert "last admin" in admin.post(f"{page_of('ada')}/deactivate", expect=409)
    assert "last admin" in admin.post(f"{page_of('ada')}/edit", roles="viewer", expect=409)
    site.add_person("abe", "admin")
    assert admin.post(f"{page_of('ada')}/edit", roles="viewer").path == "/account"


@pytest.mark.parametrize(("has_lock", "left"), [(True, 1), (False, 0)])
def test_two_admins_cannot_remove_each_other_at_once(committing_site, monkeypatch, has_lock, left):
    names, both_checked, shut_out = ("ada", "abe"), threading.Barrier(2), people.shut_out
    for name in names:
        committing_site.add_person(name, "admin")

    def meet_after_the_check(leaving):
        with suppress(threading.BrokenBarrierError):
            both_checked.wait(0.5 if has_lock else 30)
        shut_out(leaving)

    def deactivate(name):
        with suppress(Conflict):
            people.user_set_active(COMMAND_LINE, user(name), active=False)
        connection.close()

    monkeypatch.setattr(people, "shut_out", meet_after_the_check)
    if not has_lock:
        monkeypatch.setattr(people, "lock_for", lambda admin, user: None)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(deactivate, names))
    assert sum(user(name).is_active for name in names) == left


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"name": "OLGA"}, "already"),
        ({"name": "two words"}, "will not do as a name"),
        ({"roles": []}, "one or more of these roles"),
        ({"email": "nowhere"}, "valid email"),
        ({"email": f"{'x' * 250}@example.com"}, "not an email address"),
        ({"new_groups": "a, <b>"}, "will not do as a name"),
    ],
)
def test_a_bad_invitation_names_its_fault_and_adds_nobody(admin, typed, cause):
    reply = admin.client.post("/admin/people/invite", {"name": "ben", "roles": "viewer", **typed})
    assert cause in reply.content.decode()
    assert models.User.objects.count() == 4


def test_groups_show_their_members_their_rules_and_a_lack_of_approvers(site, admin):
    rule = {"name": "large", "then": "ask", "approvers": {"group": "finance", "count": 2}}
    site.apply(rules=[rule])
    change = "/admin/groups/members?group=finance"
    listed = admin.post(change, members=[user("olga").id, user("sam").id])
    assert "Members olga , sam Rules large needs 2" in listed
    assert "1 of its members can approve" in listed
    assert "can approve" not in admin.post(change, members=[user("olga").id, user("mia").id])
    assert user("sam").groups == ()
    again = admin.post("/admin/groups/members", name="finance", members=user("sam").id, expect=422)
    assert "already" in again


def test_an_agents_key_is_shown_once_and_its_limits_apply_at_once(site, admin):
    key = secret_on(admin.post("/admin/agents/-/add", name="billing", **ANY))
    billing = Caller(site, "billing", key)
    assert "Never used" in admin.get("/admin/agents/billing")
    billing.start(charge())
    page = admin.get("/admin/agents/billing")
    assert "Last used" in page
    assert key not in page.html + whole_record() + str(list(models.ApiKey.objects.values()))

    limits = "/admin/agents/billing/limits"
    assert "or clear" in admin.post(limits, actions="send_email", expect=422, **ANY)
    admin.post(limits, **{**ANY, "actions_scope": "only", "actions": "send_email"})
    billing.post("/runs", key="second", steps=[charge("7")], expect=403)
    admin.post("/admin/agents/billing/deactivate")
    billing.get("/actions", expect=401)


def test_a_rotated_key_overlaps_and_a_revoked_one_stops_at_once(site, admin):
    rotate = "/admin/agents/shopper/rotate"
    new = secret_on(admin.post(rotate, hours=1))
    site.skip("59m")
    assert key_use(site.agent.key) == key_use(new) is not None
    site.skip("2m")
    assert (key_use(site.agent.key), key_use(new).name) == (None, "shopper")
    admin.post(f"/admin/keys/{models.ApiKey.objects.latest('id').id}/revoke")
    assert key_use(new) is None
    assert events("key.revoked")[0].payload["agent"] == "shopper"


def test_a_personal_token_expires_and_only_its_owner_revokes_it(site, settings):
    settings.PERSONAL_TOKEN_DAYS = 90
    olga = Visitor("olga")
    assert "1 to 90 days" in olga.post("/account/tokens", label="Report", days=91, expect=422)
    brief, kept = (secret_on(olga.post("/account/tokens", label="R", days=it)) for it in (1, 2))
    site.skip("25h")
    assert (key_use(brief), key_use(kept).name) == (None, "olga")
    revoke = f"/account/tokens/{models.ApiKey.objects.latest('id').id}/revoke"
    Visitor("mia").post(revoke, expect=404)
    olga.post(revoke)
    assert key_use(kept) is None


def test_personal_tokens_can_be_switched_off(site, settings):
    settings.PERSONAL_TOKENS = False
    site.operator.get("/runs", expect=401)
    site.agent.get("/actions")
    assert "switched off" in Visitor("olga").post("/account/tokens", label="R", days=1, expect=403)


def test_preferences_change_the_theme_and_the_time_zone(site):
    olga = Visitor("olga")
    olga.post("/account", time_zone="Mars/Olympus", expect=422)
    page = olga.post("/account", time_zone="Asia/Tokyo", theme="dark")
    assert 'data-theme="dark"' in page.html
    assert "JST" in page.html


def test_a_person_signs_out_their_other_browsers(site):
    here, elsewhere = Visitor("olga"), Visitor("olga")
    here.post("/account/sessions")
    assert (who(here), who(elsewhere)) == ("olga", None)


@pytest.mark.parametrize("path", ["agents/%00", "agents/nobody", f"people/{10**30}"])
def test_what_does_not_exist_is_not_found(admin, path):
    admin.get(f"/admin/{path}", expect=404)


def test_a_group_is_not_made_again_in_another_case(site, admin):
    site.add_person("fay", "operator", groups=["finance"])
    admin.post(f"{page_of('olga')}/edit", roles="operator", new_groups="Finance, Night, night")
    admin.post("/admin/people/invite", name="nina", roles="operator", new_groups="FINANCE")
    assert (user("olga").groups, user("nina").groups) == (("Night", "finance"), ("finance",))
    again = admin.post("/admin/groups/members", name="Finance", members=user("sam").id, expect=422)
    assert "There is a group finance already" in again


def test_get_started_leads_an_admin_to_people_and_agents(db):
    user_add(COMMAND_LINE, "ada", roles=["admin"])
    user_add(COMMAND_LINE, "vic", roles=["viewer"])
    for path in ("/admin/people/invite", "/admin/agents/-/add"):
        assert Visitor("ada").get("/start").links_to(path)
        assert not Visitor("vic").get("/start").links_to(path)
