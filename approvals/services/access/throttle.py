"""How many requests one key may make in each minute of the clock, across all web processes."""

import time

from django.conf import settings
from rq import Queue

from approvals.engine.waking import try_redis
from approvals.saga.errors import TooMany

WINDOW_SECONDS = 60


def request_admit(key: str) -> None:
    """Without Redis, nobody is refused."""
    window, elapsed = divmod(int(time.time()), WINDOW_SECONDS)
    counter = f"oversight:requests:{window}:{key}"

    def count(queue: Queue) -> int:
        made = queue.connection.incr(counter)
        if made == 1:
            queue.connection.expire(counter, 2 * WINDOW_SECONDS)
        return made

    if (try_redis(count) or 0) > (limit := settings.MAX_REQUESTS_PER_MINUTE):
        raise TooMany(
            f"This key has made its {limit:,} requests for this minute.",
            code="too_many_requests",
            retry_after_seconds=WINDOW_SECONDS - elapsed,
        )
