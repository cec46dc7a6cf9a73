from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from approvals.services.access.accounts import COMMAND_LINE
from approvals.services.access.links import link_issue
from tests.access.helpers import code_for, events, page_of, user
from tests.browser.console import sign_in
from tests.browser.test_accessibility import faults_of

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def plug_in_authenticator(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})


def press(page, name, role="button"):
    page.get_by_role(role, name=name).click()


def arrives_at(page, heading):
    expect(page.get_by_role("heading", name=heading, level=1)).to_be_visible()


def test_a_passkey_is_a_mandatory_second_factor_and_a_sign_in_of_its_own(served, visit, settings):
    settings.SECOND_FACTOR = "required"
    url = served.url.replace("127.0.0.1", "localhost")  # A passkey belongs to a host name.
    page = visit("olga", f"{url}/pauses")
    plug_in_authenticator(page)
    press(page, "Add a passkey", "link")
    page.get_by_label("Name").fill("Laptop")
    press(page, "Add passkey")
    arrives_at(page, "Your recovery codes")

    for with_password in (True, False):
        page.context.clear_cookies()
        page.goto(f"{url}/pauses")
        if with_password:
            sign_in(page, "olga")
            arrives_at(page, "Confirm that it is you")
            page.wait_for_load_state()
        press(page, "Use a passkey")
        arrives_at(page, "Pauses")
    how = [
        (it.payload["method"], it.payload["second_factor"]) for it in events("sign_in.succeeded")
    ]
    assert how == [("password", ""), ("password", "passkey"), ("passkey", "")]

    page.goto(f"{url}/account")
    press(page, "Remove Laptop", "link")
    assert not faults_of(page, Axe())
    press(page, "Remove")
    arrives_at(page, "Set up a second factor")
    page.goto(f"{url}/sign-in")
    press(page, "Use a passkey")
    expect(page.get_by_role("alert")).to_contain_text("not accepted")

    page.goto(f"{served.url}/sign-in")
    press(page, "Use a passkey")
    expect(page.get_by_role("alert")).to_contain_text("rather than an IP address")


def test_single_sign_on_gets_through_the_content_security_policy(served, provider, page, settings):
    settings.BASE_URL = served.url
    provider.knows("fay")
    page.route("https://**", lambda route: route.abort())  # The provider's page names a CDN.
    page.goto(f"{served.url}/pauses")
    press(page, "Continue with Corp ID", "link")
    page.get_by_placeholder("sub").fill("fay")
    press(page, "Authorize")
    arrives_at(page, "Pauses")


def test_axe_finds_nothing_and_every_page_fits_a_phone(served, visit, provider, mailbox, settings):
    settings.BASE_URL = url = served.url
    served.add_person("ada", "admin", groups=["finance"])
    served.apply(rules=[{"name": "large", "then": "ask", "approvers": {"group": "finance"}}])
    page, axe, faults = visit("ada", f"{url}/account", reduced_motion="reduce"), Axe(), []

    def look(path=None):
        if path:
            page.goto(url + path)
        page.wait_for_load_state()
        faults.extend(faults_of(page, axe))

    look("/account/app")
    page.get_by_label("Code", exact=True).fill(code_for(page.locator("#secret").inner_text()))
    press(page, "Turn on")
    arrives_at(page, "Your recovery codes")
    look()
    look("/admin/agents/shopper/rotate")
    press(page, "Create key")
    arrives_at(page, "The key of shopper")
    look()
    for path in (
        *("/account", "/account/passkeys", "/admin/people", "/admin/people/invite"),
        *(page_of("ada"), "/admin/groups", "/admin/agents", "/admin/agents/shopper"),
        "/admin/agents/shopper/limits",
    ):
        look(path)
    page.context.clear_cookies()
    look(link_issue(COMMAND_LINE, user("olga")).url.removeprefix(url))
    look("/sign-in/forgotten")
    look("/sign-in")
    sign_in(page, "ada")
    look()
    settings.SECOND_FACTOR = "required"
    page.goto(f"{url}/sign-in")
    sign_in(page, "mia")
    look()
    assert not faults, "\n".join(faults)
