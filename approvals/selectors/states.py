"""Rows as the saga's `Run` and `Step`, whose fields have the columns' names."""

from dataclasses import dataclass, fields
from typing import Any
from uuid import UUID

from django.db import transaction

from approvals import models
from approvals.saga.actors import SYSTEM, Ability, Actor
from approvals.saga.errors import NotFound
from approvals.saga.state import Escalation, Run, Step
from approvals.selectors.catalogs import CURRENT_VERSION

RUN_FIELDS = tuple(
    field.name for field in fields(Run) if field.name not in ("steps", "escalations", "journal")
)
STEP_FIELDS = tuple(field.name for field in fields(Step))
ESCALATION_FIELDS = tuple(field.name for field in fields(Escalation))


@dataclass
class Bookkeeping:
    """The columns of a run that the store keeps for itself."""

    version: int = 0
    event_count: int = 0
    event_head: str = ""
    escalation_count: int = 0
    faults: int = 0


BOOKKEEPING_FIELDS = tuple(field.name for field in fields(Bookkeeping))


def load_run(
    run_id: UUID | str, actor: Actor = SYSTEM, *, lock: bool = False
) -> tuple[Run, Bookkeeping]:
    return load_run_and_catalog(run_id, actor, lock=lock)[:2]


def load_run_and_catalog(
    run_id: UUID | str, actor: Actor, *, lock: bool
) -> tuple[Run, Bookkeeping, int | None]:
    """Also the number of the current catalog."""
    rows = models.Run.objects.filter(id=parse_id(run_id, "run"))
    if lock:
        rows = rows.select_for_update(no_key=True)
    row: Any = next(
        iter(rows.values(*RUN_FIELDS, *BOOKKEEPING_FIELDS, catalog=CURRENT_VERSION)), None
    )
    if row is None or not may_see(actor, row["agent_id"], row["participants"]):
        raise NotFound("There is no such run.", code="run_not_found")
    books = Bookkeeping(**{name: row.pop(name) for name in BOOKKEEPING_FIELDS})
    catalog_version = row.pop("catalog")
    run = Run(**row)
    steps: Any = models.Step.objects.filter(run=run.id).order_by("position").values(*STEP_FIELDS)
    run.steps = {step["key"]: Step(**step) for step in steps}
    if books.escalation_count:
        escalations: Any = models.Escalation.objects.filter(run=run.id).order_by("position")
        run.escalations = [Escalation(**one) for one in escalations.values(*ESCALATION_FIELDS)]
    return run, books, catalog_version


def read_run(run_id: UUID | str, actor: Actor) -> tuple[Run, int]:
    """The run as of one commit, and its version. It waits for no lock unless it must."""
    for _ in range(2):
        run, books = load_run(run_id, actor)
        if models.Run.objects.filter(id=run.id, version=books.version).exists():
            return run, books.version
    with transaction.atomic():
        run, books = load_run(run_id, actor, lock=True)
    return run, books.version


def existing_run_id(text: UUID | str) -> UUID:
    run_id = parse_id(text, "run")
    if not models.Run.objects.filter(id=run_id).exists():
        raise NotFound("There is no such run.", code="run_not_found")
    return run_id


def step_state(row: models.Step) -> Step:
    return Step(**{name: getattr(row, name) for name in STEP_FIELDS})


def run_state(row: models.Run) -> Run:
    """From a row whose `steps` and `escalations` have been prefetched."""
    run = Run(**{name: getattr(row, name) for name in RUN_FIELDS})
    for step in sorted(row.steps.all(), key=lambda step: step.position):
        run.steps[step.key] = step_state(step)
    for one in sorted(row.escalations.all(), key=lambda one: one.position):
        run.escalations.append(escalation_state(one))
    return run


def escalation_state(row: models.Escalation) -> Escalation:
    return Escalation(**{name: getattr(row, name) for name in ESCALATION_FIELDS})


def may_see(actor: Actor, creator: str, participants: tuple[str, ...]) -> bool:
    if actor.is_agent:
        return actor.name == creator or actor.name in participants
    if actor.kind == "person":
        actor.require(Ability.READ)
    return True


def parse_id(text: UUID | str, what: str) -> UUID:
    try:
        return text if isinstance(text, UUID) else UUID(text)
    except ValueError:
        raise NotFound(f"There is no such {what}.", code=f"{what}_not_found") from None
