"""The longest tests start first, so that no core idles while the last of them runs alone."""

import pytest


def has_own_servers(item):
    uses_database = {"db", "transactional_db"}.intersection(item.fixturenames)
    return "data_dir" in item.fixturenames and not uses_database


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """pytest-django has just put them last, with all that do not use its database."""
    items.sort(key=has_own_servers, reverse=True)
