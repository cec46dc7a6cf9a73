"""Setting and lifting pauses, and what a run's change does to them."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from approvals import models
from approvals.engine import locks
from approvals.engine.record import record_system_event
from approvals.engine.store import Store, make_due
from approvals.engine.world import DatabaseWorld
from approvals.saga.actors import SYSTEM, Actor
from approvals.saga.calls.evidence import FOUND
from approvals.saga.readings import Verdict
from approvals.saga.vocabulary import Blocker, Notice

Kind = models.Pause.Kind
NOTICES = {
    Kind.MANUAL: Notice.GUARD_PAUSED,
    Kind.UNAUTHORIZED: Notice.GUARD_CONNECTION_HELD,
    Kind.UNUSUAL_VOLUME: Notice.GUARD_UNUSUAL_VOLUME,
}
FIRST_TRY_AFTER = timedelta(seconds=5)
MAX_GAP_BETWEEN_TRIES = timedelta(minutes=10)
MAX_WOKEN_AT_ONCE = 1000  # The sweeper finds the others.


def follow_change(store: Store, world: DatabaseWorld) -> list[UUID]:
    """Set and lift what a run's change calls for. Returns other runs that may now go on."""
    run, unblocked = store.run, []
    for start in run.journal.attempts_started:
        if held := world.pause_over(run.steps[start.step], Kind.UNAUTHORIZED):
            _use_try(held, world.now)
    for end in run.journal.attempts_ended:
        step, reading = run.steps[end.step], end.reading
        if reading.verdict == Verdict.UNAUTHORIZED:
            note = f"The connection {step.connection} is held: its credentials were refused."
            set_pause(Kind.UNAUTHORIZED, SYSTEM, note, connection=step.connection)
        elif (reading.verdict in FOUND or reading.verdict == Verdict.REFUSED) and (
            held := world.pause_over(step, Kind.UNAUTHORIZED)
        ):
            unblocked += lift_pause(held, SYSTEM)
    for agent, why in world.unusual_agents.items():
        set_pause(Kind.UNUSUAL_VOLUME, SYSTEM, why, agent=agent)
    for step in store.changed_steps:
        before = store.steps_before.get(step.key)
        if before and before["holds_lock"] and not step.holds_lock:
            unblocked += _blocked_runs(Q(blocker=Blocker.LOCK, lock=before["lock"]), limit=3)
    return unblocked


def set_pause(kind: Kind, by: Actor, note: str, **subject: str) -> tuple[models.Pause, bool]:
    locks.take("pauses")
    now = timezone.now()
    pause, created = models.Pause.objects.get_or_create(
        kind=kind,
        lifted_at=None,
        **{"agent": "", "action": "", "connection": "", **subject},
        defaults={
            "note": note,
            "created_by": by.name,
            "created_at": now,
            "next_try_at": now + FIRST_TRY_AFTER if kind == Kind.UNAUTHORIZED else None,
        },
    )
    if created:
        record_system_event(NOTICES[kind], by, pause=pause.id, subject=pause.subject, note=note)
    return pause, created


def lift_pause(pause: models.Pause, by: Actor) -> list[UUID]:
    locks.take("pauses")
    standing = models.Pause.objects.filter(id=pause.id, lifted_at=None)
    if not standing.update(lifted_at=timezone.now(), lifted_by=by.name):
        return []
    record_system_event(Notice.GUARD_LIFTED, by, pause=pause.id, subject=pause.subject)
    held = Q(blocker__in=[Blocker.PAUSE, Blocker.CONNECTION])
    waiting = models.Run.objects.filter(id__in=models.Step.objects.filter(held).values("run"))
    free = waiting.select_for_update(skip_locked=True, no_key=True).values_list("id", flat=True)
    make_due(list(free), timezone.now())
    return _blocked_runs(held, MAX_WOKEN_AT_ONCE)


def _use_try(held: models.Pause, now: datetime) -> None:
    locks.take("pauses")
    gap = min(FIRST_TRY_AFTER * 2 ** min(held.tries + 1, 10), MAX_GAP_BETWEEN_TRIES)
    models.Pause.objects.filter(id=held.id).update(tries=held.tries + 1, next_try_at=now + gap)


def _blocked_runs(which: Q, limit: int) -> list[UUID]:
    steps = models.Step.objects.filter(~Q(blocker=""), which).order_by("ready_at")
    return list(steps.values_list("run", flat=True)[:limit])
