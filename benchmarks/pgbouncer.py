"""A real PgBouncer in front of an embedded PostgreSQL, reached only by its socket."""

import os
import shutil
import signal
from pathlib import Path

import psycopg

from oversight.embedded import Postgres, Server
from oversight.embedded.account import account, handed_over
from oversight.embedded.postgres import PORT, USER

PROGRAM = shutil.which("pgbouncer", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
NOT_INSTALLED = "PgBouncer is not installed. On Debian: apt-get install pgbouncer"


class PgBouncer(Server):
    name = "pgbouncer"
    title = "PgBouncer"
    url_setting = "DATABASE_URL"
    stop_signals = (signal.SIGTERM, signal.SIGKILL)

    def __init__(self, data_dir: Path, postgres: Postgres, **options: object) -> None:
        super().__init__(data_dir)
        self._postgres, self._options = postgres, options

    @property
    def url(self) -> str:
        return self.url_of("postgres")

    def url_of(self, database: str) -> str:
        return f"postgresql://{USER}@/{database}?host={self.socket_dir}&port={PORT}"

    @property
    def pid_file(self) -> Path:
        return self.socket_dir / "pid"

    def _launch(self, alive: int) -> None:
        if PROGRAM is None:
            raise RuntimeError(NOT_INSTALLED)
        with (
            handed_over(self.socket_dir) as (folder, own),
            handed_over(self._postgres.socket_dir) as (server, theirs),
        ):
            options = {
                "unix_socket_dir": folder,
                "listen_port": PORT,
                "pidfile": folder / "pid",
                "auth_type": "any",
                "pool_mode": "transaction",
                "max_client_conn": 900,
                "log_connections": 0,
                "log_disconnections": 0,
                **self._options,
            }
            lines = ["[databases]", f"* = host={server} port={PORT} user={USER}", "[pgbouncer]"]
            lines += [f"{name} = {value}" for name, value in options.items()]
            configuration = self.socket_dir / "pgbouncer.ini"
            configuration.write_text("\n".join([*lines, ""]))
            configuration.chmod(0o644)
            self._spawn([PROGRAM, folder / configuration.name], [alive, own, theirs], **account())

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True
