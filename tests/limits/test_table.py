"""docs/limits.md names each limit's setting or constant, and must give its value."""

import ast
import re
from importlib import import_module

from oversight.paths import CHECKOUT

ROW = re.compile(r"^\|[^|]+\| ([\d,]+)[^|]*\|[^|]+\| `([\w.]+)` \|$", re.M)
SETTINGS = {"OVERSIGHT_MAX_BODY_BYTES": "DATA_UPLOAD_MAX_MEMORY_SIZE"}
LIMITED = ("api", "catalog", "saga", "services")
# They shorten a text, and refuse nothing.
CUTS = {"catalog.actions.MAX_TITLE", "catalog.actions.MAX_LOCK"}


def documented():
    rows = ROW.findall((CHECKOUT / "docs/limits.md").read_text())
    return {name: int(value.replace(",", "")) for value, name in rows}


def test_the_table_gives_the_values_that_the_code_has(settings):
    def actual(name):
        if name.startswith("OVERSIGHT_"):
            return getattr(settings, SETTINGS.get(name, name.removeprefix("OVERSIGHT_")))
        module, _, constant = name.rpartition(".")
        package = "" if module.startswith("oversight") else "approvals."
        return getattr(import_module(package + module), constant)

    assert {name: actual(name) for name in documented()} == documented()


def test_the_table_leaves_no_limit_out():
    in_code = {
        f"{package}.{file.stem}.{target.id}"
        for package in LIMITED
        for file in (CHECKOUT / "approvals" / package).glob("*.py")
        for node in ast.parse(file.read_text()).body
        for target in getattr(node, "targets", ())
        if getattr(target, "id", "").startswith("MAX_")
    }
    in_code |= set(
        re.findall(r"OVERSIGHT_MAX_\w+", (CHECKOUT / "oversight/settings.py").read_text())
    )
    assert in_code - CUTS - documented().keys() == set()
