"""What is due, and who is there to do it."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone

from approvals import models

SILENT_WORKER_IS_GONE_AFTER = timedelta(seconds=30)


def due_run_ids(now: datetime, limit: int) -> list[UUID]:
    due = models.Run.objects.filter(due_at__lte=now).order_by("due_at")
    return list(due.values_list("id", flat=True)[:limit])


def live_workers() -> list[models.WorkerHeartbeat]:
    since = timezone.now() - SILENT_WORKER_IS_GONE_AFTER
    return list(models.WorkerHeartbeat.objects.filter(seen_at__gt=since).order_by("name"))


def run_versions(run_ids: Collection[str]) -> dict[str, int]:
    rows = models.Run.objects.filter(id__in=run_ids).values_list("id", "version")
    return {str(run_id): version for run_id, version in rows}
