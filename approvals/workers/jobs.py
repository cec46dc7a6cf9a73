"""The one job: look at a run, and do whatever is due."""

import logging
import threading
import time
from contextlib import suppress
from uuid import UUID

from approvals.models.errors import DATABASE_TROUBLE
from approvals.saga.calls.work import Result, Work
from approvals.saga.errors import NotFound
from approvals.selectors.runs.snapshots import is_known_to_be_long
from approvals.selectors.runs.states import parse_id
from approvals.services.work import (
    Assignment,
    Look,
    work_alone,
    work_keep_result,
    work_note_fault,
    work_put_off,
)
from approvals.workers.bulkhead import bulkhead
from approvals.workers.calls import perform
from approvals.workers.convoys import Convoys
from approvals.workers.database import (
    database_turn,
    in_line,
    is_crowded,
    one_at_a_time,
    release_database,
)

logger = logging.getLogger(__name__)

# A result that cannot be stored becomes doubt, so it is worth outlasting a database restart.
KEEP_RESULT_SECONDS = 120
RECONNECT_SECONDS = 0.5

# Set when the process is told to stop: calls in flight finish, and no new ones are leased.
stopping = threading.Event()
# A worker process has them. Without, each look is a transaction of the caller's own.
convoys: Convoys | None = None


def look_at_run(run_id: str) -> None:
    try:
        if is_crowded(wanted := parse_id(run_id, "run")):
            return
        assignment = _look(wanted)
        while assignment is not None:
            assignment = _work_in_lane(assignment)
    except NotFound:
        logger.debug("Run %s is being changed, or is not in this database", run_id)
    except DATABASE_TROUBLE as error:
        logger.warning("Run %s must wait for the database: %s", run_id, error)
    except Exception as error:
        logger.exception("Looking at a run failed", extra={"run": run_id})
        with suppress(*DATABASE_TROUBLE):
            _note_fault(run_id, error)
    finally:
        release_database()


def _look(run_id: UUID, done: tuple[Work, Result] | None = None) -> Assignment | None:
    with one_at_a_time(run_id), in_line(is_new_job=not done), bulkhead.offering(run_id) as capacity:
        if stopping.is_set() and not done:
            return None
        if assignment := _take(Look(run_id, capacity, done, wants_more=not stopping.is_set())):
            capacity.unused.discard(assignment.lane)
        return assignment


def _take(look: Look) -> Assignment | None:
    if convoys and not is_known_to_be_long(look.run_id):
        release_database()
        if look.run_id in (outcomes := convoys.join(look)):
            return outcomes[look.run_id]
    with database_turn():
        return work_alone(look)


def _work_in_lane(first: Assignment) -> Assignment | None:
    """Returns the run's next call on another connection, if it has one."""
    lane = first.lane
    assignment: Assignment | None = first
    try:
        while assignment is not None and assignment.lane == lane:
            with bulkhead.calling(lane):
                result = perform(assignment)
            assignment = _hand_in(assignment, result)
        return assignment
    finally:
        bulkhead.pass_on(lane)


def _note_fault(run_id: str, error: Exception) -> None:
    try:
        work_note_fault(run_id, error)
    except Exception:
        work_put_off(run_id)


def _hand_in(assignment: Assignment, result: Result) -> Assignment | None:
    run_id, deadline = assignment.run.id, time.monotonic() + KEEP_RESULT_SECONDS
    while True:
        try:
            return _look(run_id, (assignment.work, result))
        except DATABASE_TROUBLE:
            if time.monotonic() > deadline:
                raise
            time.sleep(RECONNECT_SECONDS)
        except Exception:
            with suppress(Exception):
                work_keep_result(assignment, result)
            raise
