"""Prepared SQL, for the few statements that every step or every page goes through.

Building them anew with the ORM took several times as long as running them.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections

Fields = Mapping[str, Any]


def query(statement: str, values: Sequence[Any] | Fields = ()) -> list[tuple[Any, ...]]:
    """The server keeps the plan once a connection has seen the statement a few times."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    # Django's usual cursors put the values into the text, which leaves nothing to prepare.
    driver = database.connection
    usual, driver.cursor_factory = driver.cursor_factory, psycopg.Cursor
    try:
        cursor = database.cursor()
    finally:
        driver.cursor_factory = usual
    with cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.rownumber is not None else []


def any_value(name: str, kind: str) -> str:
    """A parameter that the planner cannot read, so it keeps one plan and stops seeking a better."""
    return f"(SELECT %({name})s::{kind})::{kind}"
