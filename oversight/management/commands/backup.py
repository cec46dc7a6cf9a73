from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from oversight.database.backups import dump
from oversight.management.base import OversightCommand
from oversight.management.progress import progress


class Command(OversightCommand):
    help = "Write the whole database to a file, while Oversight keeps running."
    # A backup before an upgrade must be of the database as it is.
    needs_migrations = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        with progress(lambda: "Still writing"):
            dump(file)
        self.stdout.write(f"Wrote {file} ({file.stat().st_size:,} bytes). It is not encrypted.")
