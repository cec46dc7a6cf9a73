"""Keeping the marks by which related steps are found."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef

from approvals import models
from approvals.catalog import Catalog
from approvals.models.writes import Writes
from approvals.saga.state import Run, Step
from approvals.saga.steps import step_id
from approvals.saga.things.marks import MARKED_FIELDS, Mark, MarkKind, marks_of, touch_mark
from approvals.selectors.things.touches import touches_of

BATCH = 2000


def current_marks(step: Step, catalog: Catalog) -> frozenset[Mark]:
    return marks_of(step, touches_of(step, catalog))


def have_changed(step: Step, before: Mapping[str, Any] | None) -> bool:
    return before is None or any(getattr(step, name) != before[name] for name in MARKED_FIELDS)


def write_changes(
    writes: Writes,
    run: Run,
    changed: Iterable[Step],
    before: Mapping[str, Mapping[str, Any]],
    catalog: Catalog,
) -> None:
    added, removed = [], []
    for step in changed:
        if have_changed(step, earlier := before.get(step.key)):
            row_id, marks = step_id(run.id, step.key), current_marks(step, catalog)
            added += _rows(row_id, marks)
            if earlier:
                removed += _rows(row_id, current_marks(Step(**earlier), catalog) - marks)
    writes.insert(models.Mark, added, unless_there=True)
    writes.delete(models.Mark, removed)


def mark_stored_steps(earlier: Catalog, catalog: Catalog) -> None:
    """A new `touches` also relates the steps that were asked for before it was written."""
    for name, action in catalog.actions.items():
        known = earlier.actions[name].spec.touches if name in earlier.actions else ()
        if {one.source for one in action.spec.touches} <= {one.source for one in known}:
            continue
        steps = models.Step.objects.filter(action=name, declaration=None, run__erased_at=None)
        rows = steps.values_list("id", "args", "identifiers").iterator(BATCH)
        while batch := list(islice(rows, BATCH)):
            writes, added = Writes(), []
            for row_id, args, identifiers in batch:
                added += _rows(row_id, map(touch_mark, action.touches(args, identifiers)))
            writes.insert(models.Mark, added, unless_there=True)
            writes.flush()


def thin_out(run_id: UUID) -> None:
    """Of an erased run's arguments, only those that name another step's effect stay known."""
    marks = models.Mark.objects.filter(step__in=models.Step.objects.filter(run=run_id))
    named = models.Mark.objects.filter(kind=MarkKind.IDENTIFIER, digest=OuterRef("digest"))
    marks.filter(~Exists(named), kind=MarkKind.ARGUMENT).delete()
    marks.filter(kind=MarkKind.LOCK).delete()


def _rows(row_id: UUID, marks: Iterable[Mark]) -> list[dict[str, Any]]:
    return [{"step_id": row_id, **mark._asdict()} for mark in marks]
