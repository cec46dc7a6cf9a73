"""Gets the servers and the database ready for a command."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections

from oversight import environment, paths
from oversight.database import pooler
from oversight.database.backups import is_being_restored
from oversight.database.direct import connect_directly
from oversight.database.migrating import is_migrated
from oversight.database.sessions import Session
from oversight.embedded import Postgres, Redis, Server
from oversight.errors import SetupError


@contextmanager
def servers_running(*, durable: bool = True, must_answer: bool = True) -> Iterator[list[Server]]:
    """Starts or joins each server that the environment names no URL for, and yields those."""
    servers: list[Server] = [
        server
        for server in (Postgres(paths.data_dir(), durable=durable), Redis(paths.data_dir()))
        if not environment.text(server.url_setting)
    ]
    with ExitStack() as stack:
        for server in servers:
            stack.enter_context(server.in_use())
        if must_answer:
            pooler.require_no_surprise()
            connect_directly().close()
        stack.callback(_disconnect)
        yield servers


def why_no_database(error: Exception) -> str:
    cause = str(error).partition("\n")[0].removeprefix("connection failed: ").rstrip(".")
    advice = " Check DATABASE_URL." if environment.text("DATABASE_URL") else ""
    return f"Cannot use the database: {cause}.{advice}"


def require_no_restore() -> None:
    if is_being_restored():
        raise SetupError(
            "A restore of this database has not finished. If it was interrupted, run it again, "
            "or run `oversight restore --already-loaded` if the tables are there."
        )


def require_migrations() -> None:
    """The embedded database is ours to migrate. Anyone else's is migrated only on request."""
    if not is_migrated():
        if environment.text("DATABASE_URL"):
            raise SetupError("The database is not up to date. Run `oversight migrate` first.")
        call_command("migrate", verbosity=0)
    connection.close()


def limit_database_waits() -> None:
    """For web processes and workers. A command may take its time."""
    Session.is_serving = True
    _disconnect()


def use_data_dir(folder: Path) -> None:
    """Moves this process and its children to another data folder, before any server is used."""
    os.environ["OVERSIGHT_DATA_DIR"] = str(folder)
    connection.settings_dict.update(environment.database())
    settings.REDIS_URL = environment.redis_url()
    for queue in settings.RQ_QUEUES.values():
        queue["URL"] = settings.REDIS_URL


def default_base_url(url: str) -> None:
    """Gives this process and its children an address, unless the environment has one."""
    if not environment.text("OVERSIGHT_BASE_URL"):
        os.environ["OVERSIGHT_BASE_URL"] = url
        settings.BASE_URL = environment.base_url()
        settings.ALLOWED_HOSTS = environment.allowed_hosts(settings.BASE_URL)
        settings.CSRF_TRUSTED_ORIGINS = [settings.BASE_URL]


def _disconnect() -> None:
    connections.close_all()
    connection.close_pool()  # type: ignore[attr-defined]
