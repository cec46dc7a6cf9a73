"""Writing what a transition has changed, and nothing else."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from approvals import models
from approvals.saga.state import Run, Step
from approvals.saga.steps import step_id
from approvals.saga.vocabulary import StepStatus
from approvals.saga.voting import approvals_missing, deciding_holds
from approvals.selectors.states import RUN_FIELDS, Bookkeeping
from approvals.services import record, search_terms

Fields = dict[str, Any]
# A change to one of these is news to the step's agent.
FEED_FIELDS = frozenset({"status", "revision", "claim_by", "identifiers", "unconfirmed"})


class Store:
    """Remembers the run as it was loaded. `books` is None for a run that is not stored yet."""

    def __init__(self, run: Run, books: Bookkeeping | None) -> None:
        self.run = run
        self.is_new = books is None
        self.books = books or Bookkeeping()
        self.steps_before: dict[str, Fields] = {}
        self._run_before: Fields = {}
        self._escalations_before: list[Fields] = []
        if not self.is_new:
            self._run_before = {**_fields_of(run), **vars(self.books)}
            self.steps_before = {key: dict(vars(step)) for key, step in run.steps.items()}
            self._escalations_before = [dict(vars(one)) for one in run.escalations]

    def save(self, now: datetime) -> list[models.Event]:
        run, books = self.run, self.books
        changed = [step for step in run.steps.values() if self._has_changed(step)]
        events = record.chained(
            run.id, run.journal.entries, now, books.event_count, books.event_head
        )
        if events:
            books.event_count, books.event_head = events[-1].sequence, events[-1].hash
        books.escalation_count = len(run.escalations)
        updates = _differences({**_fields_of(run), **vars(books)}, self._run_before)
        if not (updates or changed):
            return []

        books.version += 1
        updates |= {"version": books.version, "updated_at": now}
        if self.is_new:
            models.Run.objects.create(**updates)
        else:
            models.Run.objects.filter(id=run.id).update(**updates)
        self._save_steps(changed, now)
        self._save_escalations()
        self._save_history(now)
        search_terms.add(run, changed, self.steps_before, run_is_new=self.is_new)
        return models.Event.objects.bulk_create(events)

    def _has_changed(self, step: Step) -> bool:
        before = self._before(step)
        return vars(step) != before or step.args is not before["args"]

    def _before(self, step: Step) -> Fields:
        return self.steps_before.get(step.key, {})

    def _save_steps(self, changed: list[Step], now: datetime) -> None:
        new_rows = []
        # A lock is released before it is taken, or its unique index would object.
        for step in sorted(changed, key=lambda step: step.holds_lock):
            row_id = step_id(self.run.id, step.key)
            updates = _differences(vars(step), self._before(step))
            updates |= {"version": self.books.version, "updated_at": now}
            if step.status == StepStatus.NEEDS_APPROVAL:
                updates["approver_groups"] = _approver_groups(step)
            if not FEED_FIELDS.isdisjoint(updates):
                updates["feed_position"] = None
            if step.key in self.steps_before:
                models.Step.objects.filter(id=row_id).update(**updates)
            else:
                new_rows.append(models.Step(id=row_id, run_id=self.run.id, **updates))
        models.Step.objects.bulk_create(new_rows, batch_size=500)

    def _save_escalations(self) -> None:
        for position, escalation in enumerate(self.run.escalations):
            if position >= len(self._escalations_before):
                models.Escalation.objects.create(
                    run_id=self.run.id, position=position, **vars(escalation)
                )
            elif updates := _differences(vars(escalation), self._escalations_before[position]):
                models.Escalation.objects.filter(id=escalation.id).update(**updates)

    def _save_history(self, now: datetime) -> None:
        run = self.run
        for start in run.journal.attempts_started:
            step = run.steps[start.step]
            models.Attempt.objects.create(
                step_id=step_id(run.id, step.key),
                number=start.number,
                action=step.action,
                idempotency_key=step.idempotency_key,
                started_at=now,
                lease_until=start.lease_until,
            )
        for end in run.journal.attempts_ended:
            attempt = models.Attempt.objects.filter(
                step=step_id(run.id, end.step), number=end.number
            )
            reading = end.reading
            if end.late:
                attempt.update(late_reply=f"{reading.verdict}. {reading.detail}".strip())
            else:
                attempt.update(
                    ended_at=now,
                    verdict=reading.verdict,
                    detail=reading.detail,
                    status_code=reading.status_code,
                )
        for decided in run.journal.decisions:
            fields = {**vars(decided), "by": decided.by.name}
            step_key = fields.pop("step")
            models.Decision.objects.create(
                run_id=run.id, step_id=step_id(run.id, step_key), at=now, **fields
            )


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


def _approver_groups(step: Step) -> tuple[str, ...]:
    unmet = [hold for hold in deciding_holds(step.holds) if approvals_missing(hold, step.votes)]
    if any(not hold.groups for hold in unmet):
        return ()
    return tuple(sorted({group for hold in unmet for group in hold.groups}))
