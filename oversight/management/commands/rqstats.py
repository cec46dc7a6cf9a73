"""In place of django-rq's, which tidies RQ's registries as it counts, and unpickles their jobs."""

import json
from typing import Any

import redis
from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from rq.worker_registration import get_keys

from approvals.engine.waking import queue_at
from oversight.management.base import OversightCommand


class Command(OversightCommand):
    help = "Show how many jobs wait in RQ's queue, and how many workers listen."
    needs_migrations = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("-j", "--json", action="store_true", help="print JSON")

    def handle(self, **options: Any) -> None:
        queue = queue_at(settings.REDIS_URL)
        try:
            # A killed worker stays in RQ's list, but its own key expires.
            jobs, workers = queue.count, sum(map(queue.connection.exists, get_keys(queue)))
        except (redis.RedisError, OSError) as error:
            raise CommandError(f"Cannot use Redis. Check REDIS_URL. {error}") from None
        if options["json"]:
            counts = {"name": queue.name, "jobs": jobs, "workers": workers}
            self.stdout.write(json.dumps({"queues": [counts]}))
        else:
            self.stdout.write(f"Queue: {queue.name}\nJobs waiting: {jobs}\nWorkers: {workers}")
