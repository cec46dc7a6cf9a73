from playwright.sync_api import expect

from tests.browser.console import poll
from tests.pages.stories import busy_day


def test_supports_day_with_a_customer_on_the_phone_and_then_the_work_list(served, shop, visit):
    day = busy_day(served, shop)
    page = visit("sam", f"{served.url}/")
    expect(page.get_by_role("heading", level=1)).to_have_text("Work list")

    def search(words):
        page.wait_for_load_state()
        page.keyboard.press("/")
        page.keyboard.type(f"{words}\n")
        expect(page.get_by_role("heading", level=1)).to_contain_text(words.lower())

    def step(title):
        return page.locator(".timeline-step", has=page.get_by_role("heading", name=title))

    def confirm():
        with page.expect_navigation():
            page.get_by_role("dialog").locator(".form-actions button").click()

    search(day.completed.step("charge")["identifiers"]["charge_id"].upper())
    expect(page.get_by_role("link", name="Open at the provider")).to_be_visible()
    search("1001")
    expect(page.get_by_text("3 runs on one timeline")).to_be_visible()

    page.locator(".timeline-step", has_text="1001 again").get_by_role(
        "link", name="Withdraw"
    ).click()
    confirm()
    assert day.duplicate.steps == {"charge": "cancelled"}
    step("Ship").get_by_role("link", name="Undo").click()
    confirm()
    served.work()
    poll(page)
    assert day.completed.steps["ship"] == "compensated"

    card = page.get_by_role("article").filter(has_text="Refund for ticket 881")
    card.get_by_text("Add a note").click()
    card.get_by_role("textbox").fill("She rang about the refund.")
    card.get_by_role("button", name="Save note").click()
    expect(page.locator(".timeline-step").first).to_contain_text("She rang about the refund.")

    page.get_by_role("link", name="Work list").click()
    row = page.get_by_role("listitem").filter(has_text="Pay the supplier")
    row.get_by_role("button", name="Take").click()
    expect(row).to_contain_text("Owner: sam")
    page.get_by_label("Select all").check()
    page.get_by_role("button", name="Check selected").click()
    expect(page.locator(".flashes")).to_contain_text("Asking the providers about")

    left = page.get_by_role("listitem").filter(has_text="Fulfil order 1009")
    left.get_by_role("checkbox").check()
    page.evaluate("document.activeElement.blur()")
    page.mouse.move(0, 0)
    served.support.on(day.unknown).do("resolve", "payout", outcome="succeeded", note="Found it.")
    expect(row).to_have_count(0)
    expect(left.get_by_role("checkbox")).to_be_checked()
    left.get_by_role("link", name="Fulfil order 1009").click()
    expect(page.locator("#run-status")).to_be_visible()
    page.go_back()
    expect(left.get_by_role("checkbox")).to_be_checked()
    expect(page.locator("#selected")).to_have_text("1 selected")
    page.get_by_role("button", name="Clear selected").click()
    page.get_by_label("What was done about it?").fill("Told her to ignore the receipt.")
    page.get_by_role("button", name="Clear 1 item").click()
    expect(page.locator(".flashes")).to_contain_text("Cleared 1 item.")
    expect(left).to_have_count(0)
    expect(page.locator("#selected")).to_have_text("Select all")
