"""Locking runs and loading them, in one statement."""

from collections.abc import Collection
from enum import Enum
from functools import cache
from uuid import UUID

from django.conf import settings

from approvals.engine import locks
from approvals.models.sql import query
from approvals.saga.actors import Actor
from approvals.selectors.runs.snapshots import (
    CATALOG_VERSION,
    HAS_PAUSES,
    OF_RUN,
    OF_SHORT_RUNS,
    SHORT_SNAPSHOTS,
    SNAPSHOT,
    Loaded,
    short_snapshots,
)
from approvals.selectors.runs.states import load_run

MAX_WAIT_WITH_MANY_LOCKED = "250ms"
# A change looks up a few rows by their keys, so the first plan is the right one for good.
BY_INDEX = (
    "set_config('enable_seqscan', 'off', true), "
    "set_config('plan_cache_mode', 'force_generic_plan', true)"
)
BEFORE_START = f"""
    SELECT (SELECT id FROM approvals_run WHERE agent_id = %s AND key IN (%s, %s) LIMIT 1),
        {CATALOG_VERSION}, {HAS_PAUSES}, {BY_INDEX}
"""


class Lock(Enum):
    WAIT = "FOR NO KEY UPDATE OF run"
    IF_FREE = "FOR NO KEY UPDATE OF run SKIP LOCKED"  # Otherwise the run is not found.


def lock_and_load(run_id: UUID | str, actor: Actor, lock: Lock) -> Loaded:
    locks.require_transaction()
    return load_run(run_id, actor, _statement(lock, settings.LOCK_HOLDER_TIMEOUT))


def lock_and_load_short(run_ids: Collection[UUID]) -> list[Loaded]:
    """Those of the runs that are short, and that nobody is changing."""
    locks.require_transaction()
    return short_snapshots(run_ids, _statement_for_short_runs(settings.LOCK_HOLDER_TIMEOUT))


def lock_run_key(agent: str, key: str, erased_key: str) -> tuple[UUID | None, int | None, bool]:
    """The agent's run with this key, the catalog's version, and whether anything is paused."""
    locks.take(f"run {agent} {key}")
    ((run_id, catalog_version, has_pauses, *_),) = query(BEFORE_START, [agent, key, erased_key])
    return run_id, catalog_version, has_pauses


@cache
def _statement(lock: Lock, patience: str) -> str:
    return f"{SNAPSHOT}, {_settings(patience)} {OF_RUN} {lock.value}"


@cache
def _statement_for_short_runs(patience: str) -> str:
    impatience = f"set_config('lock_timeout', '{MAX_WAIT_WITH_MANY_LOCKED}', true)"
    columns = f"{SHORT_SNAPSHOTS}, {_settings(patience)}, {impatience}"
    return f"{columns} {OF_SHORT_RUNS} {Lock.IF_FREE.value}"


def _settings(patience: str) -> str:
    # A process that freezes while it holds the lock loses its connection, and so the lock.
    limit = f", set_config('idle_in_transaction_session_timeout', '{patience}', true)"
    return BY_INDEX + (limit if patience != "0" else "")
