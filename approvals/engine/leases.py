"""Due times and leases, for all work that belongs to no run.

Taking a row moves its due time to the end of the lease, so the work of a worker that dies simply
falls due again. A holder writes only through `held`, which finds nothing after a takeover.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from approvals.models.leases import Leased
from approvals.models.sql import query
from approvals.models.writes import Writes

Row = TypeVar("Row", bound=Leased)
ANY_DUE = "SELECT FROM {} WHERE due_at <= %s ORDER BY due_at LIMIT 1"


def due(rows: QuerySet[Row], now: datetime) -> QuerySet[Row]:
    return rows.filter(due_at__lte=now).order_by("due_at", "pk")


def take(rows: QuerySet[Row], duration: timedelta, **changes: Any) -> Row | None:
    """Lease the row that has been due for longest. It never waits for another worker."""
    # Workers ask several times a second, and mostly in vain.
    if not query(ANY_DUE.format(rows.model._meta.db_table), [now := timezone.now()]):
        return None
    with transaction.atomic(savepoint=False):
        if row := _unclaimed(due(rows, now)).first():
            grant([row], duration, **changes)
    return row


def take_each(rows: QuerySet[Row], duration: timedelta, limit: int) -> Iterator[Row]:
    """Each is leased only when its turn comes, so a worker that dies delays just one."""
    for _ in range(limit):
        if (row := take(rows, duration)) is None:
            return
        yield row


def grant(rows: Sequence[Row], duration: timedelta, **changes: Any) -> datetime:
    """One lease on rows that the caller has chosen under a lock. Returns when it ends."""
    until = timezone.now() + duration
    changes |= {"lease": uuid4(), "due_at": until}
    writes = Writes()
    for row in rows:
        writes.update(type(row), changes, **{row._meta.pk.attname: row.pk})
        vars(row).update(changes)
    writes.flush()
    return until


def held(*rows: Row) -> QuerySet[Row]:
    """Those of one lease's rows that nobody has taken over."""
    return _stored(rows).filter(lease=rows[0].lease)


def extend(row: Leased, duration: timedelta, **progress: Any) -> bool:
    """Save how far long work has come, and go on. False: another has taken over, so stop.

    Call it first in the transaction that stores a page of results. Nobody can take over until
    that ends, so the page and the progress are stored together, and once.
    """
    progress["due_at"] = timezone.now() + duration
    if still_held := bool(held(row).update(**progress)):
        vars(row).update(progress)
    return still_held


def hand_back(*rows: Leased, due_at: datetime | None, **changes: Any) -> bool:
    """End the lease; without `due_at`, the work too. False: it was lost, and nothing is written."""
    return bool(reschedule(held(*rows), due_at, **changes))


def reschedule(rows: QuerySet[Row], due_at: datetime | None, **changes: Any) -> int:
    """Whoever holds one of these rows loses it."""
    return rows.update(due_at=due_at, lease=None, **changes)


def _unclaimed(rows: QuerySet[Row]) -> QuerySet[Row]:
    return rows.select_for_update(skip_locked=True, of=["self"])


def _stored(rows: Sequence[Row]) -> QuerySet[Row]:
    return type(rows[0])._default_manager.filter(pk__in=[row.pk for row in rows])
