"""Pauses, with what they hold back."""

from django.db.models import Count

from approvals import models
from approvals.saga.actors import Actor
from approvals.saga.errors import NotFound
from approvals.saga.vocabulary import Blocker
from approvals.selectors.gate.other_runs import active_pauses
from approvals.selectors.visibility import visible_to


def pauses_with_steps_held(actor: Actor) -> list[tuple[models.Pause, int]]:
    blocked = visible_to(actor).steps.filter(blocker__in=[Blocker.PAUSE, Blocker.CONNECTION])
    counts = list(blocked.values_list("agent", "action", "connection").annotate(Count("id")))
    return [
        (pause, sum(row[3] for row in counts if pause.covers(*row[:3])))
        for pause in active_pauses()
    ]


def lately_lifted_pauses(limit: int = 20) -> list[models.Pause]:
    lifted = models.Pause.objects.filter(lifted_at__isnull=False)
    return list(lifted.order_by("-lifted_at")[:limit])


def pause_with_id(pause_id: int) -> models.Pause:
    if pause := models.Pause.objects.filter(id=pause_id).first():
        return pause
    raise NotFound("There is no such pause.", code="pause_not_found")
