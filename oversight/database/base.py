"""Django's PostgreSQL backend, with a pool that gets over a restarted server at once."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        pool = self.pool  # type: ignore[attr-defined]
        if pool is None:
            return connection
        try:
            pool.check_connection(connection)
        except psycopg.Error:
            # After a restart they are all dead. The pool's own health check would find that out
            # one connection at a time, pausing longer after each, until the caller timed out.
            pool.putconn(connection)
            pool.check()
            return super().get_new_connection(conn_params)
        return connection
