"""Django's PostgreSQL backend, with a pool that gets over a restart or a failover at once."""

import time
from collections.abc import Callable
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from oversight.database.sessions import Session, SharedSession

TRUSTED_FOR_SECONDS = 0.1


class _Dead(psycopg.OperationalError):
    """The pool had a connection, but the server did not answer on it."""


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.execute_wrappers.append(self._as_one_statement)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.pool is None:
            return super().get_new_connection(conn_params)
        try:
            return self._ready(super().get_new_connection(conn_params))
        except _Dead:
            return self._ready(super().get_new_connection(conn_params))

    def commit(self) -> None:
        super().commit()
        if self.connection is not None:
            self.connection.answered_at = time.monotonic()

    def close(self) -> None:
        if self.connection is not None and self.connection.closed and self.pool:
            self._replace_all()
        super().close()

    def chunked_cursor(self) -> Any:
        """A cursor in the server would stay behind in a session that others get next."""
        self.ensure_connection()
        if isinstance(self.connection, SharedSession) and self.autocommit:
            return self.cursor()
        return super().chunked_cursor()

    def _as_one_statement(self, execute: Callable[..., Any], *statement: Any) -> Any:
        if not isinstance(self.connection, Session):
            return execute(*statement)
        with self.wrap_database_errors, self.connection.one_statement():
            return execute(*statement)

    def _ready(self, connection: Session) -> Session:
        """Checks a connection that has been idle."""
        if time.monotonic() - connection.answered_at < TRUSTED_FOR_SECONDS:
            return connection  # No server restarts this quickly, and it spares a round trip.
        try:
            connection.cursor().execute("")
        except psycopg.Error as error:
            self._replace_all()
            self.pool.putconn(connection)
            raise _Dead(str(error)) from error
        connection.answered_at = time.monotonic()
        return connection

    def _replace_all(self) -> None:
        """Connections die together. Finding that out one by one would outlast any caller."""
        self.pool.drain()
