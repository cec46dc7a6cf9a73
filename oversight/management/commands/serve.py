from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.core.management.base import CommandParser
from django.db import connection

from oversight.management.base import OversightCommand, whole_number
from oversight.processes.listener import add_address_options
from oversight.processes.serving import open_site, serving, wait_until_healthy
from oversight.processes.signals import stop_requests
from oversight.secret_key import secret_key


class Command(OversightCommand):
    help = "Migrate, then run the web server and the workers, restarting whatever dies."
    needs_migrations = False

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_options(parser)
        parser.add_argument(
            "--workers",
            type=whole_number,
            default=1,
            metavar="N",
            help="how many worker processes to run (default: %(default)s)",
        )

    def prepare(self, options: dict[str, Any]) -> None:
        self.listener = open_site(options["host"], options["port"])
        secret_key()

    def handle(self, *, workers: int, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        has_people = get_user_model().objects.exists()
        connection.close()
        with stop_requests() as stop, serving(self.listener, self.servers, workers=workers):
            if wait_until_healthy(self.listener, stop):
                self.stdout.write(f"Oversight is ready at {settings.BASE_URL}")
                if not has_people:
                    self.stdout.write(
                        "Nobody can sign in yet. Run `oversight user add NAME --role operator`."
                    )
                self.stdout.flush()
            stop.wait()
