"""The changes to a catalog after which a repeated request could not be recognised."""

from collections.abc import Iterator

from django.db.models import Q
from django.utils import timezone

from approvals import models
from approvals.catalog import Catalog, CatalogAction
from approvals.catalog.checks.shapes import field_of
from approvals.notifications.text import counted
from approvals.saga.vocabulary import SETTLED, STANDING


def unmatchable_steps(old: Catalog, new: Catalog) -> Iterator[str]:
    added = sorted(new.actions.keys() - old.actions.keys())
    for name, was in old.actions.items():
        if name in new.actions:
            cause = _lost_identity(was, new.actions[name])
        else:
            cause = f"The action {name} is gone, and {', '.join(added)} is new" if added else ""
        if cause and (count := _recent_steps(was)):
            yield (
                f"{cause}. If that is a renaming, a request that repeats one of its "
                f"{counted(count, 'recent step')} is no longer held as a duplicate. "
                "Have a rule ask for approval until those have aged."
            )


def _lost_identity(was: CatalogAction, now: CatalogAction) -> str:
    names = was.terms.identity
    gone = [name for name in names if field_of(now.schema, name) is None]
    if not gone or set(names) & set(now.terms.identity):
        return ""
    return f"The action {was.name} has lost {', '.join(gone)}, which identified its requests"


def _recent_steps(action: CatalogAction) -> int:
    since = timezone.now() - action.terms.duplicate_window
    counting = ~Q(status__in=SETTLED) | Q(status__in=STANDING, settled_at__gt=since)
    return models.Step.objects.filter(counting, action=action.name).count()
