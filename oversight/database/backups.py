"""pg_dump and pg_restore, on whichever database is in use."""

import os
import subprocess
import tempfile
from pathlib import Path

from django.db import connection
from psycopg import pq
from psycopg.conninfo import make_conninfo

from oversight.database import pooler
from oversight.database.direct import connect_directly
from oversight.database.migrating import migration_lock
from oversight.embedded.programs import postgres_client
from oversight.errors import SetupError

# While this table exists, no other command starts: a worker would send what has been sent before.
RESTORING = "oversight_restoring"
OTHER_TABLES = f"""
    SELECT tablename FROM pg_tables
    WHERE schemaname NOT IN ('pg_catalog', 'information_schema') AND tablename != '{RESTORING}'
"""


def dump(file: Path) -> None:
    """The file gets its name once it is whole, and only its owner can read it."""
    if file.exists():
        raise SetupError(f"{file} exists already. Choose another name.")
    _require_own_session("pg_dump")
    require_tables()  # A wrong folder or URL must not yield a backup of nothing.
    try:
        with tempfile.NamedTemporaryFile(dir=file.parent, prefix=f".{file.name}.") as draft:
            _run("pg_dump", "--format=custom", "--no-owner", f"--file={draft.name}")
            os.fsync(draft.fileno())
            Path(draft.name).rename(file)
            Path(draft.name).touch()  # for the clean-up to find
    except OSError as error:
        raise SetupError(f"Cannot write {file}: {error.strerror}.") from None


def load(file: Path) -> None:
    """Fills an empty database, and leaves it marked as being restored."""
    _require_own_session("pg_restore")
    with migration_lock(), connect_directly() as database:
        if table := database.execute(OTHER_TABLES).fetchone():
            raise SetupError(
                f"The database is not empty: it has the table {table[0]}. Nothing was changed. "
                "Point DATABASE_URL at a new database, or OVERSIGHT_DATA_DIR at a new folder."
            )
        database.execute(f"CREATE TABLE IF NOT EXISTS {RESTORING} ()")
        try:
            options = ("--single-transaction", "--no-owner", "--no-privileges", "--no-comments")
            _run("pg_restore", *options, str(file.absolute()))
        finally:
            if not database.execute(OTHER_TABLES).fetchone():
                database.execute(f"DROP TABLE {RESTORING}")
        database.execute("ANALYZE")


def require_tables() -> None:
    if "approvals_event" not in connection.introspection.table_names():
        raise SetupError("This database has none of Oversight's tables. Is it the right one?")


def is_being_restored() -> bool:
    with connect_directly() as database:
        return database.execute("SELECT to_regclass(%s)", [RESTORING]).fetchone() != (None,)


def finish_restore() -> None:
    connection.cursor().execute(f"DROP TABLE IF EXISTS {RESTORING}")


def _require_own_session(program: str) -> None:
    """Its empty search path would reach other clients, and might not reach its own transaction."""
    if pooler.shares_sessions():
        raise SetupError(
            f"{program} is not safe through a pooler in transaction mode. Nothing was changed. "
            "For this command, let DATABASE_URL name PostgreSQL itself, or a pool in session mode."
        )


def _run(program: str, *arguments: str) -> None:
    with connect_directly() as database:
        major = database.info.server_version // 10_000
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    options = {k: v for k, v in connection.get_connection_params().items() if k in known}
    password = str(options.pop("password", "")) or os.environ.get("PGPASSWORD", "")
    address = make_conninfo("", **options)
    # Everybody on the machine can read a command line.
    environment = {**os.environ, "PGPASSWORD": password}
    path = str(postgres_client(program, major))
    command = [path, "--no-password", f"--dbname={address}", *arguments]
    done = subprocess.run(
        command, env=environment, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise SetupError(f"{program} failed. {done.stderr.strip()[-1000:]}")
