from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.console import PHONE, fits_the_screen, poll, sign_in
from tests.pages.stories import tricky_email
from tests.support.catalogs import charge, email, refund, ship


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_approve_watch_it_finish_compensate_and_mark_done(live, shop, visit):
    live.start_worker()
    run = live.agent.start(charge(), ship(), email(), title="Fulfil order 1042")
    other = live.agent.start(charge("7"), title="Fulfil order 7")
    page = visit("olga", f"{live.web.url}/approvals")

    button(page, "Approve $84.00").click()
    expect(page.locator("#outcome")).to_contain_text("Verified")
    page.get_by_role("link", name="Open the run").click()
    expect(page.get_by_text("Waiting for approval")).to_be_visible()
    live.approve(run, "email")
    expect(page.locator("#run-status")).to_have_text("Completed")
    expect(page.locator(".timeline .badge")).to_have_text(["Verified"] * 3)

    page.get_by_role("link", name="Compensate").click()
    expect(page.get_by_role("dialog")).to_contain_text("Email about order 1042 stays sent")
    button(page, "Undo 2 steps").click()
    expect(page.locator("#run-status")).to_have_text("Not fully undone")
    expect(page.locator(".timeline .badge")).to_have_text(["Undone"] * 2 + ["Verified"] * 3)
    assert [len(shop.effects(kind)) for kind in ("charges", "refunds")] == [1, 1]

    page.goto(live.web.url + other.path)
    page.get_by_role("link", name="Mark done").click()
    page.get_by_label("Why can this run be closed?").fill("Paid in cash.")
    button(page, "Mark done").click()
    expect(page.locator("#run-status")).to_have_text("Marked done")


def test_an_operators_day_by_keyboard_then_in_bulk(served, visit):
    runs = [served.agent.start(charge(str(order), order * 1000)) for order in range(1, 6)]
    page = visit("olga", f"{served.url}/approvals")
    heading, keys = page.locator("#pane h1"), page.keyboard

    def decide(key, note, then):
        expect(button(page, "Reject")).to_be_enabled()
        keys.press(key)
        keys.type(note)
        keys.press("Alt+Enter" if key == "a" else "Control+Enter")
        expect(heading).to_have_text(then)
        expect(heading).to_be_focused()

    page.wait_for_load_state()
    keys.press("j")
    expect(heading).to_have_text("Charge order 2")
    decide("a", "jk fine", then="Charge order 3")
    decide("r", "Wrong order", then="Charge order 4")
    expect(page.locator("#outcome")).to_contain_text("Rejected by olga: Charge order 3")
    assert runs[1].step("charge")["decisions"][0]["note"] == "jk fine"

    keys.press("e")
    page.get_by_label("Amount").fill("1.234,50")
    keys.press("Enter")
    button(page, "Save as revision 2").click()
    expect(button(page, "Approve $1,234.50")).to_be_visible()

    page.get_by_label("Select all").check()
    button(page, "Approve selected").click()
    expect(page.locator(".totals")).to_contain_text("$1,294.50")
    button(page, "Approve 3 requests").click()
    page.get_by_role("link", name="Back to the queue").click()
    expect(page.get_by_text("The queue is empty")).to_be_visible()
    assert [run.steps["charge"] for run in runs] == ["ready", "ready", "rejected", "ready", "ready"]


def test_no_row_moves_under_the_pointer(served, visit):
    urgent = {"name": "urgent", "when": 'action == "refund_order"', "then": "ask", "expires": "1h"}
    served.apply(rules=[urgent])
    first, _ = (served.agent.start(charge(order)) for order in "12")
    page = visit("olga", f"{served.url}/approvals")
    row = page.locator(".queue-row", has_text="Charge order 2")
    row.hover()
    place = row.bounding_box()

    for order in "34":
        served.agent.start(refund(order))
    served.manager.on(first).reject("charge")
    served.support.post("/pauses")
    expect(page.get_by_role("link", name="2 new")).to_be_visible()
    expect(page.locator(".queue-row").first).to_contain_text("Rejected by mia")
    expect(button(page, "Approve $84.00")).to_be_disabled()
    assert row.bounding_box() == place

    page.get_by_role("link", name="2 new").click()
    expect(page.locator(".queue-row").first).to_contain_text("Refund order 3")


def test_a_note_outlasts_refreshes_a_lost_connection_and_a_lapsed_sign_in(served, visit):
    run = served.agent.start(charge())
    page = visit("olga", f"{served.url}/approvals")
    note = page.get_by_label("Note", exact=True)
    note.fill("Checked with Ada")
    served.agent.start(charge("2"))
    poll(page)
    expect(page.get_by_role("link", name="1 new")).to_be_visible()

    page.context.set_offline(True)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    Session.objects.all().delete()
    page.context.set_offline(False)
    expect(page.get_by_text("Your sign-in has lapsed")).to_be_visible()
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    expect(note).to_have_value("Checked with Ada")
    expect(note).to_be_focused()

    page.get_by_role("link", name="Sign in again").click()
    sign_in(page, "olga")
    expect(note).to_have_value("Checked with Ada")

    Session.objects.all().delete()
    button(page, "Approve $84.00").click()
    expect(page.get_by_text("nothing was done")).to_be_visible()
    sign_in(page, "olga")
    expect(note).to_have_value("Checked with Ada")
    served.work()
    assert (run.steps, served.shop.requests()) == ({"charge": "needs_approval"}, [])


def test_a_long_tricky_email_is_whole_and_inert_on_a_phone(served, visit):
    run = served.agent.start(tricky_email())
    page = visit("olga", f"{served.url}{run.path}/steps/email", viewport=PHONE)
    letter = page.locator(".letter")
    expect(letter).to_contain_text("<script>document.title = 'ran'</script><b>Pay")
    expect(letter.locator("mark")).to_have_text(["U+200B", "U+202E", "U+202C"])
    assert len(letter.inner_text()) > 20_000
    assert letter.inner_text().endswith("END.")
    assert letter.evaluate("one => one.scrollHeight <= one.clientHeight")
    assert page.locator(".envelope").inner_text().count("@example.com") == 42
    expect(page.locator(".envelope")).to_contain_text("Hidden from the others")
    assert fits_the_screen(page)
    expect(button(page, "Approve email")).to_be_in_viewport()
    assert button(page, "Approve email").bounding_box()["height"] >= 44
    served.approve(run, "email")
    (sent,) = served.shop.mailbox
    assert len(sent["recipients"]) == 41


def test_decisions_need_no_javascript(served, visit):
    runs = [served.agent.start(charge(order)) for order in "123"]
    page = visit("olga", f"{served.url}/approvals", java_script_enabled=False, viewport=PHONE)
    page.get_by_role("link", name="Charge order 1").click()
    button(page, "Approve $84.00").click()
    page.get_by_role("link", name="Charge order 2").click()
    page.get_by_label("Reason to reject").select_option("The amount is wrong.")
    button(page, "Reject").click()
    page.get_by_label("Select Charge order 3").check()
    button(page, "Approve selected").click()
    button(page, "Approve 1 request").click()
    button(page, "Menu").click()
    page.get_by_role("link", name="Runs").click()
    expect(page.get_by_role("heading", name="Runs")).to_be_visible()
    assert [run.steps["charge"] for run in runs] == ["ready", "rejected", "ready"]
