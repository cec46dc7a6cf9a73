"""In place of django-rq's, which tidies RQ's registries as it counts, and unpickles their jobs."""

import json
from typing import Any

import redis
from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from rq import Queue
from rq.worker_registration import get_keys

from approvals.engine.waking import queue_at, queues_on
from oversight.management.base import OversightCommand

AS_TEXT = "Queue: {name}\nJobs waiting: {jobs}\nWorkers: {workers}"


class Command(OversightCommand):
    help = "Show how many jobs wait in each of RQ's queues, and how many workers listen."
    needs_migrations = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("-j", "--json", action="store_true", help="print JSON")

    def handle(self, **options: Any) -> None:
        try:
            counts = [_count(queue) for queue in queues_on(queue_at(settings.REDIS_URL).connection)]
        except (redis.RedisError, OSError) as error:
            raise CommandError(f"Cannot use Redis. Check REDIS_URL. {error}") from None
        if options["json"]:
            self.stdout.write(json.dumps({"queues": counts}))
        else:
            self.stdout.write("\n\n".join(map(AS_TEXT.format_map, counts)))


def _count(queue: Queue) -> dict[str, object]:
    # A killed worker stays in RQ's list, but its own key expires.
    workers = sum(map(queue.connection.exists, get_keys(queue)))
    return {"name": queue.name, "jobs": queue.count, "workers": workers}
