"""Where people land, the first-run page, the catalog, exports and quiet polls."""

import csv
import html
import io
import json
import re
import shlex

import pytest

from approvals.services.access import accounts
from approvals.services.overview.figures import figures_catch_up
from approvals.views import downloads
from approvals.views.frame.polling import MARK
from tests.pages.visitors import POLL, Visitor
from tests.support.catalogs import charge, payout, refund


def exported(visitor, path, **query):
    response = visitor.client.get(path, {"export": "csv", **query})
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def test_each_role_lands_on_its_own_work(site, viewer):
    site.add_person("ada", "admin")
    site.add_person("aud", "auditor")
    names = ("olga", "sam", "mia", "vic", "ada", "aud")
    landings = {name: Visitor(name).get("/").path for name in names}
    assert landings == {
        "olga": "/approvals",
        "sam": "/work",
        "mia": "/overview",
        "vic": "/overview",
        "ada": "/catalog",
        "aud": "/audit",
    }


def test_the_first_run_page_leads_a_new_installation_to_a_request(db, client):
    accounts.user_add(accounts.COMMAND_LINE, "ada", roles=["admin", "operator"])
    ada = Visitor("ada")
    assert "No catalog yet" in ada.get("/catalog")
    seen = ada.get("/")
    assert "Get to your first request" in seen
    key = accounts.agent_add(accounts.COMMAND_LINE, "my-agent", may_declare=True)
    script = html.unescape(re.search(r'id="first-request">(.*?)</pre>', seen.html, re.S)[1])
    for command in script.split("\n\n")[1:]:
        _, method, path, body = shlex.split(command)
        signed = {"Authorization": f"Bearer {key}"}
        reply = client.generic(method, f"/api/v1/{path}", body, "application/json", headers=signed)
        assert reply.status_code < 300, reply.content
    assert "The first request has arrived" in ada.get("/start")
    assert "1 waiting" in ada.get("/")
    assert "Get started" not in ada.get("/")


def test_the_catalog_shows_what_changed_and_never_a_secret(site, shop, viewer):
    site.apply(rules=[{"name": "big", "when": "money != null", "then": "ask", "expires": "4h"}])
    seen = viewer.get("/catalog")
    assert "Added rule big" in seen
    assert "When money != null Needs 1 operator, within 4 h." in seen
    assert "Version 1, replaced" in viewer.get("/catalog/1")
    assert all(shop.token not in viewer.get(path).html for path in ("/catalog", "/catalog/1"))
    viewer.get("/catalog/3", expect=404)


def test_an_export_holds_the_whole_filtered_list_as_text(site, operator, monkeypatch):
    monkeypatch.setattr(downloads, "ROWS_AT_A_TIME", 2)
    for order in range(5):
        site.agent.start(charge(str(order), 1050), title=f'=HYPERLINK("{order}")')
    site.agent.start(refund())
    waiting = exported(operator, "/approvals", action="charge_card")
    assert [row["amount"] for row in waiting] == ["10.50"] * 5
    titles = [row["run"] for row in exported(operator, "/runs", q="hyperlink")]
    assert titles == [f'\'=HYPERLINK("{order}")' for order in range(4, -1, -1)]


def test_exports_are_masked_for_viewers(site, shop, viewer, support):
    site.apply(pay_out={"sensitive": ["note"]})
    shop.faults.answer("POST /payouts", 400, body={"error": {"message": "Bad: DE89 3704"}})
    run = site.agent.start(payout(note="DE89 3704"), on_failure="escalate")
    site.operator.on(run).approve("payout", note="To DE89 3704")
    site.work()
    figures_catch_up()
    for path in ("/escalations", "/overview/settled", "/overview/reviewer"):
        assert "DE89" in json.dumps(exported(support, path)), path
        assert len(exported(viewer, path)) == 1
        assert "DE89" not in json.dumps(exported(viewer, path)) + viewer.get(path).html, path


@pytest.mark.parametrize("path", ["/pulse", "/runs", "/escalations", "/work", "/search?q=1042"])
def test_a_poll_is_answered_with_204_until_something_happens(site, support, monkeypatch, path):
    monkeypatch.setattr("approvals.views.frame.polling.MAX_QUIET_SECONDS", 10**12)
    again = {**POLL, MARK: support.get(path, headers=POLL).response[MARK]}
    support.get(path, headers=again, expect=204)
    site.agent.start(charge())
    support.get(path, headers=again)


def test_a_long_list_is_not_counted_to_its_end(site, operator, monkeypatch):
    monkeypatch.setattr("approvals.views.frame.navigation.MAX_COUNTED", 2)
    monkeypatch.setattr("approvals.selectors.runs.queues.MAX_COUNTED", 3)
    for order in range(5):
        site.agent.start(charge(str(order)))
    seen = operator.get("/approvals")
    assert "Approvals 2+" in seen
    assert "Approvals 3+ waiting I can decide" in seen


def test_facts_for_the_reviewer_keep_the_catalogs_order(site, operator):
    facts = {"The longest label": "1", "Zed": "2", "Middle": "3"}
    site.apply(charge_card={"context": [{"path": "/charges", "facts": facts}]})
    run = site.agent.start(charge())
    site.work()
    assert "The longest label 1 Zed 2 Middle 3" in operator.get(f"{run.path}/steps/charge")


def test_get_started_says_what_an_agent_added_by_its_button_still_needs(db):
    accounts.user_add(accounts.COMMAND_LINE, "ada", roles=["admin"])
    ada = Visitor("ada")
    ada.send(ada.get("/admin/agents/-/add").form(), name="bot")
    seen = ada.get("/start")
    assert "an agent that may declare actions" in seen
    assert 'href="/admin/agents/bot/limits"' in seen.html
