"""What the console's lists need beyond their rows."""

from collections.abc import Iterable
from decimal import Decimal
from math import ceil, floor
from uuid import UUID

from django.db.models import Count, Q, QuerySet

from approvals import models
from approvals.saga.money import UNUSUAL_EXPONENTS
from approvals.saga.vocabulary import Purpose, StepStatus


def steps_by_id(step_ids: Iterable[UUID]) -> dict[UUID, models.Step]:
    return models.Step.objects.select_related("run").in_bulk(list(step_ids))


def within_amounts(
    steps: QuerySet[models.Step], least: Decimal | None, most: Decimal | None
) -> QuerySet[models.Step]:
    """The bounds are in major units of whichever currency a step has."""
    if least is None and most is None:
        return steps
    wanted = Q(pk__in=[])
    by_exponent = {2: ~Q(currency__in=list(UNUSUAL_EXPONENTS))}
    for exponent in set(UNUSUAL_EXPONENTS.values()):
        codes = [code for code, digits in UNUSUAL_EXPONENTS.items() if digits == exponent]
        by_exponent[exponent] = Q(currency__in=codes)
    for exponent, currencies in by_exponent.items():
        scale, bounds = 10**exponent, currencies
        if least is not None:
            bounds &= Q(amount__gte=ceil(least * scale))
        if most is not None:
            bounds &= Q(amount__lte=floor(most * scale))
        wanted |= bounds
    return steps.filter(wanted)


def step_counts(run_ids: Iterable[UUID]) -> dict[UUID, dict[str, int]]:
    forward = Q(purpose=Purpose.FORWARD)
    rows = (
        models.Step.objects.filter(run__in=list(run_ids))
        .values("run")
        .annotate(
            total=Count("id", filter=forward),
            verified=Count("id", filter=forward & Q(status=StepStatus.SUCCEEDED)),
            undone=Count("id", filter=forward & Q(status=StepStatus.COMPENSATED)),
            waiting=Count("id", filter=Q(status=StepStatus.NEEDS_APPROVAL)),
            left=Count("id", filter=~Q(remaining="") & Q(remaining_cleared=False)),
        )
    )
    names = ("total", "verified", "undone", "waiting", "left")
    return {
        run: dict(zip(names, counts, strict=True))
        for run, *counts in rows.values_list("run", *names)
    }
