"""A worker's side of a run: lease a call, then hand in its result and lease the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeAlias
from uuid import UUID

from approvals.saga import dispatch, done, evidence, progress, sending
from approvals.saga.readings import Finding, Reading, Verdict
from approvals.saga.state import Run
from approvals.saga.vocabulary import ProbeKind
from approvals.saga.work import Checks, Probe, Send, Work
from approvals.saga.world import World
from approvals.services.changes import locked

FAULTS_BEFORE_SETTING_ASIDE = 3
PAUSE_AFTER_FAULT = timedelta(seconds=1)

Result: TypeAlias = Reading | Sequence[Finding]


@dataclass(frozen=True)
class Assignment:
    run: Run
    work: Work


def work_lease(run_id: UUID | str) -> Assignment | None:
    with locked(run_id) as (store, world):
        progress.advance(store.run, world)
        work = progress.next_work(store.run, world)
        store.books.faults = 0 if work is None else store.books.faults
    return Assignment(store.run, work) if work else None


def work_hand_in(done_work: Assignment, result: Result, *, wants_more: bool) -> Assignment | None:
    # After a 401 the hold is only there once this transaction has committed.
    refused = isinstance(result, Reading) and result.verdict == Verdict.UNAUTHORIZED
    with locked(done_work.run.id) as (store, world):
        run = store.run
        work: Work | None = _record(run, world, done_work.work, result)
        progress.advance(run, world)
        if work is None and wants_more and not refused:
            work = progress.next_work(run, world)
        store.books.faults = 0
    return Assignment(run, work) if work else None


def work_keep_result(done_work: Assignment, result: Result) -> None:
    """When drawing the consequences raises, what the provider said must still be kept."""
    if isinstance(done_work.work, Send):
        with locked(done_work.run.id) as (store, world):
            _record(store.run, world, done_work.work, result)


def work_note_fault(run_id: UUID | str, error: Exception) -> None:
    with locked(run_id) as (store, world):
        store.books.faults += 1
        store.run.due_at = world.now + PAUSE_AFTER_FAULT * store.books.faults
        if store.books.faults >= FAULTS_BEFORE_SETTING_ASIDE:
            store.books.faults = 0
            # Only the type: the text of an arbitrary error could hold a secret. The log has it.
            progress.set_aside(store.run, world, type(error).__name__)


def _record(run: Run, world: World, work: Work, result: Result) -> Send | None:
    match work, result:
        case Send(), Reading() as reading:
            sending.record_attempt(run, world, run.steps[work.step], work.number, reading)
        case Probe(), Reading() as reading:
            evidence.record_observation(run, world, work, reading)
        case Probe(kind=ProbeKind.PRECONDITION), [finding]:
            return dispatch.record_precondition(run, world, work, finding)
        case Probe(), [*findings]:
            progress.record_facts(run, work, findings)
        case Checks(), [*findings]:
            done.record_checks(run, world, work, findings)
    return None
