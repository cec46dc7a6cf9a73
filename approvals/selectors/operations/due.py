"""What is due, and who is there to do it."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone

from approvals import models
from approvals.models.sql import query

SILENT_WORKER_IS_GONE_AFTER = timedelta(seconds=30)


def due_runs(now: datetime, limit: int) -> dict[UUID, timedelta]:
    """By how much each is overdue, longest first."""
    due = "SELECT id, due_at FROM approvals_run WHERE due_at <= %s ORDER BY due_at LIMIT %s"
    return {run_id: now - due_at for run_id, due_at in query(due, [now, limit])}


def live_workers() -> list[models.WorkerHeartbeat]:
    since = timezone.now() - SILENT_WORKER_IS_GONE_AFTER
    return list(models.WorkerHeartbeat.objects.filter(seen_at__gt=since).order_by("name"))


def run_versions(run_ids: Collection[str]) -> dict[str, int]:
    versions = "SELECT id::text, version FROM approvals_run WHERE id = ANY(%s::uuid[])"
    return dict(query(versions, [list(run_ids)]))
