"""Work that comes round by the clock, and that goes on after a failure."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

import redis

from approvals.models.errors import DATABASE_TROUBLE
from approvals.services.operations.chores import chore_do_if_due
from approvals.workers.database import release_database

logger = logging.getLogger(__name__)

MAX_SECONDS_BETWEEN_ASKING = 60


@dataclass
class Chore:
    """Every worker does it, by its own clock."""

    name: str
    do: Callable[[], object]
    every_seconds: float
    due_at: float = 0.0
    failing: bool = False

    def do_if_due(self) -> None:
        if time.monotonic() < self.due_at:
            return
        try:
            self.do()
            self.failing = False
        except Exception as error:
            expected = isinstance(error, (*DATABASE_TROUBLE, redis.RedisError))
            if not self.failing:
                logger.warning("Cannot %s: %s", self.name, error, exc_info=not expected)
            self.failing = True
        finally:
            release_database()
            self.due_at = time.monotonic() + self.every_seconds


def shared(name: str, do: Callable[[], object], every_seconds: float) -> Chore:
    """Every worker asks whether it is due, and one does it. `name` is the key of its row."""
    ask = partial(chore_do_if_due, name, do, timedelta(seconds=every_seconds))
    return Chore(name, ask, min(every_seconds, MAX_SECONDS_BETWEEN_ASKING))


def keep_doing(chores: Sequence[Chore], stop: threading.Event, tick_seconds: float) -> None:
    while not stop.is_set():
        for chore in chores:
            chore.do_if_due()
        stop.wait(tick_seconds)
