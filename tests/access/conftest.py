from dataclasses import replace

import httpx
import pytest
from oidc_provider_mock import run_server_in_thread

from approvals.notifications.payload import OWN_MAIL_SERVER
from approvals.workers.couriers import deliver_one
from oversight.sign_in import SingleSignOn
from tests.access.helpers import Stranger
from tests.browser.conftest import served, visit  # noqa: F401 - fixtures
from tests.pages.visitors import Seen, Visitor


@pytest.fixture
def admin(site):
    site.add_person("ada", "admin")
    return Visitor("ada")


@pytest.fixture
def mailbox(shop, settings):
    settings.MAIL_SERVER = {"host": "127.0.0.1", "port": shop.smtp_port, "timeout": 10}
    settings.DEFAULT_FROM_EMAIL = "oversight@example.com"

    def once_a_worker_has_looked():
        while deliver_one(OWN_MAIL_SERVER):
            pass
        return shop.mailbox

    return once_a_worker_has_looked


class Provider:
    def __init__(self, http, settings):
        self._http, self._settings = http, settings

    def configure(self, **changes):
        self._settings.SSO = replace(self._settings.SSO, **changes)

    def knows(self, subject, groups=("Finance",), **claims):
        usual = {"preferred_username": subject, "email": f"{subject}@corp.example"}
        self._http.put(f"/users/{subject}", json={**usual, "groups": groups, **claims})

    def way_back(self, visitor, subject, start="/sign-in/sso", **form):
        self.asked = httpx.URL(visitor.client.get(start)["Location"])
        return self._http.post(self.asked, data={"sub": subject, **form}).headers["Location"]

    def sign_in(self, subject, visitor=None, **options):
        """Returns the browser, with the page that it ended on as `seen`."""
        visitor = visitor or Stranger()
        back = self.way_back(visitor, subject, **options)
        visitor.seen = Seen(visitor.client.get(back, follow=True))
        return visitor


@pytest.fixture
def provider(settings, monkeypatch):
    """A real OpenID Connect provider on loopback."""
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    with run_server_in_thread() as server:
        issuer = f"http://localhost:{server.server_port}"
        settings.BASE_URL = "http://testserver"
        settings.SSO = SingleSignOn(
            issuer=issuer,
            client_id="oversight",
            client_secret="the client's secret",
            name="Corp ID",
            scopes=("openid", "profile", "email"),
            groups_claim="groups",
            roles=(("operator", "Finance"), ("admin", "IT"), ("viewer", "Staff")),
            groups=(("finance", "Finance"),),
            is_only_way=False,
        )
        with httpx.Client(base_url=issuer, trust_env=False) as http:
            yield Provider(http, settings)
