"""Chores that come round by the clock, and that one worker does for all."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from approvals import models
from approvals.engine import leases

LEASE = timedelta(seconds=30)


def chore_do_if_due(name: str, do: Callable[[], object], every: timedelta) -> None:
    """`do` makes one bounded pass. It must bear being overtaken, should it outlast its lease."""
    models.SharedChore.objects.get_or_create(name=name, defaults={"due_at": timezone.now()})
    if chore := leases.take(models.SharedChore.objects.filter(name=name), LEASE):
        try:
            do()
        finally:
            leases.hand_back(chore, due_at=timezone.now() + every)
