"""Setting and lifting pauses, and what a run's change does to them."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from approvals import models
from approvals.catalog.durations import format_duration
from approvals.engine import locks
from approvals.engine.nudges import nudge
from approvals.engine.record import record_system_event
from approvals.engine.store import Store
from approvals.engine.world import DatabaseWorld
from approvals.saga.actors import SYSTEM, Actor
from approvals.saga.calls.evidence import FOUND
from approvals.saga.readings import Trouble, TroubleKind, Verdict
from approvals.saga.requesters import share_of
from approvals.saga.vocabulary import Blocker, Notice
from approvals.selectors.gate.other_runs import resting_connections

Kind = models.Pause.Kind
NOTICES = {
    Kind.MANUAL: Notice.GUARD_PAUSED,
    Kind.UNAUTHORIZED: Notice.GUARD_CONNECTION_HELD,
    Kind.UNREACHABLE: Notice.GUARD_CONNECTION_HELD,
    Kind.UNUSUAL_VOLUME: Notice.GUARD_UNUSUAL_VOLUME,
}
ON_CONNECTIONS = (Kind.UNAUTHORIZED, Kind.UNREACHABLE)
FIRST_TRY_AFTER = timedelta(seconds=5)
MAX_GAP_BETWEEN_TRIES = timedelta(minutes=10)
# Longer than any backoff. After that, nothing says that the provider is still away.
OUTAGE_FORGOTTEN_AFTER = timedelta(minutes=15)
MAX_WOKEN_AT_ONCE = 1000  # The sweeper finds the others.


def follow_change(store: Store, world: DatabaseWorld) -> list[UUID]:
    """Set and lift what a run's change calls for. Returns other runs that may now go on."""
    run, unblocked = store.run, []
    for start in run.journal.attempts_started:
        for held in world.connection_pauses(run.steps[start.step]):
            _use_try(held, world.now)
    for trouble in run.journal.troubles:
        _follow_trouble(trouble, world)
    for away in filter(None, (world.pause_on(one, Kind.UNREACHABLE) for one in run.journal.missed)):
        _use_try(away, world.now)
    working = [(name, Kind.UNREACHABLE) for name in run.journal.reached]
    working += [
        (run.steps[end.step].connection, Kind.UNAUTHORIZED)
        for end in run.journal.attempts_ended
        if end.reading.verdict in (*FOUND, Verdict.REFUSED)
    ]
    for pause in filter(None, (world.pause_on(*one) for one in working)):
        unblocked += lift_pause(pause, SYSTEM)
    for (agent, team), why in world.unusual_agents.items():
        set_pause(Kind.UNUSUAL_VOLUME, SYSTEM, why, **share_of(agent, team))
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
        **{"agent": "", "action": "", "connection": "", "team": "", **subject},
        defaults={
            "note": note,
            "created_by": by.name,
            "created_at": now,
            "next_try_at": now + _gap(kind, 0) if kind in ON_CONNECTIONS else None,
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
    nudge(set(models.Step.objects.filter(held).values_list("run", flat=True)))
    return _blocked_runs(held, MAX_WOKEN_AT_ONCE)


def try_connections_again() -> list[UUID]:
    """A new catalog may have mended them. Returns runs to wake."""
    locks.take("pauses")
    standing = models.Pause.objects.filter(kind__in=ON_CONNECTIONS, lifted_at=None)
    if not standing.update(tries=0, next_try_at=timezone.now()):
        return []
    return _blocked_runs(Q(blocker=Blocker.CONNECTION), MAX_WOKEN_AT_ONCE)


def lift_forgotten_outages() -> list[UUID]:
    """Left standing, such a pause would count the next outage as over before it began."""
    locks.take("pauses")
    untried = models.Pause.objects.filter(
        kind=Kind.UNREACHABLE,
        lifted_at=None,
        next_try_at__lt=timezone.now() - OUTAGE_FORGOTTEN_AFTER,
    )
    return [run for pause in untried for run in lift_pause(pause, SYSTEM)]


def rest_connection(name: str, until: datetime) -> None:
    """A longer rest that was asked for already stays."""
    locks.take("pauses")
    until = resting_connections(until).get(name, until)
    models.ConnectionRest.objects.update_or_create(connection=name, defaults={"until": until})


def _follow_trouble(trouble: Trouble, world: DatabaseWorld) -> None:
    name = trouble.connection
    if trouble.kind == TroubleKind.THROTTLED:
        rest_connection(name, world.now + trouble.wait)
        return
    note = f"The connection {name} is held: {trouble.cause}."
    if trouble.kind == TroubleKind.UNREACHABLE and (
        outage := world.catalog.connections[name].outage
    ):
        note += f" Its steps wait for up to {format_duration(outage)}, and then start to fail."
    pause, _ = set_pause(Kind(trouble.kind), SYSTEM, note, connection=name)
    if pause.next_try_at and pause.next_try_at <= world.now:  # It was a precondition that tried.
        _use_try(pause, world.now)


def _use_try(held: models.Pause, now: datetime) -> None:
    locks.take("pauses")
    tries = held.tries + 1
    models.Pause.objects.filter(id=held.id).update(
        tries=tries, next_try_at=now + _gap(held.kind, tries)
    )


def _gap(kind: str, tries: int) -> timedelta:
    """Wrong credentials can get an account locked. Knocking at a closed door does no harm."""
    if kind == Kind.UNREACHABLE:
        return timedelta(seconds=min(2 + tries / 5, 60))
    gap: timedelta = FIRST_TRY_AFTER * 2 ** min(tries, 10)
    return min(gap, MAX_GAP_BETWEEN_TRIES)


def _blocked_runs(which: Q, limit: int) -> list[UUID]:
    steps = models.Step.objects.filter(~Q(blocker=""), which).order_by("ready_at")
    return list(steps.values_list("run", flat=True)[:limit])
