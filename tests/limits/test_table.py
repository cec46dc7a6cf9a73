"""docs/limits.md names each limit's setting or constant, and must give its value."""

import ast
import re
from importlib import import_module

from oversight.paths import CHECKOUT

ROW = re.compile(r"^\|[^|]+\| ([\d,]+)[^|]*\|[^|]+\| `([\w.]+)` \|$", re.M)
SETTINGS = {"OVERSIGHT_MAX_BODY_BYTES": "DATA_UPLOAD_MAX_MEMORY_SIZE"}
LIMITED = ("api", "catalog", "engine", "saga", "services")
# They shorten a text, size a batch or pace some work, and refuse nothing that a caller sends.
CUTS = {
    "api.waiting.MAX_ASKED_AT_ONCE",
    "catalog.actions.MAX_LOCK",
    "catalog.actions.MAX_TITLE",
    "engine.loading.MAX_WAIT_WITH_MANY_LOCKED",
    "engine.pauses.MAX_GAP_BETWEEN_TRIES",
    "engine.pauses.MAX_WOKEN_AT_ONCE",
    "engine.search_terms.MAX_TERMS_PER_VALUE",
    "engine.totals.MAX_CHANGES_PER_FOLD",
    "engine.waking.MAX_JOBS_READ",
    "saga.approving.quorum.MAX_ORDERS_TRIED",
    "saga.calls.attempts.MAX_BACKOFF",
    "saga.calls.attempts.MAX_RETRY_AFTER",
    "saga.calls.evidence.MAX_GAP",
    "saga.calls.evidence.MAX_WATCH",
    "saga.flow.progress.MAX_TRIED_IN_A_LOOK",
    "saga.flow.sequencing.MAX_NAMED",
    "saga.messages.MAX_QUOTE_CHARS",
    "saga.things.changes.MAX_CHANGES_NAMED",
    "saga.things.changes.MAX_SHOWN_CHARS",
    "saga.things.kin.MAX_KIN",
    "saga.things.marks.MAX_MARKED_CHARS",
    "saga.world.MAX_DUPLICATES_NAMED",
    "services.access.links.MAX_ACCOUNTS_PER_ADDRESS",
    "services.forms.submitting.MAX_GAP_BETWEEN_CLICKS",
    "services.notifying.deliveries.MAX_IN_A_DIGEST",
    "services.notifying.deliveries.MAX_TRIES",
    "services.overview.counting.MAX_CHAIN_LINKS",
    "services.overview.figures.MAX_GAPS",
}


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
        ".".join([*file.relative_to(CHECKOUT / "approvals").with_suffix("").parts, target.id])
        for package in LIMITED
        for file in (CHECKOUT / "approvals" / package).rglob("*.py")
        for node in ast.parse(file.read_text()).body
        for target in getattr(node, "targets", ())
        if getattr(target, "id", "").startswith("MAX_")
    }
    in_code |= set(
        re.findall(r"OVERSIGHT_MAX_\w+", (CHECKOUT / "oversight/settings.py").read_text())
    )
    assert in_code - CUTS - documented().keys() == set()
