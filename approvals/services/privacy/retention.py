"""Erasing what is older than the installation keeps it."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from approvals import models
from approvals.engine.scrubbing import at_rest, lock_if_at_rest, scrub_run
from approvals.saga.actors import SYSTEM

RUNS_PER_BATCH = 20


def retention_apply() -> int:
    """Erase one batch of the runs that have outlived the retention period."""
    if settings.RETENTION_DAYS is None:
        return 0
    cutoff = timezone.now() - timedelta(days=settings.RETENTION_DAYS)
    old = at_rest(models.Run.objects.filter(ended_at__lt=cutoff, erased_at=None))
    erased = 0
    for run_id in old.order_by("ended_at").values_list("id", flat=True)[:RUNS_PER_BATCH]:
        with transaction.atomic():
            run = lock_if_at_rest(run_id)
            if run and run.ended_at and run.ended_at < cutoff and not run.erased_at:
                scrub_run(run, SYSTEM, "retention")
                erased += 1
    return erased


def sign_ins_forget_expired() -> None:
    """Sessions hold form drafts, and the throttle's counters hold IP addresses."""
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    models.SignInCounter.objects.filter(expires__lt=now).delete()
    models.SignInLink.objects.filter(expires_at__lt=now).delete()
