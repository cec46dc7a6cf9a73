"""Locking a run and loading it, in one statement."""

from enum import Enum
from functools import cache
from uuid import UUID

from django.conf import settings

from approvals.engine import locks
from approvals.models.sql import query
from approvals.saga.actors import Actor
from approvals.selectors.runs.snapshots import CATALOG_VERSION, HAS_PAUSES, OF_RUN, SNAPSHOT, Loaded
from approvals.selectors.runs.states import load_run

BEFORE_START = f"""
    SELECT (SELECT id FROM approvals_run WHERE agent_id = %s AND key IN (%s, %s) LIMIT 1),
        {CATALOG_VERSION}, {HAS_PAUSES}
"""


class Lock(Enum):
    WAIT = "FOR NO KEY UPDATE OF run"
    IF_FREE = "FOR NO KEY UPDATE OF run SKIP LOCKED"  # Otherwise the run is not found.


def lock_and_load(run_id: UUID | str, actor: Actor, lock: Lock) -> Loaded:
    locks.require_transaction()
    return load_run(run_id, actor, _statement(lock, settings.LOCK_HOLDER_TIMEOUT))


def lock_run_key(agent: str, key: str, erased_key: str) -> tuple[UUID | None, int | None, bool]:
    """The agent's run with this key, the catalog's version, and whether anything is paused."""
    locks.take(f"run {agent} {key}")
    ((run_id, catalog_version, has_pauses),) = query(BEFORE_START, [agent, key, erased_key])
    return run_id, catalog_version, has_pauses


@cache
def _statement(lock: Lock, patience: str) -> str:
    # A process that freezes while it holds the lock loses its connection, and so the lock.
    limit = f", set_config('idle_in_transaction_session_timeout', '{patience}', true)"
    return f"{SNAPSHOT}{limit if patience != '0' else ''} {OF_RUN} {lock.value}"
