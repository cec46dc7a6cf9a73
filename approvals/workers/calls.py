"""Making the call that a run has leased out. No database connection is held meanwhile."""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.utils import timezone

from approvals import connectors
from approvals.catalog import CatalogAction
from approvals.saga.calls.work import Checks, Result, Send
from approvals.saga.readings import Reading, Verdict
from approvals.saga.state import scope_of
from approvals.saga.values import JsonObject
from approvals.saga.vocabulary import STANDING, ProbeKind
from approvals.selectors.catalogs import catalog_at, pinned_action
from approvals.services.work import Assignment
from approvals.workers.database import release_database
from approvals.workers.logbook import log_attempt

# What must be left of the lease after the call, to commit its result.
TIME_TO_COMMIT = timedelta(seconds=1)


def perform(assignment: Assignment) -> Result:
    call = _prepare(assignment)
    release_database()
    started, result = time.monotonic(), call()
    if isinstance(assignment.work, Send) and isinstance(result, Reading):
        log_attempt(assignment.run, assignment.work, result, time.monotonic() - started)
    return result


def _prepare(assignment: Assignment) -> Callable[[], Result]:
    run, work = assignment.run, assignment.work
    if isinstance(work, Checks):
        catalog = catalog_at(run.catalog_version_id)
        check = partial(connectors.run_check, catalog, run.task)
        return lambda: [check(name, scope_of(run)) for name in work.names]

    step = run.steps[work.step]
    action, scope = pinned_action(step), scope_of(run, step)
    if isinstance(work, Send):
        return partial(_send, action, scope, work)
    if step.unconfirmed and step.status in STANDING and action.terms.has_lookup:
        scope = {**scope, "identifiers": {}}  # It is the earlier request that is looked for.
    keys = [step.idempotency_key, *reversed(step.earlier_keys)]
    probes: dict[ProbeKind, Callable[[], Result]] = {
        ProbeKind.OBSERVE: lambda: connectors.observe(action, scope, keys),
        ProbeKind.PRECONDITION: lambda: [connectors.check_precondition(action, scope)],
        ProbeKind.CONTEXT: lambda: connectors.fetch_context(action, scope),
        ProbeKind.PREVIEW: lambda: [connectors.fetch_preview(action, scope)],
    }
    return probes[work.kind]


def _send(action: CatalogAction, scope: JsonObject, work: Send) -> Reading:
    time_left = work.lease_until - TIME_TO_COMMIT - timezone.now()
    if time_left <= timedelta(0):
        return Reading(Verdict.RETRY, "Not sent: the worker was held up beyond its lease.")
    return connectors.send(action, scope, time_left)
