pytest_plugins = [
    "tests.support.browser",
    "tests.support.processes",
    "tests.support.servers",
    "tests.support.shop",
]
