"""A rewind within a run's own transactions: making the undos that are due, and letting them go."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from approvals import models
from approvals.models.sql import query
from approvals.models.writes import Writes
from approvals.saga.actors import Actor
from approvals.saga.flow import escalations
from approvals.saga.remedies import rewinding
from approvals.saga.remedies.rewinding import Order, Stays
from approvals.saga.state import Run, Step
from approvals.saga.steps import step_id
from approvals.saga.vocabulary import EscalationKind, Origin, StepStatus
from approvals.saga.world import World

Phase = models.RewindItem.Phase
ITEMS = "approvals_rewinditem AS item JOIN approvals_rewind AS rewind ON rewind.id = item.rewind_id"
COVERING = f"SELECT FROM {ITEMS} WHERE step_id = %s AND phase <> 'left' AND status <> 'stopped'"
# The run's items that are due, and those that it has not been told of.
TURNS = f"""
    WITH due AS (
        SELECT item.id, rewind_id FROM {ITEMS}
        WHERE run_id = %(run)s AND phase = 'due' AND status = 'running' FOR UPDATE OF item
    )
    SELECT item.id, step.key, phase, rewind.id, rewind.agent_id, created_by, rewind.created_at,
        left(note, {rewinding.REASON_CHARS + 1})
    FROM {ITEMS} JOIN approvals_step AS step ON step.id = item.step_id
    WHERE item.run_id = %(run)s AND rewind.id = ANY(ARRAY(SELECT rewind_id FROM due))
        AND (phase = 'due' OR step.rewind = '' OR (phase, step.rewind) = ('pending', 'reached'))
    ORDER BY item.position
"""


def order_of(rewind: models.Rewind) -> Order:
    return _order(rewind.pk, rewind.agent_id, rewind.created_by, rewind.created_at, rewind.note)


def make_due_undos(run: Run, world: World) -> dict[Any, dict[str, Any]]:
    """In a worker's look, so that all workers share in it, and an undo is leased as it is made.

    Returns what `update_items` is to write, once it is sure that the run will be stored.
    """
    if escalations.is_open(run, EscalationKind.STUCK):
        return {}
    items: defaultdict[Order, list[tuple[int, str, str]]] = defaultdict(list)
    for item_id, key, phase, *columns in query(TURNS, {"run": run.id}):
        items[_order(*columns)].append((item_id, key, phase))
    changes: dict[Any, dict[str, Any]] = {}
    for order, own in items.items():
        if not run.erased_at:
            to_come = {key: phase in (Phase.PENDING, Phase.DUE) for _, key, phase in own}
            rewinding.cover(run, order, to_come)
        for item_id, key, phase in own:
            if phase == Phase.DUE:
                changes[item_id] = _take_turn(run, world, order, run.steps[key])
    return changes


def update_items(changes: dict[Any, dict[str, Any]]) -> None:
    writes = Writes()
    for item_id, changed in changes.items():
        writes.update(models.RewindItem, changed, id=item_id)
    writes.flush()


def is_called_off(run: Run, step: Step) -> bool:
    """So Stop holds at once, though withdrawing thousands of undos takes a while."""
    if step.origin != Origin.REWIND or step.status != StepStatus.READY:
        return False
    return not query(f"{COVERING} AND status = 'running'", [step_id(run.id, step.target)])


def pause_in_the_way(pauses: list[models.Pause], run: Run, step: Step) -> models.Pause | None:
    for pause in pauses:
        covers = pause.covers(step.agent_id, step.action, step.connection, run.team)
        if pause.kind == pause.Kind.MANUAL and covers and not _is_exempt(pause, run, step):
            return pause
    return None


def _is_exempt(pause: models.Pause, run: Run, step: Step) -> bool:
    """From the pause on the agent as a whole. So is a person's retry of a rewind's undo."""
    if not (step.undoes and pause.agent) or pause.action or pause.connection:
        return False
    if step.origin in (Origin.REWIND, Origin.AGENT):
        return step.origin == Origin.REWIND
    return bool(query(COVERING, [step_id(run.id, step.target)]))


def _take_turn(run: Run, world: World, order: Order, step: Step) -> dict[str, Any]:
    """Returns what changes in its item."""
    if run.erased_at:
        return {"phase": Phase.LEFT, "stays": Stays.ERASED}
    if not rewinding.is_ripe(run, step):
        return {"phase": Phase.PENDING}
    undo = rewinding.undo(run, world, order, step)
    return {"phase": Phase.STARTED, "undo_id": undo and step_id(run.id, undo.key)}


def _order(number: int, agent: str, manager: str, at: datetime, note: str) -> Order:
    return Order(number, agent, Actor("person", manager), at, note)
