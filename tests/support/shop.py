import pytest

from oversight.demo.shop import Shop


@pytest.fixture
def shop(monkeypatch):
    """A running shop, whose secrets are in SHOP_TOKEN and SHOP_CALLBACK_SECRET."""
    with Shop() as running:
        monkeypatch.setenv("SHOP_TOKEN", running.token)
        monkeypatch.setenv("SHOP_CALLBACK_SECRET", running.callback_secret)
        monkeypatch.setenv("SHOP_URL", running.url)
        monkeypatch.setenv("SHOP_SMTP_PORT", str(running.smtp_port))
        yield running
