import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.test.testcases import LiveServerThread

from tests.browser.console import WIDE, sign_in


@pytest.fixture
def served(committing_site):
    """`site`, with pages at `.url`. It starts much sooner than `live`, and has no workers."""
    server = LiveServerThread("127.0.0.1", StaticFilesHandler)
    server.daemon = True
    server.start()
    server.is_ready.wait()
    committing_site.url = f"http://127.0.0.1:{server.port}"
    yield committing_site
    server.terminate()


@pytest.fixture
def visit(new_page):
    """Opens an address through the sign-in page. A script error or a policy violation fails."""
    faults = []

    def open_as(name, url, **options):
        page = new_page(**{"viewport": WIDE, **options})
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "console", lambda said: "Content Security" in said.text and faults.append(said.text)
        )
        page.goto(url)
        sign_in(page, name)
        return page

    yield open_as
    assert faults == []
