from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from approvals.models.sql import any_value, query
from approvals.saga.actors import Actor
from approvals.saga.state import Step
from approvals.saga.steps import step_id
from approvals.selectors.privacy.masking import masks_for

COLUMNS = ("by", "on_behalf_of", "decision", "revision", "note", "at", "via")
DECISIONS = f"""
    SELECT run_id, step_id, {", ".join(COLUMNS)}
    FROM approvals_decision WHERE step_id = ANY({any_value("steps", "uuid[]")}) ORDER BY id
"""


def decisions_on(
    actor: Actor, steps: Iterable[tuple[UUID, Step]]
) -> Mapping[UUID, list[dict[str, Any]]]:
    """By step id, oldest first. Each step comes with its run's id."""
    # Asked for by step, or each page of a batch's steps would read all of its decisions.
    runs_of = {step_id(run, one.key): run for run, one in steps if one.votes or one.revision > 1}
    found, masks = defaultdict(list), masks_for(actor, set(runs_of.values()))
    for run_id, row_id, *values in query(DECISIONS, {"steps": list(runs_of)}) if runs_of else ():
        decision = dict(zip(COLUMNS, values, strict=True))
        decision["on_behalf_of"] = decision["on_behalf_of"] or None
        mask = masks.get(run_id)
        found[row_id].append(decision | mask.changes(decision) if mask else decision)
    return found
