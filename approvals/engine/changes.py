"""The one way in which a run changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from approvals import models
from approvals.engine import cards, nudges, outbox, pauses, waking
from approvals.engine.loading import Lock, lock_and_load
from approvals.engine.store import Store
from approvals.engine.world import DatabaseWorld
from approvals.saga import teams
from approvals.saga.actors import SYSTEM, Actor
from approvals.saga.flow import escalations, progress, timers
from approvals.saga.state import Run
from approvals.saga.vocabulary import UNSENT, EscalationKind, Purpose


@contextmanager
def changing(
    run_id: UUID | str, actor: Actor = SYSTEM, *, deciding: bool = False
) -> Iterator[tuple[Run, DatabaseWorld]]:
    """Lock the run for one transition, then draw its consequences and store it all.

    A person must be of its team. For `deciding` a guest will do: `saga.rights` checks the step.
    """
    with locked(run_id, actor) as (store, world):
        if not (actor.is_agent or (deciding and teams.takes_part(actor, store.run))):
            teams.require_member(actor, store.run.team)
        store.run.require_not_erased()
        store.run.require_real()
        # A deadline counts from when it passed, not from when a worker noticed.
        if not escalations.is_open(store.run, EscalationKind.STUCK):
            timers.fire(store.run, world)
        yield store.run, world
        progress.advance(store.run, world)


@contextmanager
def locked(
    run_id: UUID | str, actor: Actor = SYSTEM, lock: Lock = Lock.WAIT
) -> Iterator[tuple[Store, DatabaseWorld]]:
    with transaction.atomic():
        loaded = lock_and_load(run_id, actor, lock)
        store = Store(loaded.run, loaded.bookkeeping)
        world = DatabaseWorld.knowing(loaded.catalog_version, has_pauses=loaded.has_pauses)
        world.has_due_undos = loaded.has_due_undos
        yield store, world
        commit(store, world)


def commit(store: Store, world: DatabaseWorld) -> None:
    store.save(world.now, world.catalog)
    changed, due = follow_up(store, world)
    transaction.on_commit(lambda: waking.announce(changed=changed, due=due))


def follow_up(store: Store, world: DatabaseWorld) -> tuple[set[UUID], set[UUID]]:
    """What a stored change does beyond its run. Returns the runs to announce: changed, and due."""
    run = store.run
    cards.follow_change(store, world.catalog, world.now)  # First: a new card needs no update.
    if run.journal.entries:
        outbox.follow_change(run, store.steps_before, world.catalog, world.now)
    concerned = _runs_of_rival_updates(store, world) | _runs_that_are_offset(store)
    nudges.nudge(concerned)
    unblocked = [*pauses.follow_change(store, world), *concerned]
    # Nobody waits for an attempt to start.
    is_awaited = len(run.journal.entries) > len(run.journal.attempts_started)
    changed = {run.id} if is_awaited and not store.is_new else set()
    due = [run.id] if run.due_at is not None and run.due_at <= world.now else []
    return changed, {*due, *unblocked}


def _runs_of_rival_updates(store: Store, world: DatabaseWorld) -> set[UUID]:
    """When an update moves, those of other runs may be overtaken, or free to go."""
    return {
        UUID(rival.run_id)
        for step in store.changed_steps
        if step.is_update and step.intent and (before := store.steps_before.get(step.key))
        if (before["status"], before["remaining_cleared"]) != (step.status, step.remaining_cleared)
        for rival in world.unsettled_elsewhere(store.run, step)
        if rival.status in UNSENT
    }


def _runs_that_are_offset(store: Store) -> set[UUID]:
    """When an offset moves, its step's undo may be for another amount, or no longer complete."""
    offset = [
        row_id
        for step in store.changed_steps
        if step.purpose != Purpose.UNDO and (before := store.steps_before.get(step.key))
        if any(before[name] != getattr(step, name) for name in ("status", "unconfirmed", "vouched"))
        for row_id in step.counts_against
    ]
    if not offset:
        return set()
    steps = models.Step.objects.filter(id__in=offset, run__erased_at=None, run__is_sample=False)
    return set(steps.exclude(run=store.run.id).values_list("run", flat=True))
