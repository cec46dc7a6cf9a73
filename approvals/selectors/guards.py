"""What the gate needs to know about other runs."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Count, Q, Sum

from approvals import models
from approvals.saga.state import Step
from approvals.saga.vocabulary import NO_EFFECT, POSSIBLE, STANDING, UNSENT, StepStatus
from approvals.saga.world import Duplicate, Totals

MOST_DUPLICATES_SHOWN = 10


def active_pauses() -> list[models.Pause]:
    return list(models.Pause.objects.filter(lifted_at__isnull=True).order_by("id"))


def duplicates_of(run_id: UUID, step: Step, since: datetime) -> list[Duplicate]:
    in_doubt = Q(status__in=POSSIBLE) | Q(unconfirmed=True)
    settled = Q(status__in=STANDING) | Q(status=StepStatus.REJECTED, rejected_by="person")
    rows = (
        models.Step.objects.filter(intent=step.intent)
        # Doubt does not age: it counts until somebody has cleared it up.
        .filter(
            (in_doubt & (Q(remaining_cleared=False) | Q(sent_at__gt=since)))
            | (settled & Q(settled_at__gt=since))
        )
        .exclude(run=run_id)
        .order_by("-created_at")
        .values_list("run_id", "run__title", "key", "status")
    )
    return [Duplicate(str(run), *rest) for run, *rest in rows[:MOST_DUPLICATES_SHOWN]]


def recent_use(run_id: UUID, step: Step, since: datetime) -> Totals:
    sent = Q(sent_at__gt=since) & ~Q(status__in=NO_EFFECT | UNSENT)
    cleared_earlier = Q(status=StepStatus.READY)
    if step.cleared_at is not None:
        cleared_earlier &= Q(cleared_at__lt=step.cleared_at)
    totals = (
        models.Step.objects.filter(sent | cleared_earlier, agent=step.agent_id, action=step.action)
        .exclude(run=run_id)
        .aggregate(count=Count("*"), sum=Sum("amount", filter=Q(currency=step.currency)))
    )
    return Totals(totals["count"], totals["sum"] or 0)


def lock_holder(run_id: UUID, lock: str) -> str | None:
    """The title of the other run that holds the lock."""
    holders = models.Step.objects.filter(lock=lock, holds_lock=True).exclude(run=run_id)
    return next(iter(holders.values_list("run__title", flat=True)), None)


def rate_frees_up_at(action: str, count: int, per: timedelta, now: datetime) -> datetime | None:
    attempts = models.Attempt.objects.filter(action=action, started_at__gt=now - per)
    starts = attempts.order_by("-started_at").values_list("started_at", flat=True)
    oldest = next(iter(starts[count - 1 : count]), None)
    return oldest and oldest + per
