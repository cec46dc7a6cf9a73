"""One made-up run, played in memory by the real saga with a made-up clock and provider."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random
from typing import Any
from uuid import uuid4

from approvals import models
from approvals.engine import marks, record, search_terms, sensitive_values
from approvals.engine.world import DatabaseWorld
from approvals.saga.actors import Actor
from approvals.saga.calls.work import Checks, Result, Send, Work
from approvals.saga.flow import progress
from approvals.saga.intake import planning
from approvals.saga.intake.planning import RunRequest
from approvals.saga.readings import Finding, Reading, Verdict
from approvals.saga.state import Run, Step
from approvals.saga.steps import step_id
from approvals.saga.terms import Terms
from approvals.saga.vocabulary import ProbeKind
from approvals.saga.world import Duplicate, Totals
from approvals.selectors.runs.states import RUN_FIELDS, STEP_FIELDS

Rows = dict[Any, list[dict[str, Any]]]
MAX_MOVES = 50
SUCCESS = Reading(Verdict.SUCCEEDED, "200 OK", 200)


class QuietWorld(DatabaseWorld):
    """The stored catalog, and no other run or pause."""

    def recent_elsewhere(self, run: Run, step: Step, period: timedelta) -> Totals:
        return Totals()

    def duplicates_elsewhere(
        self, run: Run, step: Step, window: timedelta, *, only_rejected: bool = False
    ) -> Sequence[Duplicate]:
        return ()

    def unusual_volume(self, run: Run, step: Step) -> str:
        return ""

    def reserve(self, run: Run, step: Step, terms: Terms, accounts: Collection[str] = ()) -> bool:
        return True

    def obstacle(self, run: Run, step: Step, terms: Terms) -> None:
        return None


class Rehearsal:
    """`replies` holds what the provider says about an action, in turn. After that, all succeeds."""

    def __init__(
        self,
        world: QuietWorld,
        dice: Random,
        agent: str,
        request: RunRequest,
        replies: dict[str, list[Reading]],
    ) -> None:
        self.world, self._dice, self._replies = world, dice, replies
        self._rows: Rows = defaultdict(list)
        self._events: list[dict[str, Any]] = []
        caller = Actor("agent", agent)
        self.run = planning.start(world, caller, request, uuid4(), world.catalog_version)
        self.run.is_sample = True
        self.go_on()

    def wait(self, seconds: float) -> None:
        self.world.now += timedelta(seconds=seconds)

    def go_on(self) -> None:
        """Draw the consequences, and make every call, until the run ends or needs a person."""
        run, world = self.run, self.world
        progress.advance(run, world)
        work = progress.next_work(run, world)
        for _ in range(MAX_MOVES):
            work = work or self._next_check()
            self._take_journal()
            if work is None:
                return
            sent_at = world.now
            self.wait(self._dice.uniform(0.1, 0.9))
            result = self._result_of(work)
            if isinstance(work, Send) and isinstance(result, Reading):
                self._note_attempt(work, result, sent_at)
            work = progress.hand_in(run, world, work, result, wants_more=True)
        raise RuntimeError(f"{run.title} does not come to rest.")

    def rows(self) -> Rows:
        """By table, as the store would have left them."""
        run, rows = self.run, self._rows
        assert run.ended, f"{run.title} has not ended"
        assert run.due_at is None, f"{run.title} is not at rest"
        kept = {"version": 1, "updated_at": self.world.now}
        books = {
            "event_count": len(self._events),
            "event_head": self._events[-1]["hash"],
            "escalation_count": len(run.escalations),
            "time_used": f"{run.time_used.total_seconds():f} seconds",
        }
        rows[models.Run] = [{name: getattr(run, name) for name in RUN_FIELDS} | kept | books]
        for step in run.steps.values():
            # Position 0 is before the start of every agent's feed.
            place = {"id": step_id(run.id, step.key), "run_id": run.id, "feed_position": 0}
            fields = {name: getattr(step, name) for name in STEP_FIELDS}
            rows[models.Step].append(fields | place | kept)
        rows[models.Escalation] = [
            {**vars(one), "run_id": run.id, "position": position}
            for position, one in enumerate(run.escalations)
        ]
        steps = list(run.steps.values())
        rows[models.SearchTerm] = search_terms.new_rows(
            run, steps, {}, self.world.catalog, run_is_new=True
        )
        rows[models.Mark] = [
            {"step_id": step_id(run.id, step.key), **mark._asdict()}
            for step in steps
            for mark in marks.current_marks(step, self.world.catalog)
        ]
        rows[models.SensitiveValue] = sensitive_values.new_rows(run, steps, {})
        rows[models.Event] = self._events
        return rows

    def _next_check(self) -> Work | None:
        due = [step.probes[ProbeKind.OBSERVE] for step in self.run.with_status("accepted")]
        if not due:
            return None
        self.world.now = max(self.world.now, min(due))
        return progress.next_work(self.run, self.world)

    def _result_of(self, work: Work) -> Result:
        if isinstance(work, Checks):
            return [Finding(name, True) for name in work.names]
        step = self.run.steps[work.step]
        if not isinstance(work, Send) and work.kind != ProbeKind.OBSERVE:
            return [Finding(glance, True) for glance in work.glances]
        reply = (self._replies.get(step.action) or [SUCCESS]).pop(0)
        if reply.verdict in (Verdict.REFUSED, Verdict.IN_DOUBT) or step.identifiers:
            return reply
        names = self.world.action_of(step).terms.identifiers or ()
        made_up = {name: f"sample_{self._dice.getrandbits(32):08x}" for name in names[:1]}
        return replace(reply, identifiers=made_up)

    def _note_attempt(self, send: Send, reply: Reading, sent_at: datetime) -> None:
        step = self.run.steps[send.step]
        self._rows[models.Attempt].append(
            {
                "step_id": step_id(self.run.id, step.key),
                "action": step.action,
                "idempotency_key": step.idempotency_key,
                "number": send.number,
                "started_at": sent_at,
                "lease_until": send.lease_until,
                "ended_at": self.world.now,
                "verdict": reply.verdict,
                "detail": reply.detail,
                "status_code": reply.status_code,
            }
        )

    def _take_journal(self) -> None:
        run, events, now = self.run, self._events, self.world.now
        head = events[-1]["hash"] if events else ""
        events += record.chained(run.id, run.team, run.journal.entries, now, len(events), head)
        for made in run.journal.decisions:
            place = {"run_id": run.id, "step_id": step_id(run.id, made.step), "at": now}
            self._rows[models.Decision].append({**vars(made), **place, "by": made.by.name})
        run.journal.entries.clear()
        run.journal.decisions.clear()
