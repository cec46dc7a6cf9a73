"""Each place that states the release's version states the same one."""

import re
import tomllib

import pytest

from oversight.paths import CHECKOUT

VERSION = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]


@pytest.mark.parametrize(
    "path",
    [
        "client/pyproject.toml",
        "approvals/api/urls.py",
        "approvals/api/mcp/server.py",
        "approvals/connectors/mcp/session.py",
        "docs/compatibility.md",
    ],
)
def test_it_states_the_servers_version(path):
    text = (CHECKOUT / path).read_text(encoding="utf-8")
    assert re.findall(r'(?:\bversion ?= ?"|\bnow )(\d[\d.]*\d|\d)', text) == [VERSION]
