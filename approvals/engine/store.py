"""Writing what a transition has changed, and nothing else."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils import timezone

from approvals import models
from approvals.catalog import Catalog
from approvals.engine import marks, record, search_terms, sensitive_values
from approvals.models.writes import Writes
from approvals.saga.intake.intents import Identity
from approvals.saga.rights import asked_groups, awaited_groups
from approvals.saga.state import Run, Step
from approvals.saga.steps import step_id
from approvals.saga.vocabulary import StepStatus
from approvals.selectors.catalogs import pinned_action
from approvals.selectors.runs.snapshots import Bookkeeping
from approvals.selectors.runs.states import RUN_FIELDS

Fields = dict[str, Any]
# A change to one of these puts the step into its agent's feed again.
FEED_FIELDS = frozenset({"status", "revision", "claim_by", "identifiers", "unconfirmed", "vouched"})


class Store:
    """Remembers the run as it was loaded. A run that is not stored yet has no `bookkeeping`."""

    def __init__(
        self, run: Run, bookkeeping: Bookkeeping | None, shared: Writes | None = None
    ) -> None:
        """Whoever gives it `shared` writes flushes them."""
        self.run = run
        self.is_new = bookkeeping is None
        self.bookkeeping = bookkeeping or Bookkeeping()
        self.changed_steps: list[Step] = []  # known once it is saved
        self.steps_before = run.steps.stored.fields
        self._run_before: Fields = {}
        self._escalations_before: list[Fields] = []
        self._writes, self._is_shared = shared or Writes(), shared is not None
        if not self.is_new:
            self._run_before = {**_fields_of(run), **vars(self.bookkeeping)}
            self._escalations_before = [dict(vars(one)) for one in run.escalations]

    def save(self, now: datetime, catalog: Catalog) -> None:
        run, bookkeeping, writes = self.run, self.bookkeeping, self._writes
        step_updates = {
            step.key: updates
            for step in run.steps.touched.values()
            if (updates := _differences(vars(step), self.steps_before.get(step.key, {})))
        }
        self.changed_steps = [run.steps[key] for key in step_updates]
        self._invite_guests()
        count, head = bookkeeping.event_count, bookkeeping.event_head
        events = record.chained(run.id, run.team, run.journal.entries, now, count, head)
        if events:
            bookkeeping.event_count = events[-1]["sequence"]
            bookkeeping.event_head = events[-1]["hash"]
        bookkeeping.escalation_count = len(run.escalations)
        updates = _differences({**_fields_of(run), **vars(bookkeeping)}, self._run_before)
        if not (updates or step_updates):
            return

        bookkeeping.version += 1
        updates |= {"version": bookkeeping.version, "updated_at": now}
        if "time_used" in updates:
            updates["time_used"] = f"{run.time_used.total_seconds():f} seconds"
        if self.is_new:
            writes.insert(models.Run, [updates])
        else:
            writes.update(models.Run, updates, id=run.id)
        self._save_steps(step_updates, now)
        self._save_escalations()
        self._save_history(now)
        terms = search_terms.new_rows(
            run, self.changed_steps, self.steps_before, catalog, run_is_new=self.is_new
        )
        writes.insert(models.SearchTerm, terms)
        self._save_intent_parts(step_updates)
        marks.write_changes(writes, run, self.changed_steps, self.steps_before, catalog)
        values = sensitive_values.new_rows(run, self.changed_steps, self.steps_before)
        writes.insert(models.SensitiveValue, values)
        writes.insert(models.Event, events)
        if not self._is_shared:
            writes.flush()
        if run.journal.files:
            models.File.objects.bulk_create(models.File.of(run.id, x) for x in run.journal.files)

    @property
    def _place(self) -> Fields:
        return {"run_id": self.run.id, "team": self.run.team}

    def _invite_guests(self) -> None:
        """For good: whoever was asked can see what came of it."""
        run = self.run
        waiting = (one for one in self.changed_steps if one.status == StepStatus.NEEDS_APPROVAL)
        if run.team:
            run.guests = tuple(sorted(set(run.guests).union(*map(asked_groups, waiting))))

    def _save_steps(self, step_updates: Mapping[str, Fields], now: datetime) -> None:
        new_rows, taking_locks = [], {}
        for step in self.changed_steps:
            updates = {
                **step_updates[step.key],
                "version": self.bookkeeping.version,
                "updated_at": now,
            }
            if step.status == StepStatus.NEEDS_APPROVAL:
                updates["approver_groups"] = awaited_groups(step)
            if not FEED_FIELDS.isdisjoint(updates):
                updates["feed_position"] = None
            row_id = step_id(self.run.id, step.key)
            if step.key not in self.steps_before:
                new_rows.append({**updates, "id": row_id, **self._place})
            elif updates.get("holds_lock"):
                taking_locks[row_id] = updates
            else:
                self._writes.update(models.Step, updates, id=row_id)
        if taking_locks or any(row["holds_lock"] for row in new_rows):
            self._writes.flush()  # Its last holder must have let go, or the index would object.
        for row_id, updates in taking_locks.items():
            self._writes.update(models.Step, updates, id=row_id)
        self._writes.insert(models.Step, new_rows)

    def _save_intent_parts(self, step_updates: Mapping[str, Fields]) -> None:
        rows = [
            {"step_id": step_id(self.run.id, step.key), "digest": part}
            for step in self.changed_steps
            if step_updates[step.key].get("intent")
            for part in Identity.of(pinned_action(step).terms).parts(step.action, step.args)
        ]
        self._writes.insert(models.IntentPart, rows)

    def _save_escalations(self) -> None:
        for position, escalation in enumerate(self.run.escalations):
            if position >= len(self._escalations_before):
                row = {**vars(escalation), **self._place, "position": position}
                self._writes.insert(models.Escalation, [row])
            elif updates := _differences(vars(escalation), self._escalations_before[position]):
                self._writes.update(models.Escalation, updates, id=escalation.id)

    def _save_history(self, now: datetime) -> None:
        run, writes = self.run, self._writes
        for start in run.journal.attempts_started:
            step = run.steps[start.step]
            row = {**vars(start), "step_id": step_id(run.id, step.key), "started_at": now}
            row |= {"action": step.action, "idempotency_key": step.idempotency_key}
            writes.insert(models.Attempt, [row])
        for end in run.journal.attempts_ended:
            reading = end.reading
            if end.late:
                writes.flush()  # This very transaction may have closed the attempt.
                updates: Fields = {"late_reply": f"{reading.verdict}. {reading.detail}".strip()}
            else:
                updates = {"ended_at": now, "verdict": reading.verdict, "detail": reading.detail}
                updates["status_code"] = reading.status_code
            writes.update(
                models.Attempt, updates, step_id=step_id(run.id, end.step), number=end.number
            )
        decisions = [
            vars(one)
            | {"run_id": run.id, "step_id": step_id(run.id, one.step), "by": one.by.name}
            | {"via": one.by.via}
            for one in run.journal.decisions
        ]
        writes.insert(models.Decision, [{**one, "at": now} for one in decisions])


def make_due(run_ids: Collection[UUID | str], at: datetime) -> None:
    """When a worker looks is no part of a run's story, so this needs no transition."""
    models.Run.objects.filter(id__in=run_ids).update(due_at=at)


def make_due_unless_busy(run_ids: Any) -> list[UUID]:
    """For other runs than the one that is locked, whose locks must not be waited for."""
    runs = models.Run.objects.filter(id__in=run_ids).select_for_update(
        skip_locked=True, no_key=True
    )
    free = list(runs.values_list("id", flat=True))
    make_due(free, timezone.now())
    return free


def store_owner(run: Run, step: Step, owner: models.User | None) -> bool:
    """Whether that changed anything. The run is locked."""
    row = models.Step.objects.filter(id=step_id(run.id, step.key))
    return bool(row.exclude(owner=owner).update(owner=owner))


def _fields_of(run: Run) -> Fields:
    return {name: getattr(run, name) for name in RUN_FIELDS}


def _differences(after: Mapping[str, Any], before: Mapping[str, Any]) -> Fields:
    # Identity, not equality, for containers: `{"a": 1} == {"a": True}`.
    return {
        name: value
        for name, value in after.items()
        if name not in before
        or (value is not before[name] and (isinstance(value, dict) or value != before[name]))
    }
