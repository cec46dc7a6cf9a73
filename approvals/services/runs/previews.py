"""Asking the saga what it would do. Nothing here is stored or sent."""

from dataclasses import dataclass
from uuid import uuid4

from approvals import connectors
from approvals.engine.world import DatabaseWorld
from approvals.saga.actors import Actor
from approvals.saga.approving.assessing import Assessment
from approvals.saga.errors import Invalid
from approvals.saga.flow.ending import serves_undo
from approvals.saga.intake import planning
from approvals.saga.intake.planning import RunRequest
from approvals.saga.intake.references import references_in
from approvals.saga.remedies import counterparts, rollback
from approvals.saga.state import Run, Step, scope_of
from approvals.saga.values import Json, JsonObject
from approvals.saga.vocabulary import IN_FLIGHT, STANDING, UNSENT, Purpose
from approvals.selectors.catalogs import pinned_action


@dataclass(frozen=True)
class PlannedStep:
    step: Step
    assessment: Assessment
    request: JsonObject | None


@dataclass(frozen=True)
class Undoing:
    step: Step
    undo: Step  # as it would be sent. `detail` says why, if it cannot be


@dataclass(frozen=True)
class RollbackPreview:
    undone: list[Undoing]  # in the order in which they would go
    in_flight: list[Step]  # waited for, and then undone or listed
    cancelled: list[Step]
    remaining: list[Step]


def dry_run(agent: Actor, request: RunRequest) -> tuple[Run, list[PlannedStep]]:
    agent.require_agent()
    world = DatabaseWorld()
    run = planning.start(world, agent, request, uuid4(), world.catalog_version)
    gates = planning.rehearse(run, world)
    return run, [PlannedStep(step, gate, request_of(run, step)) for step, gate in gates]


def request_of(run: Run, step: Step) -> JsonObject | None:
    """The exact request, with a stand-in for each identifier that is still to come."""
    if step.by_agent:
        return None
    scope = {**scope_of(run, step), "args": _with_stand_ins(step.args)}
    try:
        return connectors.render(pinned_action(step), scope)
    except Invalid:
        return None


def rollback_preview(run: Run) -> RollbackPreview:
    world = DatabaseWorld()
    skipped = {undo.target for undo in rollback.undos_to_skip(run)}
    effects = [step for step in rollback.effects_to_undo(run) if step.key not in skipped]
    undone = [Undoing(step, _undo_of(run, world, step)) for step in effects]
    covered = {step.key for one in undone for step in (one.step, one.undo)}
    forward = [
        step
        for step in run.steps.values()
        if not serves_undo(run, step) and step.key not in covered
    ]
    return RollbackPreview(
        undone,
        in_flight=[step for step in forward if step.status in IN_FLIGHT],
        cancelled=[step for step in forward if step.status in UNSENT],
        remaining=[step for step in forward if step.status in STANDING or step.remaining],
    )


def undo_preview(run: Run, step: Step) -> Step:
    """The step that undoing this one would send."""
    return _undo_of(run, DatabaseWorld(), step)


def completion_preview(run: Run, step: Step) -> Step:
    existing = run.remedy_of(step, Purpose.COMPLETE)
    return existing or counterparts.draft(run, DatabaseWorld(), step, Purpose.COMPLETE)


def _undo_of(run: Run, world: DatabaseWorld, step: Step) -> Step:
    existing = run.remedy_of(step, Purpose.UNDO)
    if existing and existing.intent:
        return existing
    drafted = counterparts.draft(run, world, step, Purpose.UNDO)
    return counterparts.adoptable(run, world, drafted) or drafted


def _with_stand_ins(value: Json) -> Json:
    if isinstance(value, dict) and "$from" in value:
        return "".join(f"<{name} from {key}>" for _, key, name in references_in(value))
    if isinstance(value, dict):
        return {name: _with_stand_ins(item) for name, item in value.items()}
    return [_with_stand_ins(item) for item in value] if isinstance(value, list) else value
