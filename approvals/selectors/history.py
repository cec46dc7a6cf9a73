"""What happened in a run, and in steps like its own."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from approvals import models
from approvals.saga.state import Run, Step
from approvals.saga.vocabulary import StepStatus
from approvals.saga.voting import REJECT
from approvals.selectors.states import run_state

SIMILAR_WITHIN = timedelta(days=30)
MOST_SIMILAR = 5


def attempts_by_step(run_id: UUID) -> dict[UUID, list[models.Attempt]]:
    found = defaultdict(list)
    for attempt in models.Attempt.objects.filter(step__run=run_id).order_by("number"):
        found[attempt.step_id].append(attempt)
    return found


def decisions_by_step(run_id: UUID) -> dict[UUID, list[models.Decision]]:
    found = defaultdict(list)
    for decision in models.Decision.objects.filter(run=run_id).order_by("id"):
        found[decision.step_id].append(decision)
    return found


def events_of_kinds(run_id: UUID, *kinds: str) -> list[models.Event]:
    return list(models.Event.objects.filter(run=run_id, kind__in=kinds).order_by("sequence"))


def whole_runs(run_ids: Iterable[UUID]) -> dict[UUID, Run]:
    rows = models.Run.objects.filter(id__in=set(run_ids)).prefetch_related("steps", "escalations")
    return {row.id: run_state(row) for row in rows}


def similar_steps(run_id: UUID, step: Step) -> list[models.Step]:
    """The latest of this action in other runs: sent for this agent, or rejected by a person."""
    since = timezone.now() - SIMILAR_WITHIN
    others = models.Step.objects.filter(action=step.action).exclude(run=run_id)
    sent = others.filter(agent=step.agent_id, sent_at__gt=since).order_by("-sent_at")
    rejected = others.filter(
        status=StepStatus.REJECTED, decisions__decision=REJECT, decisions__at__gt=since
    ).order_by("-decisions__at")
    found = {one.id: one for one in (*sent[:MOST_SIMILAR], *rejected[:MOST_SIMILAR])}
    return sorted(found.values(), key=lambda one: one.updated_at, reverse=True)[:MOST_SIMILAR]
