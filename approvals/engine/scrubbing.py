"""Removing content from one run, or from one chain, in a way that the record accounts for."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from approvals import models
from approvals.engine.record import chained
from approvals.models.events import ERASURE
from approvals.saga.actors import Actor
from approvals.saga.journal import Entry
from approvals.saga.steps import erased_step_key
from approvals.saga.values import digest
from approvals.selectors.privacy.mentions import REMARKS, Mention, path_to_run

ERASED = "Erased"
KEYS, KEY_LISTS = ("key", "target", "replaces"), ("needs", "failed_before")

# The amount stays, and so does the intent, a digest that goes on holding back duplicates.
BLANK_STEP: dict[str, Any] = {
    "title": F("action"),
    **dict.fromkeys(("reason", "lock", "over_budget", "detail", "observation"), ""),
    "business_status": "",
    **{name: {} for name in ("args", "requested_args", "identifiers")},
    **dict.fromkeys(("recipients", "holds", "context", "earlier_identifiers", "problems"), ()),
    **dict.fromkeys(("claims", "reports"), ()),
    **dict.fromkeys(("preview", "precondition", "result", "done", "not_done"), None),
}


def erased_key(agent: str, key: str) -> str:
    """What is kept of a run's key: enough to recognise a replay."""
    return f"erased:{digest([agent, key])}"


def at_rest(runs: QuerySet[models.Run]) -> QuerySet[models.Run]:
    """Those that have ended, that nothing is being asked about, and that support has cleared."""
    uncleared = models.Step.objects.filter(
        ~Q(remaining=""), remaining_cleared=False, run=OuterRef("id")
    )
    return runs.filter(~Exists(uncleared), ended_at__isnull=False, due_at=None)


def lock_if_at_rest(run_id: UUID) -> models.Run | None:
    runs = models.Run.objects.filter(id=run_id)
    run = runs.select_for_update().first()
    # A statement of its own, which sees what was committed while we waited for the lock.
    return run if at_rest(runs).exists() else None


def scrub_run(run: models.Run, by: Actor, why: str) -> None:
    """Leave only what was done, when, for how much and on whose approval. `run` is locked."""
    steps = models.Step.objects.filter(run=run.id)
    steps.update(**BLANK_STEP)
    _scrub_step_keys(run.id)
    models.Attempt.objects.filter(step__in=steps).update(detail="", late_reply="")
    models.Decision.objects.filter(run=run.id).update(note="", args={})
    escalations = models.Escalation.objects.filter(run=run.id)
    escalations.update(reason=ERASED, key="", options=())
    escalations.exclude(answer=None).update(answer=ERASED)
    for table in (models.SearchTerm, models.Delivery, models.Reminder):
        table.objects.filter(run=run.id).delete()
    models.Run.objects.filter(id=run.id).update(
        key=run.key if run.erased_at else erased_key(run.agent_id, run.key),
        title=f"{ERASED} run",
        input={},
        metadata={},
        requested_by="",
        checks=[{"name": one.name, "passed": one.passed} for one in run.checks],
        erased_at=run.erased_at or timezone.now(),
    )
    blank_run_events(run, models.Event.objects.filter(run=run.id), by, why)


def scrub_remarks(run: models.Run, mention: Mention, stand_in: str) -> None:
    """Take one person out of a run's tables, and leave the rest as it is. `run` is locked."""
    for model, columns in REMARKS.items():
        if model is not models.Event:
            rows = model._default_manager.filter(**{path_to_run(model): run.id})
            replace_in(rows, columns, mention, stand_in)
    terms = models.SearchTerm.objects.filter(run=run.id)
    if mention.is_in(run.requested_by):
        terms.filter(text=models.SearchTerm.fold(run.requested_by)).delete()


def replace_in(rows: QuerySet[Any], columns: Sequence[str], mention: Mention, by: str) -> None:
    for row in rows.filter(pk__in=list(mention.rows(rows, columns, "pk"))):
        changes = {name: mention.replaced(getattr(row, name), by) for name in columns}
        rows.filter(pk=row.pk).update(**changes)


def mentioning(events: QuerySet[models.Event], mention: Mention) -> QuerySet[models.Event]:
    return events.filter(id__in=list(mention.rows(events, REMARKS[models.Event], "id")))


def blank_events(events: QuerySet[models.Event]) -> list[list[int]]:
    """Returns their numbers as ranges, which the chain's next event must own up to."""
    events = events.filter(payload__isnull=False).exclude(kind=ERASURE)
    ranges = _ranges(events.order_by("sequence").values_list("sequence", flat=True))
    events.update(actor="", payload=None, salt="")
    return ranges


def blank_run_events(run: models.Run, events: QuerySet[models.Event], by: Actor, why: str) -> None:
    now = timezone.now()
    entry = Entry(ERASURE, "", by, {"why": why, "events": blank_events(events)})
    (row,) = chained(run.id, [entry], now, run.event_count, run.event_head)
    event = models.Event.objects.create(**row)
    models.Run.objects.filter(id=run.id).update(
        event_count=event.sequence, event_head=event.hash, version=F("version") + 1, updated_at=now
    )


def _scrub_step_keys(run_id: UUID) -> None:
    """An agent chose them, so they can hold anything. One that is its action's name stays."""
    steps = models.Step.objects.filter(run=run_id)
    rows = list(steps.values("id", "action", "purpose", *KEYS, "after", "aliases", *KEY_LISTS))
    renamed = {"": ""} | {
        row["key"]: row["key"] if row["key"] == row["action"] else erased_step_key(row["id"])
        for row in rows
    }
    for row in rows:
        changes: dict[str, Any] = {name: renamed[row[name]] for name in KEYS}
        changes |= {name: tuple(renamed[key] for key in row[name]) for name in KEY_LISTS}
        # `after` may name a step by an alias, and `needs` has the same steps by their keys.
        changes["after"] = row["after"] and changes["needs"]
        changes["aliases"] = (f"{row['purpose']}:{changes['target']}",) if row["target"] else ()
        if any(row[name] != value for name, value in changes.items()):
            steps.filter(id=row["id"]).update(**changes)
    escalations = models.Escalation.objects.filter(run=run_id).exclude(step_key="")
    for key in set(escalations.values_list("step_key", flat=True)):
        escalations.filter(step_key=key).update(step_key=renamed[key])


def _ranges(numbers: Iterable[int]) -> list[list[int]]:
    ranges: list[list[int]] = []
    for number in numbers:
        if ranges and ranges[-1][1] == number - 1:
            ranges[-1][1] = number
        else:
            ranges.append([number, number])
    return ranges
