"""PostgreSQL advisory locks, held until the transaction ends."""

import hashlib
from collections.abc import Iterable

from django.db import connection
from django.db.transaction import TransactionManagementError

from approvals.models.sql import query

EACH = "FROM unnest(%s::bigint[]) AS n"


def take(*names: str) -> None:
    """Wait for the locks, in one order for everybody, so that no two callers deadlock."""
    require_transaction()
    query(f"SELECT pg_advisory_xact_lock(n) {EACH}", [_numbers(names)])


def try_take(*names: str) -> bool:
    require_transaction()
    return bool(
        query(f"SELECT bool_and(pg_try_advisory_xact_lock(n)) {EACH}", [_numbers(names)])[0][0]
    )


def require_transaction() -> None:
    if not connection.in_atomic_block:
        raise TransactionManagementError("Outside a transaction, a lock would be gone at once.")


def _numbers(names: Iterable[str]) -> str:
    digests = (hashlib.sha256(name.encode()).digest() for name in names)
    numbers = sorted({int.from_bytes(digest[:8], signed=True) for digest in digests})
    return "{" + ",".join(map(str, numbers)) + "}"
