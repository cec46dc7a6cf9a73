from typing import Any

from django.core.management.commands import migrate

from oversight.database.migrating import migration_lock


class Command(migrate.Command):
    help = "Create or update the database's tables."

    def handle(self, *args: Any, **options: Any) -> None:
        with migration_lock():
            super().handle(*args, **options)
