"""Steps whose records cannot be recognised: no reply has named them yet, or they are erased.

A record that could be such a step's is not judged, since nobody knows that no step made it.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import product

from django.db.models import Q

from approvals import models
from approvals.catalog.books import CatalogBooks
from approvals.saga.books.judging import BookedStep, Sight
from approvals.saga.books.records import KEY, Record
from approvals.saga.vocabulary import NO_EFFECT, StepStatus
from approvals.services.books import entries
from approvals.services.books.subjects import Subject

RETRIES_TAKE = timedelta(hours=1)  # from a step's first attempt to the one that made its record
EVER = datetime.fromtimestamp(0, UTC)


def note_nameless(
    reconciliation: models.Reconciliation,
    books: CatalogBooks,
    sight: Sight,
    subjects: Sequence[Subject],
) -> None:
    """Their entries are filed by amount and time, where `may_be_a_steps` looks."""
    # A file may lack the column of keys, whatever `match` says.
    has_keys = reconciliation.source != models.Reconciliation.Source.FILE
    entries.rename(
        {
            subject.entry_id: _filed(
                books.part_of(step.action),
                step.amount if books.money else None,
                step.currency,
                step.sent_between[0],
                is_open=not step.erased_at and step.status != StepStatus.ACCEPTED,
            )
            for subject in subjects
            if (step := subject.step) and step.sent_between and not subject.records
            if step.action in books.spec.actions and _is_nameless(sight, step)
            if not (has_keys and KEY in books.parts[books.part_of(step.action)].match)
        }
    )


def has_nameless(reconciliation: models.Reconciliation) -> bool:
    own = models.BookEntry.objects.filter(reconciliation=reconciliation)
    return own.filter(subject__startswith=entries.NAMELESS).exists()


def may_be_a_steps(reconciliation: models.Reconciliation, sight: Sight, record: Record) -> bool:
    if record.identifiers.get(KEY):
        return False
    earliest, latest = record.made_between or (reconciliation.since, reconciliation.until)
    alike = Q()
    for amount, is_open in product({record.amount, None}, (True, False)):
        times = (EVER if is_open else earliest - sight.lag - RETRIES_TAKE, latest + sight.lag)
        ends = [_filed(record.part, amount, record.currency, at, is_open=is_open) for at in times]
        alike |= Q(subject__range=ends)
    return models.BookEntry.objects.filter(alike, reconciliation=reconciliation).exists()


def _is_nameless(sight: Sight, step: BookedStep) -> bool:
    if step.is_under_way:
        return True
    if step.erased_at:
        return step.status not in NO_EFFECT
    # It may have got its identifiers after the records were matched.
    return step.settled_at is not None and step.settled_at >= sight.started_at


def _filed(
    part: str, amount: int | None, currency: str, sent_at: datetime, *, is_open: bool
) -> str:
    """`is_open`: it was still being tried, so its record may be of any later time."""
    money = "" if amount is None else f"{amount}{currency}"
    return f"{entries.NAMELESS}{part}:{money}:{is_open:d}:{max(sent_at.timestamp(), 0):020.6f}"
