from collections.abc import Iterator
from typing import Any

import psycopg
from django import db
from django.core.management.base import CommandError

from approvals.notifications.text import counted
from oversight import doctor, runtime
from oversight.errors import SetupError
from oversight.logs import printable
from oversight.management.base import OversightCommand


class Command(OversightCommand):
    help = "Check the servers, tables, workers, catalog secrets, clock and address."
    # A database that does not answer is one finding among others.
    needs_database = False

    def handle(self, **options: Any) -> None:
        failed = 0
        for finding in _findings():
            failed += finding.level == "FAIL"
            self.stdout.write(printable(f"{finding.level:<5} {finding.subject:<11} {finding.text}"))
        if failed:
            raise CommandError(f"Found {counted(failed, 'problem')}.")


def _findings() -> Iterator[doctor.Finding]:
    with runtime.servers_running(must_answer=False):
        try:
            yield from doctor.examine_database()
        except (psycopg.OperationalError, db.OperationalError) as error:
            yield doctor.Finding("FAIL", "PostgreSQL", runtime.why_no_database(error))
        except SetupError as error:
            yield doctor.Finding("FAIL", "PostgreSQL", str(error))
        yield from doctor.examine_the_rest()
