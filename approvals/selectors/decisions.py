from collections import defaultdict
from collections.abc import Iterable, Mapping
from uuid import UUID

from approvals import models
from approvals.saga.state import Step
from approvals.saga.steps import step_id


def decisions_on(steps: Iterable[tuple[UUID, Step]]) -> Mapping[UUID, list[models.Decision]]:
    """By step id, oldest first, in one query at most. Each step comes with its run's id."""
    ids = [step_id(run_id, step.key) for run_id, step in steps if step.votes or step.revision > 1]
    found = defaultdict(list)
    for decision in models.Decision.objects.filter(step__in=ids).defer("args").order_by("id"):
        found[decision.step_id].append(decision)
    return found
