"""Who has which request open. It is a courtesy, so it lives in Redis and may be lost."""

import time
from collections import defaultdict
from typing import Any
from uuid import UUID

from rq import Queue

from approvals.engine.waking import try_redis
from approvals.saga.actors import Actor

KEY = "oversight:presence"
LASTS_SECONDS = 12


def presence_exchange(person: Actor, step_id: UUID | None) -> dict[UUID, list[str]]:
    """Say which step this person has open, and learn who else has which."""

    def exchange(queue: Queue) -> Any:
        now, pipeline = time.time(), queue.connection.pipeline()
        if step_id:
            pipeline.zadd(KEY, {f"{step_id} {person.name}": now})
        pipeline.zremrangebyscore(KEY, 0, now - LASTS_SECONDS)
        pipeline.zrangebyscore(KEY, 0, now + LASTS_SECONDS)
        return pipeline.execute()[-1]

    entries = try_redis(exchange) or []
    # Oldest first, so each person's latest entry wins.
    latest = {name: UUID(step) for step, name in (e.decode().split(" ", 1) for e in entries)}
    others = defaultdict(list)
    for name, step in sorted(latest.items()):
        if name != person.name:
            others[step].append(name)
    return dict(others)
