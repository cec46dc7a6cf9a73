import pytest

from tests.connectors.conftest import new_provider, provider
from tests.stripe.fake import FakeStripe

__all__ = ["new_provider", "provider"]


@pytest.fixture
def stripe():
    with FakeStripe() as fake:
        yield fake
