"""A worker's side of a run: lease a call, then hand in its result and lease the next."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.utils import timezone

from approvals.engine.changes import locked
from approvals.engine.convoys import change_together
from approvals.engine.loading import Lock
from approvals.engine.rewinds import make_due_undos, update_items
from approvals.engine.store import Store, make_due
from approvals.engine.world import DatabaseWorld
from approvals.saga.calls.work import Capacity, Checks, Result, Send, Work, lane_of
from approvals.saga.errors import ConnectorMissing
from approvals.saga.flow import progress
from approvals.saga.state import Run

FAULTS_BEFORE_SETTING_ASIDE = 3
PAUSE_AFTER_FAULT = timedelta(seconds=1)
PAUSE_WHILE_UNREADABLE = timedelta(minutes=1)


@dataclass(frozen=True)
class Assignment:
    run: Run
    work: Work
    catalog_version: int | None  # the current one, which has the credentials

    @property
    def lane(self) -> str:
        step = None if isinstance(self.work, Checks) else self.run.steps[self.work.step]
        return lane_of(self.run, step)


@dataclass(frozen=True)
class Look:
    """What a worker wants of a run: to hand in a call's result if it has one, and the next call."""

    run_id: UUID
    capacity: Capacity | None = None
    done: tuple[Work, Result] | None = None
    wants_more: bool = True


def work_alone(look: Look) -> Assignment | None:
    """With no result, raises `NotFound` if the run is being changed: that wakes it again."""
    with locked(look.run_id, lock=Lock.WAIT if look.done else Lock.IF_FREE) as (store, world):
        return _take(look, store, world)


def work_together(looks: Iterable[Look]) -> dict[UUID, Assignment | None]:
    """At different runs, in one transaction. A run that is missing needs `work_alone`."""
    return change_together({look.run_id: partial(_take, look) for look in looks})


def _take(look: Look, store: Store, world: DatabaseWorld) -> Assignment | None:
    run = store.run
    if not look.done:
        world.require_connectors(run)
    turns = make_due_undos(run, world) if world.has_due_undos else {}
    if look.done:
        work = progress.hand_in(
            run, world, *look.done, wants_more=look.wants_more, capacity=look.capacity
        )
        store.bookkeeping.faults = 0
    else:
        progress.advance(run, world)
        work = progress.next_work(run, world, look.capacity)
    update_items(turns)
    return Assignment(run, work, world.catalog_version) if work else None


def work_keep_result(done_work: Assignment, result: Result) -> None:
    """When drawing the consequences raises, what the provider said must still be kept."""
    if isinstance(done_work.work, Send):
        with locked(done_work.run.id) as (store, world):
            progress.keep_result(store.run, world, done_work.work, result)


def work_put_off(run_id: UUID | str) -> None:
    """For a run that cannot even be loaded, so that it does not stay first in every sweep."""
    make_due([run_id], timezone.now() + PAUSE_WHILE_UNREADABLE)


def work_note_fault(run_id: UUID | str, error: Exception) -> None:
    with locked(run_id) as (store, world):
        store.bookkeeping.faults += 1
        store.run.due_at = world.now + PAUSE_AFTER_FAULT * store.bookkeeping.faults
        if isinstance(error, ConnectorMissing):
            why = f"{error.message} Mend that on every worker, restart them, and resume."
        elif store.bookkeeping.faults >= FAULTS_BEFORE_SETTING_ASIDE:
            # Only the type: the text of an arbitrary error could hold a secret. The log has it.
            why = (
                f"Oversight keeps failing on this run and has set it aside: {type(error).__name__}"
            )
        else:
            return
        store.bookkeeping.faults = 0
        progress.set_aside(store.run, world, why)
