"""Steps whose records cannot be recognised: no reply has named them yet, or they are erased.

A record that could be such a step's is not judged, since nobody knows that no step made it.
"""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Max, Q
from django.db.models.functions import Right

from approvals import models
from approvals.catalog.books import CatalogBooks
from approvals.saga.books.judging import BookedStep, Sight
from approvals.saga.books.records import KEY, Record
from approvals.saga.vocabulary import NO_EFFECT
from approvals.services.books import entries
from approvals.services.books.subjects import Subject

STAMP_CHARS = 20


def note_nameless(
    reconciliation: models.Reconciliation,
    books: CatalogBooks,
    sight: Sight,
    subjects: Sequence[Subject],
) -> None:
    """Their entries are filed by amount, last attempt and first, where `may_be_a_steps` looks."""
    # A file may lack the column of keys, whatever `match` says.
    has_keys = reconciliation.source != models.Reconciliation.Source.FILE
    nameless = [
        (subject.entry_id, step, step.sent_between)
        for subject in subjects
        if (step := subject.step) and step.sent_between and not subject.records
        if step.action in books.spec.actions and _is_nameless(sight, step)
        if not (has_keys and KEY in books.parts[books.part_of(step.action)].match)
    ]
    attempts = models.Attempt.objects.filter(step__in=[step.id for _, step, _ in nameless])
    last_tried = dict(attempts.values_list("step").annotate(Max("started_at")))
    names = {}
    for entry_id, step, (first, last) in nameless:
        shelf = _shelf(
            books.part_of(step.action), step.amount if books.money else None, step.currency
        )
        names[entry_id] = f"{shelf}{_stamp(last_tried.get(step.id, last))}{_stamp(first)}"
    entries.rename(names)


def has_nameless(reconciliation: models.Reconciliation) -> bool:
    own = models.BookEntry.objects.filter(reconciliation=reconciliation)
    return own.filter(subject__startswith=entries.NAMELESS).exists()


def may_be_a_steps(reconciliation: models.Reconciliation, sight: Sight, record: Record) -> bool:
    if record.identifiers.get(KEY):
        return False
    earliest, latest = record.made_between or (reconciliation.since, reconciliation.until)
    tried_since = _stamp(earliest - sight.lag - entries.BOOKING_TAKES)
    alike = Q()
    for shelf in {_shelf(record.part, one, record.currency) for one in (record.amount, None)}:
        alike |= Q(subject__range=(shelf + tried_since, shelf + "9" * STAMP_CHARS))
    found = models.BookEntry.objects.filter(alike, reconciliation=reconciliation)
    by_then = _stamp(latest + sight.lag)
    return found.alias(first=Right("subject", STAMP_CHARS)).filter(first__lte=by_then).exists()


def _is_nameless(sight: Sight, step: BookedStep) -> bool:
    if step.is_under_way:
        return True
    if step.erased_at:
        return step.status not in NO_EFFECT
    # It may have got its identifiers after the records were matched.
    return step.settled_at is not None and step.settled_at >= sight.started_at


def _shelf(part: str, amount: int | None, currency: str) -> str:
    money = "" if amount is None else f"{amount}{currency}"
    return f"{entries.NAMELESS}{part}:{money}:"


def _stamp(moment: datetime) -> str:
    return f"{max(moment.timestamp(), 0):0{STAMP_CHARS}.6f}"
