"""Coming back to a page: by Back, after a failure, and through a sign-in."""

from playwright.sync_api import expect

from approvals import models
from approvals.services.access.accounts import COMMAND_LINE
from approvals.services.access.people import group_set_members
from tests.access.helpers import user
from tests.support.catalogs import charge


def test_back_brings_no_old_ticks_into_a_form_that_is_up_to_date(served, visit):
    served.add_person("ada", "admin")
    group_set_members(COMMAND_LINE, "finance", {user("olga").id, user("mia").id})
    page = visit("ada", f"{served.url}/admin/people/{user('olga').id}/edit")
    page.get_by_label("Support:").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved olga.").first).to_be_visible()
    group_set_members(COMMAND_LINE, "finance", {user("mia").id})
    page.go_back()
    page.get_by_label("Manager:").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved olga.").first).to_be_visible()
    assert not user("olga").groups


def test_back_returns_to_the_request_that_the_queue_had_opened(served, visit):
    runs = [served.agent.start(charge(order)) for order in "12"]
    page = visit("olga", f"{served.url}/approvals")
    page.locator("#step .breadcrumbs a").last.click()
    expect(page.locator("#run-status")).to_be_visible()
    served.manager.on(runs[0]).reject("charge")
    page.go_back()
    expect(page.locator("#pane h1")).to_have_text("Charge order 1")
    expect(page.locator("#decision")).to_have_count(0)


def test_a_reason_is_kept_until_the_console_has_answered(served, visit):
    served.agent.start(charge("1"))
    page = visit("olga", f"{served.url}/approvals")
    note, reject = page.locator("#note"), page.get_by_role("button", name="Reject", exact=True)
    page.route("**/decide", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    note.fill("Wrong card")
    reject.click()
    expect(page.get_by_text("Bad gateway")).to_be_visible()
    page.go_back()
    expect(note).to_have_value("Wrong card")
    with page.expect_navigation(url="**decided=*"):
        reject.click()
    assert models.Decision.objects.get().note == "Wrong card"
    assert "Wrong card" not in page.evaluate("Object.values(sessionStorage)")
