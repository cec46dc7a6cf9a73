from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from oversight.database.direct import lock_holder

# The two-number form has its own key space, apart from the one-number locks on business data.
MIGRATION_LOCK = (0x4F565253, 1)


@contextmanager
def migration_lock() -> Iterator[None]:
    """Lets processes that start together, on any number of hosts, migrate one after another."""
    with lock_holder() as holder:
        holder.execute("SELECT pg_advisory_xact_lock(%s, %s)", MIGRATION_LOCK)
        yield


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())
