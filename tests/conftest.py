pytest_plugins = [
    "tests.support.browser",
    "tests.support.processes",
    "tests.support.oversight",
    "tests.support.servers",
    "tests.support.shop",
    "tests.support.slow",
]
