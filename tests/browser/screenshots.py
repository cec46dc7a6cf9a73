"""Retakes the pictures in docs/images from a throwaway demo. `bin/screenshots` runs it."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import MISSING, QUIET_NETWORK, find_chromium

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SCREEN = {"width": 1280, "height": 800}


@contextmanager
def demo():
    """Yields what the demo says once it is ready."""
    with tempfile.TemporaryDirectory() as folder:
        own = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
        with subprocess.Popen(
            [sys.executable, "-m", "oversight", "demo", "--port", "0"],
            env=own | {"OVERSIGHT_DATA_DIR": folder},
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                welcome = ""
                while "Ctrl-C" not in welcome:
                    welcome += process.stdout.readline() or sys.exit("The demo did not start.")
                yield welcome
            finally:
                process.terminate()


def signed_in(browser, welcome, role):
    url = re.search(r"ready at (\S+)", welcome)[1]
    page = browser.new_page(base_url=url, viewport=SCREEN, color_scheme="light")
    page.goto("/pauses")
    page.get_by_label("Username").fill(f"demo-{role}")
    page.get_by_label("Password").fill(re.search(rf"^  demo-{role} +(\S+)", welcome, re.M)[1])
    page.get_by_role("button", name="Sign in", exact=True).click()
    page.get_by_role("heading", name="Pauses").wait_for()
    return page


def take(page, name):
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")
    sys.stdout.write(f"docs/images/{name}.png\n")


def lift_pauses(page):
    """Their banner would head every picture."""
    lift = page.get_by_role("button", name="Lift")
    while lift.count():
        with page.expect_navigation():
            lift.first.click()


def operators_pictures(page):
    page.goto("/approvals")
    request = page.get_by_role("link", name="order 1042").first.get_attribute("href")
    page.goto(f"/approvals{request}")
    page.locator("#decision [value=approve]:enabled").wait_for()
    take(page, "approvals")
    page.goto("/runs?status=compensated")
    page.goto(page.locator("[data-row]").first.get_attribute("href"))
    take(page, "run")


def pictures_of(page, **paths):
    for name, path in paths.items():
        page.goto(path)
        take(page, name)


def take_all(welcome):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_NETWORK)
        manager = signed_in(browser, welcome, "manager")
        lift_pauses(manager)
        operators_pictures(signed_in(browser, welcome, "operator"))
        pictures_of(signed_in(browser, welcome, "support"), search="/search?q=1054", work="/work")
        pictures_of(manager, escalations="/escalations", breaks="/breaks")
        manager.set_viewport_size({**SCREEN, "height": 1000})
        pictures_of(manager, overview="/overview")
        browser.close()


if __name__ == "__main__":
    if not find_chromium():
        sys.exit(MISSING)
    with demo() as said:
        take_all(said)
