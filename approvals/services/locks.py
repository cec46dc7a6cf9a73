"""PostgreSQL advisory locks, held until the transaction ends."""

import hashlib
from collections.abc import Iterable

from django.db import connection


def take(*names: str) -> None:
    """Wait for the locks, in one order for everybody, so that no two callers deadlock."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_advisory_xact_lock(n) FROM unnest(%s::bigint[]) AS n",
            [_numbers(names)],
        )


def try_take(*names: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT bool_and(pg_try_advisory_xact_lock(n)) FROM unnest(%s::bigint[]) AS n",
            [_numbers(names)],
        )
        return bool(cursor.fetchone()[0])


def _numbers(names: Iterable[str]) -> list[int]:
    digests = (hashlib.sha256(name.encode()).digest() for name in names)
    return sorted({int.from_bytes(digest[:8], signed=True) for digest in digests})
