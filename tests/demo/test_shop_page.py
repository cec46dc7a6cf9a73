import smtplib
from email.message import EmailMessage

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def charge(shop, order_id, key):
    headers = {"Authorization": f"Bearer {shop.token}", "Idempotency-Key": key}
    body = {"order_id": order_id, "amount": 8400}
    httpx.post(f"{shop.url}/charges", json=body, headers=headers, trust_env=False)


def write(shop, subject, text):
    message = EmailMessage()
    message["From"], message["To"] = "shop@example.com", "ada@example.com"
    message["Subject"] = subject
    message.set_content(text)
    with smtplib.SMTP("127.0.0.1", shop.smtp_port, local_hostname="localhost") as server:
        server.send_message(message)


def test_only_the_page_needs_no_token_and_only_under_the_shops_own_name(shop):
    with httpx.Client(base_url=shop.url, trust_env=False) as client:
        assert "The books are empty." in client.get("/").text
        assert shop.requests() == []
        assert client.get("/", headers={"Host": "other.example.com"}).status_code == 403
        assert client.get("/charges").status_code == 401


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_follows_the_books_and_shows_markup_as_text(shop, new_page, scheme):
    write(shop, MARKUP, MARKUP + "x" * 200)
    page = new_page(viewport={"width": 375, "height": 700}, color_scheme=scheme)
    page.goto(shop.url)
    page.locator("summary").click()

    charge(shop, MARKUP, "same")
    charge(shop, MARKUP, "same")
    write(shop, "Your receipt", "Thank you.")
    expect(page.locator("summary")).to_have_count(2, timeout=60_000)
    expect(page.locator(".entry")).to_have_count(1)
    expect(page.locator("#ch_1")).to_contain_text("Asked 2 times under one key")
    expect(page.locator("#totals")).to_contain_text("$84.00")
    expect(page.locator("h3")).to_have_text(f"Order {MARKUP}")
    expect(page.locator("details[open] .message")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()
