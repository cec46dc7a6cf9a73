"""Rows as the saga's `Run` and `Step`, whose fields have the columns' names."""

from dataclasses import fields
from uuid import UUID

from approvals import models
from approvals.saga.actors import Actor
from approvals.saga.errors import NotFound
from approvals.saga.state import Escalation, Run, Step
from approvals.selectors.privacy.masking import runs_as_seen_by
from approvals.selectors.runs.snapshots import READ, Loaded, snapshot
from approvals.selectors.visibility import visible_to

RUN_FIELDS = tuple(
    field.name for field in fields(Run) if field.name not in ("steps", "escalations", "journal")
)
STEP_FIELDS = tuple(field.name for field in fields(Step))
ESCALATION_FIELDS = tuple(field.name for field in fields(Escalation))


def load_run(run_id: UUID | str, actor: Actor, statement: str = READ) -> Loaded:
    loaded = snapshot(parse_id(run_id, "run"), statement)
    if loaded is None or not visible_to(actor).includes(loaded.run):
        raise NotFound("There is no such run.", code="run_not_found")
    return loaded


def read_run(run_id: UUID | str, actor: Actor) -> tuple[Run, int]:
    """The run as of one commit, and its version. It waits for no lock."""
    loaded = load_run(run_id, actor)
    return runs_as_seen_by(actor, [loaded.run])[0], loaded.bookkeeping.version


def existing_run_id(actor: Actor, text: UUID | str) -> UUID:
    run_id = parse_id(text, "run")
    if not visible_to(actor).runs.filter(id=run_id).exists():
        raise NotFound("There is no such run.", code="run_not_found")
    return run_id


def step_state(row: models.Step) -> Step:
    return Step(**{name: getattr(row, name) for name in STEP_FIELDS})


def escalation_state(row: models.Escalation) -> Escalation:
    return Escalation(**{name: getattr(row, name) for name in ESCALATION_FIELDS})


def parse_id(text: UUID | str, what: str) -> UUID:
    try:
        return text if isinstance(text, UUID) else UUID(text)
    except ValueError:
        raise NotFound(f"There is no such {what}.", code=f"{what}_not_found") from None
