"""How much one caller may ask for. Only new work is refused, so a replay always gets its answer."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import redis
from django.conf import settings

from approvals import models
from approvals.engine.waking import REST_AFTER_FAILURE_SECONDS, queue_at
from approvals.saga.errors import Conflict, TooMany
from approvals.saga.state import Run, Step
from approvals.saga.values import canonical
from approvals.saga.vocabulary import StepStatus

MAX_RUN_CHARACTERS = 32_000_000
# So many smaller steps as a run can have do no harm, and weighing a run takes time.
LARGE_STEP_CHARACTERS = 10_000
WINDOW_SECONDS = 60
QUEUE_RETRY_SECONDS = 30
RECOUNT_SECONDS = 1.0


@dataclass
class Throttle:
    """Counts requests in Redis. A process draws them in lots, which spares most round trips."""

    window: int = 0
    drawn: dict[str, int] = field(default_factory=dict)  # by key. Below zero: it has run out
    failed_at: float = -1e9
    lock: threading.Lock = field(default_factory=threading.Lock)

    def admit(self, key: str) -> None:
        limit, now = settings.MAX_REQUESTS_PER_MINUTE, time.time()
        window = int(now // WINDOW_SECONDS)
        with self.lock:
            if window != self.window:
                self.window, self.drawn = window, {}
            drawn = self.drawn
            if (left := drawn.get(key, 0)) > 0:
                drawn[key] = left - 1
                return
        if left == 0 and (lot := self._draw(key, window, limit)):
            with self.lock:
                drawn[key] = max(drawn.get(key, 0), 0) + lot - 1
            return
        drawn[key] = -1
        raise TooMany(
            f"This key has made its {limit:,} requests for this minute.",
            code="too_many_requests",
            retry_after_seconds=int((window + 1) * WINDOW_SECONDS - now) + 1,
        )

    def _draw(self, key: str, window: int, limit: int) -> int:
        lot, name = max(1, limit // 1000), f"oversight:requests:{window}:{key}"
        if time.monotonic() < self.failed_at + REST_AFTER_FAILURE_SECONDS:
            return lot
        try:
            with queue_at(settings.REDIS_URL).connection.pipeline() as pipeline:
                pipeline.incrby(name, lot)
                pipeline.expire(name, 2 * WINDOW_SECONDS)
                total: int = pipeline.execute()[0]
        except (redis.RedisError, OSError):
            self.failed_at = time.monotonic()
            return lot
        return max(0, min(lot, limit - total + lot))


throttle = Throttle()
# By agent: how many more steps pass without a count, and until when.
_spare: dict[str, tuple[int, float]] = {}


def require_room_in_queue(agent: str, steps: Sequence[Step]) -> None:
    limit, (spare, until) = settings.MAX_PENDING_APPROVALS, _spare.get(agent, (0, 0.0))
    if len(steps) <= spare and time.monotonic() < until:
        _spare[agent] = (spare - len(steps), until)
        return
    pending = models.Step.objects.filter(status=StepStatus.NEEDS_APPROVAL, agent=agent).count()
    if pending >= limit:
        raise TooMany(
            f"The agent {agent} has {pending:,} requests waiting for approval, and may have "
            f"{limit:,}. Nothing new was started. Wait for people to decide, or withdraw some.",
            code="too_many_pending_approvals",
            retry_after_seconds=QUEUE_RETRY_SECONDS,
        )
    _spare[agent] = ((limit - pending) // 100, time.monotonic() + RECOUNT_SECONDS)


def require_room_in_run(run: Run, added: Step) -> None:
    """Every change loads the whole run, so its size is bounded as well as its length."""
    is_large = _size(added) > LARGE_STEP_CHARACTERS
    if is_large and sum(map(_size, run.steps.values())) > MAX_RUN_CHARACTERS:
        raise Conflict(
            f"A run's steps may hold {MAX_RUN_CHARACTERS:,} characters in all. Start another run.",
            code="run_too_large",
        )


def _size(step: Step) -> int:
    return len(canonical(step.args)) + len(step.reason)
