from typing import Any

import psycopg
from django.db import connection


def connect_directly() -> psycopg.Connection[Any]:
    """A connection outside the pool. It fails at once and says why, where the pool would wait."""
    return psycopg.connect(**connection.get_connection_params(), autocommit=True)
