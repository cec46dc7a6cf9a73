"""A form whose answer is slow, is stopped, or never comes."""

import threading

import pytest
from playwright.sync_api import expect

from approvals import models
from approvals.views.deciding import steps
from approvals.views.supporting import confirming
from tests.browser.console import poll
from tests.support.catalogs import charge

NO_ANSWER = "No answer came"


@pytest.fixture
def stall(monkeypatch, served):
    """Holds a function of the server's until the event `go` is set."""
    reached, go = threading.Event(), threading.Event()

    def hold(module, name):
        function = getattr(module, name)

        def held(*args):
            reached.set()
            go.wait()
            return function(*args)

        monkeypatch.setattr(module, name, held)
        return reached, go

    yield hold
    go.set()


def test_the_queue_stays_put_until_a_decision_is_answered_or_given_up(served, visit):
    for order in "123":
        served.agent.start(charge(order))
    page = visit("olga", f"{served.url}/approvals")
    keys, pane = page.keyboard, page.locator("#pane")
    expect(pane.get_by_role("button", name="Reject")).to_be_enabled()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 3600"))
    # The browser stays on the page, as it does while an answer is slow.
    page.route("**/decide", lambda route: route.fulfill(status=204))
    keys.type("rduplicate")
    with page.expect_response("**/decide"):
        keys.press("Control+Enter")
    # The answer would open order 2, in place of the request that was being read.
    for key in ("Escape", "j", "j"):
        keys.press(key)
    page.locator("[data-row]").last.click()
    expect(pane.locator("h1")).to_have_text("Charge order 1")

    page.clock.fast_forward("00:20")
    expect(pane.get_by_text(NO_ANSWER)).to_be_visible()
    page.locator("[data-row]").last.click()
    expect(pane.locator("h1")).to_have_text("Charge order 3")
    page.reload()
    page.locator("[data-row]").first.click()
    expect(page.locator("#note")).to_have_value("duplicate")


def test_a_stopped_decision_is_said_to_be_in_doubt_until_it_shows(served, visit, stall):
    served.agent.start(charge("1"))
    page = visit("olga", f"{served.url}/approvals")
    keys, pane = page.keyboard, page.locator("#pane")
    browser, (reached, go) = page.context.new_cdp_session(page), stall(steps, "decide_as_shown")
    expect(pane.get_by_role("button", name="Reject")).to_be_enabled()
    keys.type("rduplicate")
    keys.press("Control+Enter")
    assert reached.wait(20)
    browser.send("Page.stopLoading")
    expect(pane.get_by_text(NO_ANSWER)).to_be_visible()
    expect(pane.get_by_text("on its way")).to_be_hidden()
    expect(page.locator("#note")).to_be_editable()
    expect(pane.get_by_role("button", name="Approve $")).to_be_enabled()
    # Esc is Stop as well, so these may still be meant for the next request.
    for key in ("Escape", "a", "Alt+Enter"):
        keys.press(key)
    expect(pane.get_by_text(NO_ANSWER)).to_be_visible()

    go.set()
    poll(page)
    expect(pane).to_contain_text("olga has already rejected this")
    expect(pane.get_by_text(NO_ANSWER)).to_be_hidden()
    assert models.Decision.objects.get().note == "duplicate"


def test_a_stopped_undo_is_said_to_be_in_doubt_and_can_be_sent_again(served, visit, stall):
    run = served.agent.start(charge("1"))
    served.approve(run, "charge")
    page = visit("sam", f"{served.url}{run.path}")
    page.get_by_role("link", name="Undo", exact=True).click()
    undo = page.get_by_role("dialog").get_by_role("button", name="Undo $")
    expect(undo).to_be_visible()
    browser, (reached, go) = page.context.new_cdp_session(page), stall(confirming, "submit_form")
    undo.click(no_wait_after=True)
    assert reached.wait(20)
    browser.send("Page.stopLoading")
    expect(page.get_by_role("dialog").get_by_text(NO_ANSWER)).to_be_visible()
    go.set()
    undo.click()
    expect(page.locator(".flashes .green")).to_be_visible()
    assert list(run.steps) == ["charge", "undo:charge"]
