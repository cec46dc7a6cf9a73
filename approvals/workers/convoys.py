"""Gathers the looks that a worker's threads want at the same time, for one transaction."""

import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from uuid import UUID

from approvals.models.errors import DATABASE_TROUBLE
from approvals.services.work import Assignment, Look, work_together
from approvals.workers.database import MAX_WAIT_FOR_TURN_SECONDS, release_database

logger = logging.getLogger(__name__)

CONVOYS_AT_ONCE = 2  # One is worked on while the other waits for the database.
MAX_RUNS_IN_A_CONVOY = 16

Outcomes = dict[UUID, Assignment | None]


class Convoys:
    """Nobody waits for company: a convoy takes whoever came while the last one was away."""

    def __init__(self) -> None:
        self._drivers = ThreadPoolExecutor(CONVOYS_AT_ONCE, thread_name_prefix="convoy")
        self._driving = 0
        self._waiting: list[tuple[Look, Future[Outcomes]]] = []
        self._lock = threading.Lock()

    def join(self, look: Look) -> Outcomes:
        """One look at a run at a time. If the run is not among the outcomes, it must go alone."""
        seat: Future[Outcomes] = Future()
        with self._lock:
            self._waiting.append((look, seat))
            if self._driving < CONVOYS_AT_ONCE:
                self._drivers.submit(self._drive)
                self._driving += 1
        wait([seat], MAX_WAIT_FOR_TURN_SECONDS)
        return {} if seat.cancel() else seat.result()

    def _drive(self) -> None:
        while members := self._next_members():
            outcomes: Outcomes = {}
            try:
                outcomes = work_together(look for look, _ in members)
            except DATABASE_TROUBLE as error:
                logger.debug("Runs go alone, since their convoy met trouble: %s", error)
            except Exception as error:  # Alone, the run that caused it raises again.
                logger.warning("Runs go alone, since their convoy raised %s", type(error).__name__)
            finally:
                for _, seat in members:
                    seat.set_result(outcomes)
                release_database()

    def _next_members(self) -> list[tuple[Look, Future[Outcomes]]]:
        with self._lock:
            # Results first: one that is lost in a crash becomes doubt.
            self._waiting.sort(key=lambda one: not one[0].done)
            members: list[tuple[Look, Future[Outcomes]]] = []
            while self._waiting and len(members) < MAX_RUNS_IN_A_CONVOY:
                look, seat = self._waiting.pop(0)
                if seat.set_running_or_notify_cancel():
                    members.append((look, seat))
            self._driving -= not members
            return members
