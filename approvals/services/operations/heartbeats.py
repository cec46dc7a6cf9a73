"""Workers say that they are there, so that people can see when none is."""

from datetime import timedelta

from django.utils import timezone

from approvals import models

KEPT_FOR = timedelta(hours=1)


def heartbeat_leave(name: str, threads: int) -> None:
    now, heartbeats = timezone.now(), models.WorkerHeartbeat.objects
    if not heartbeats.filter(name=name).update(seen_at=now):
        heartbeats.create(name=name, threads=threads, started_at=now, seen_at=now)
        heartbeats.filter(seen_at__lt=now - KEPT_FOR).delete()


def heartbeat_remove(name: str) -> None:
    models.WorkerHeartbeat.objects.filter(name=name).delete()
