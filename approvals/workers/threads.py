"""The threads of one worker process. Work reaches them from RQ, or straight from the sweeper."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from uuid import UUID

from approvals.engine import waking
from approvals.workers import jobs

logger = logging.getLogger(__name__)


class Threads:
    def __init__(self, count: int) -> None:
        self.count = count
        self._executor = ThreadPoolExecutor(count, thread_name_prefix="worker")
        self._in_hand: Counter[str] = Counter()  # by run
        self._changed = threading.Condition()

    def wait_for_room(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(self._has_room, seconds)

    def start(self, run_id: str, look: Callable[[], None]) -> None:
        with self._changed:
            if not jobs.stopping.is_set():
                self._executor.submit(self._do, run_id, look)
                self._in_hand[run_id] += 1

    def offer(self, run_ids: Iterable[UUID]) -> None:
        """Looks at as many as there is room for. The next sweep offers the others again."""
        with self._changed:
            for run_id in map(str, run_ids):
                if not self._has_room():
                    return
                if run_id not in self._in_hand:
                    self.start(run_id, partial(jobs.look_at_run, run_id))

    def wake(self, run_ids: list[UUID]) -> None:
        """For runs in line for a busy connection, which no sweep would find for a while."""
        if not waking.announce(due=run_ids):
            for run_id in map(str, run_ids):
                self.start(run_id, partial(jobs.look_at_run, run_id))

    def finish(self) -> None:
        """Starts nothing more, and waits for the calls in flight."""
        with self._changed:
            jobs.stopping.set()
        self._executor.shutdown()

    def _has_room(self) -> bool:
        return self._in_hand.total() < self.count

    def _do(self, run_id: str, look: Callable[[], None]) -> None:
        try:
            look()
        except Exception:
            logger.exception("A job failed", extra={"run": run_id})
        finally:
            with self._changed:
                self._in_hand[run_id] -= 1
                if not self._in_hand[run_id]:
                    del self._in_hand[run_id]
                self._changed.notify()
