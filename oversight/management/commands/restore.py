from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandParser
from django.db import transaction

from approvals.notifications.text import counted
from approvals.services.access.accounts import COMMAND_LINE
from approvals.services.operations.restoring import database_restored
from oversight.database import backups
from oversight.errors import SetupError
from oversight.management.base import OversightCommand
from oversight.management.progress import Count, progress


class Command(OversightCommand):
    help = "Load a backup, pause everything, and doubt what may have been sent since."
    needs_migrations = False
    runs_during_restore = True

    def add_arguments(self, parser: CommandParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("file", type=Path, nargs="?", metavar="FILE")
        source.add_argument(
            "--already-loaded",
            action="store_true",
            help="for a database that came back from a snapshot or a point-in-time recovery",
        )
        parser.add_argument(
            "--nothing-ran-since",
            action="store_true",
            help="for a move: Oversight was stopped before the backup, so nothing is in doubt",
        )

    def prepare(self, options: dict[str, Any]) -> None:
        if options["file"] and not options["file"].is_file():
            raise SetupError(f"There is no file {options['file']}.")

    def handle(self, *, file: Path | None, nothing_ran_since: bool, **options: Any) -> None:
        if file:
            with progress(lambda: "Still loading"):
                backups.load(file)
        backups.require_tables()
        call_command("migrate", verbosity=0)
        if nothing_ran_since:
            backups.finish_restore()
            self.stdout.write("Restored. Never start Oversight on the old database again.")
            return
        runs = Count()
        with progress(lambda: f"Looked at {runs.done:,} runs"), transaction.atomic():
            restored = database_restored(COMMAND_LINE, runs.set)
            backups.finish_restore()
        self.stdout.write(
            f"Restored. The database knows nothing after {restored.since:%Y-%m-%d %H:%M:%S} UTC.\n"
            f"In doubt: {counted(restored.steps, 'step')} in {counted(restored.runs, 'run')}. "
            "Workers will ask the providers about them.\n"
            "Runs that were started later are lost, and would be sent again if agents ask again.\n"
            "Everything is paused until a manager lifts the pause. Read the runbook first."
        )
