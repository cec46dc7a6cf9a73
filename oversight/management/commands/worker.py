import gc
import logging
from typing import Any

from django.core.management.base import CommandParser

from oversight.management.base import OversightCommand, positive_number
from oversight.processes.signals import stop_requests
from oversight.runtime import limit_database_waits

logger = logging.getLogger("oversight.worker")


class Command(OversightCommand):
    help = "Run one worker process, which sends steps and checks their outcomes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--threads",
            type=positive_number,
            default=128,
            metavar="N",
            help="how many calls to providers may be in flight (default: %(default)s)",
        )

    def handle(self, *, threads: int, **options: Any) -> None:
        # Brings in every connector, which `oversight --help` should not wait for.
        from approvals.workers.pool import work

        limit_database_waits()
        gc.freeze()  # What is loaded by now stays, so collections need not walk it.
        with stop_requests() as stop:
            logger.info("Working with %d threads", threads)
            work(threads, stop)
