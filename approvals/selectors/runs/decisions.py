from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from approvals.models.sql import query
from approvals.saga.state import Step

COLUMNS = ("by", "decision", "revision", "note", "at")
DECISIONS = f"""
    SELECT step_id, {", ".join(COLUMNS)} FROM approvals_decision WHERE run_id = ANY(%s) ORDER BY id
"""


def decisions_on(steps: Iterable[tuple[UUID, Step]]) -> Mapping[UUID, list[dict[str, Any]]]:
    """By step id, oldest first, in one query at most. Each step comes with its run's id."""
    run_ids = {run_id for run_id, step in steps if step.votes or step.revision > 1}
    found = defaultdict(list)
    for step_id, *values in query(DECISIONS, [list(run_ids)]) if run_ids else ():
        found[step_id].append(dict(zip(COLUMNS, values, strict=True)))
    return found
