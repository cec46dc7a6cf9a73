"""The `oversight_reviewer` fixture, which pytest finds once the client is installed."""

import os
from collections.abc import Iterator

import pytest

from oversight_client.testing import Reviewer


@pytest.fixture
def oversight_reviewer() -> Iterator[Reviewer]:
    """A person who approves, edits, rejects and answers by script, at OVERSIGHT_URL."""
    token = os.environ.get("OVERSIGHT_REVIEWER_TOKEN")
    if not token:
        pytest.fail(
            "Set OVERSIGHT_REVIEWER_TOKEN to the token that "
            "`oversight user add NAME --role operator --token` prints.",
            pytrace=False,
        )
    with Reviewer(token, agent=os.environ.get("OVERSIGHT_REVIEWER_AGENT", "")) as reviewer:
        yield reviewer
