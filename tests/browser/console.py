"""A signed-in person in Chromium."""

from playwright.sync_api import expect

from tests.support.oversight import PASSWORD

WIDE, PHONE = {"width": 1360, "height": 860}, {"width": 375, "height": 740}
expect.set_options(timeout=20_000)


def sign_in(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_label("Password")).to_have_count(0)
    page.wait_for_load_state()


def poll(page):
    """Have the page look now, as it does when the network returns, and wait until it has."""
    page.evaluate("""() => new Promise((done) => {
        const look = ({ detail }) => detail.elt.id === "poller" && detail.xhr.status && done();
        document.addEventListener("htmx:afterRequest", look);
        dispatchEvent(new Event("online"));
    })""")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
