"""`--quick` leaves out the tests that are marked `slow`."""

import pytest

# A test that starts a browser, a command or a server, or really commits, needs no mark by hand.
SLOW_FIXTURES = {"browser", "standalone", "data_dir", "transactional_db"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked slow")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
    if config.getoption("quick"):
        config.hook.pytest_deselected(
            items=[one for one in items if one.get_closest_marker("slow")]
        )
        items[:] = [one for one in items if not one.get_closest_marker("slow")]
