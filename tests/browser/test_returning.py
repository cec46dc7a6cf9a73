"""Coming back to a page: by Back, after a failure, and through a sign-in."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from approvals import models
from approvals.services.access.accounts import COMMAND_LINE
from approvals.services.access.people import group_set_members
from tests.access.helpers import user
from tests.browser.console import poll, sign_in
from tests.support.catalogs import charge, email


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


def test_an_edit_outlasts_a_sign_in_and_back_leads_to_its_form(served, visit):
    run = served.agent.start(charge("1"))
    page = visit("olga", f"{served.url}{run.path}/steps/charge/edit")
    page.get_by_label("Amount").fill("61")
    page.get_by_role("button", name="Review changes").click()
    expect(page.get_by_text("Check your changes")).to_be_visible()
    page.wait_for_load_state()
    Session.objects.all().delete()
    poll(page)
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in again in a new tab").click()
    sign_in(opened.value, "olga")
    with page.expect_navigation():
        page.get_by_role("button", name="Save as revision 2").click()
    expect(page.get_by_role("button", name="Approve $61.00")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Amount")).to_have_value("61.00")


def test_an_admins_form_outlasts_a_sign_in_and_undoes_nothing_done_meanwhile(served, visit):
    served.add_person("ada", "admin")
    group_set_members(COMMAND_LINE, "finance", {user("olga").id, user("mia").id})
    page = visit("ada", f"{served.url}/admin/people/{user('olga').id}/edit")
    page.get_by_label("Support:").check()
    Session.objects.all().delete()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("What you typed is kept")).to_be_visible()
    group_set_members(COMMAND_LINE, "finance", {user("mia").id})
    sign_in(page, "ada")
    expect(page.get_by_label("Support:")).to_be_checked()
    expect(page.get_by_label("finance", exact=True)).not_to_be_checked()


def test_clearing_several_items_outlasts_a_sign_in(served, visit):
    run = served.agent.start(email("1"))
    served.approve(run, "email")
    served.support.on(run).do("compensate")
    page = visit("sam", f"{served.url}/work")
    page.get_by_label("Select Email").check()
    page.get_by_role("button", name="Clear selected").click()
    page.get_by_label("What was done about it?").fill("Told her.")
    Session.objects.all().delete()
    page.get_by_role("button", name="Clear 1 item").click()
    sign_in(page, "sam")
    expect(page.get_by_label("What was done about it?")).to_have_value("Told her.")
    page.get_by_role("button", name="Clear 1 item").click()
    expect(page.locator(".flashes")).to_contain_text("Cleared 1 item.")
