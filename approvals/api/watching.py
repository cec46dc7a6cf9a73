"""Knowing when a watched run has changed: at once through Redis, and surely through PostgreSQL."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from dataclasses import dataclass, field
from uuid import UUID

import redis.asyncio
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from approvals.engine.waking import CHANGES_CHANNEL
from approvals.selectors.operations.due import run_versions

POLL_SECONDS = 1.0
RECONNECT_SECONDS = 1.0


@dataclass(eq=False)
class Watch:
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    version: int | None = None  # the version that the waiter has seen


class Watcher:
    """One subscription and one query a second, however many requests wait."""

    def __init__(self) -> None:
        self._watches: defaultdict[str, set[Watch]] = defaultdict(set)
        self._tasks: list[asyncio.Task[None]] = []

    @contextmanager
    def watching(self, run_id: str) -> Iterator[Watch]:
        if not self._tasks:
            loops = (self._listen(), self._poll())
            self._tasks = [asyncio.create_task(loop, context=Context()) for loop in loops]
        try:
            run_id = str(UUID(run_id))
        except ValueError:
            run_id = str(UUID(int=0))  # The handler answers 404.
        watch = Watch()
        self._watches[run_id].add(watch)
        try:
            yield watch
        finally:
            self._watches[run_id].discard(watch)
            if not self._watches[run_id]:
                del self._watches[run_id]

    async def _listen(self) -> None:
        while True:
            with suppress(redis.RedisError, OSError):
                async with redis.asyncio.Redis.from_url(settings.REDIS_URL) as client:
                    await self._relay(client)
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _relay(self, client: redis.asyncio.Redis) -> None:
        async with client.pubsub(ignore_subscribe_messages=True) as subscription:
            await subscription.subscribe(CHANGES_CHANNEL)
            while True:
                if message := await subscription.get_message(timeout=POLL_SECONDS):
                    for watch in self._watches.get(message["data"].decode(errors="replace"), ()):
                        watch.changed.set()

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if not self._watches:
                continue
            versions = await asyncio.to_thread(_versions_of, list(self._watches))
            for run_id, version in versions.items():
                for watch in self._watches.get(run_id, ()):
                    if watch.version is not None and watch.version < version:
                        watch.changed.set()


def _versions_of(run_ids: list[str]) -> dict[str, int]:
    try:
        return run_versions(run_ids)
    except DatabaseError:
        return {}
    finally:
        connection.close()
