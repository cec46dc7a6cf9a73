from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from approvals.models.sql import query
from approvals.saga.actors import Actor
from approvals.saga.state import Step
from approvals.selectors.privacy.masking import masks_for

COLUMNS = ("by", "decision", "revision", "note", "at")
DECISIONS = f"""
    SELECT run_id, step_id, {", ".join(COLUMNS)}
    FROM approvals_decision WHERE run_id = ANY(%s) ORDER BY id
"""


def decisions_on(
    actor: Actor, steps: Iterable[tuple[UUID, Step]]
) -> Mapping[UUID, list[dict[str, Any]]]:
    """By step id, oldest first. Each step comes with its run's id."""
    run_ids = {run_id for run_id, step in steps if step.votes or step.revision > 1}
    found, masks = defaultdict(list), masks_for(actor, run_ids)
    for run_id, step_id, *values in query(DECISIONS, [list(run_ids)]) if run_ids else ():
        decision = dict(zip(COLUMNS, values, strict=True))
        found[step_id].append(decision | masks[run_id].changes(decision) if masks else decision)
    return found
