"""Django's PostgreSQL backend, with a pool that gets over a restarted server at once."""

import time
from typing import Any, ClassVar

import psycopg
from django.db.backends.postgresql import base

TRUSTED_FOR_SECONDS = 0.1


class _Dead(psycopg.OperationalError):
    """The pool had a connection, but the server did not answer on it."""


class DatabaseWrapper(base.DatabaseWrapper):
    idle_limit: ClassVar[str] = ""  # see `runtime.limit_idle_transactions`

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.pool is None:  # type: ignore[attr-defined]
            return super().get_new_connection(conn_params)
        try:
            return self._ready(super().get_new_connection(conn_params))
        except _Dead:
            # After a restart they are all dead. The pool's own health check would find that out
            # one connection at a time, pausing longer after each, until the caller timed out.
            self.pool.check()  # type: ignore[attr-defined]
            return self._ready(super().get_new_connection(conn_params))

    def commit(self) -> None:
        super().commit()
        if self.connection is not None:
            self.connection.answered_at = time.monotonic()

    def _ready(self, connection: Any) -> Any:
        """Sets up a connection that is new, and checks one that has been idle."""
        pool = self.pool  # type: ignore[attr-defined]
        try:
            if not hasattr(connection, "answered_at"):
                self._set_up(connection)
            elif time.monotonic() - connection.answered_at < TRUSTED_FOR_SECONDS:
                return connection  # No server restarts this quickly, and it spares a round trip.
            else:
                pool.check_connection(connection)
        except psycopg.Error as error:
            pool.putconn(connection)
            raise _Dead(str(error)) from error
        connection.answered_at = time.monotonic()
        return connection

    def _set_up(self, connection: Any) -> None:
        # Compiling a query takes longer than any of ours runs.
        connection.execute("SET jit = off")
        if self.idle_limit:
            connection.execute(f"SET idle_in_transaction_session_timeout = '{self.idle_limit}'")
