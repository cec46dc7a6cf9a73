import gc

pytest_plugins = [
    "tests.support.browser",
    "tests.support.commands",
    "tests.support.order",
    "tests.support.processes",
    "tests.support.oversight",
    "tests.support.reuse",
    "tests.support.servers",
    "tests.support.shop",
    "tests.support.slow",
]


def pytest_collection_finish():
    gc.freeze()  # Or each full collection walks all that the tests have imported.
