import pytest

from tests.notifications.channels import Post, Receiver


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture
def post(site, receiver):
    return Post(site, receiver)
