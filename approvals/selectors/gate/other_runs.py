"""What the gate needs to know about other runs."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Q, QuerySet

from approvals import models
from approvals.models.sql import any_value, query
from approvals.saga.intake.intents import Likeness
from approvals.saga.readings import TURNED_BACK
from approvals.saga.things.kin import Kin
from approvals.saga.values import Json
from approvals.saga.vocabulary import SETTLED
from approvals.saga.world import MAX_DUPLICATES_NAMED, Duplicate, Rival
from approvals.selectors.runs.states import step_state

ALIKE = "SELECT * FROM approvals_step WHERE {} = wanted OFFSET 0"
# One value at a time, or a plan made while the table is small reads all of it as it grows.
DUPLICATES = f"""
    SELECT run_id, (SELECT title FROM approvals_run WHERE id = run_id), key,
        CASE WHEN unconfirmed AND status NOT IN ('succeeded', 'partial') THEN 'unknown'
            ELSE status END, team
    FROM (
        SELECT step.* FROM unnest({any_value("intents", "text[]")}) AS wanted,
            LATERAL ({ALIKE.format("intent")}) AS step
        UNION ALL
        SELECT step.* FROM unnest({any_value("ids", "uuid[]")}) AS wanted,
            LATERAL ({ALIKE.format("id")}) AS step
        WHERE intent <> ALL(%(intents)s::text[])
    ) AS alike
    WHERE run_id <> %(run)s AND CASE
        WHEN %(only_rejected)s AND status <> 'rejected' THEN false
        WHEN status = 'ready' AND scheduled_for IS NOT NULL AND NOT unconfirmed
            THEN coalesce(ready_at < %(cleared)s::timestamptz, true)
        -- Doubt does not age: it counts until somebody has cleared it up.
        WHEN status IN ('running', 'accepted', 'unknown') OR unconfirmed
            THEN NOT remaining_cleared OR sent_at > %(since)s
        WHEN status IN ('succeeded', 'partial') OR (status, rejected_by) = ('rejected', 'person')
            THEN settled_at > %(since)s
    END
    ORDER BY created_at DESC LIMIT {MAX_DUPLICATES_NAMED}
"""
ALSO_ASKED_FOR = """
    SELECT wanted FROM unnest(%s::text[]) AS wanted WHERE wanted <> ''
        AND EXISTS (SELECT FROM approvals_step WHERE intent = wanted AND run_id <> %s)
"""
ASKED_FOR_MORE_THAN_ONCE = f"""
    SELECT wanted FROM unnest({any_value("intents", "text[]")}) AS wanted
    WHERE EXISTS (SELECT FROM approvals_step WHERE intent = wanted OFFSET 1)
"""
# While anything is paused, as all through a rewind, every attempt asks this twice.
PAUSE_COLUMNS = [field.attname for field in models.Pause._meta.fields]
PAUSES = (
    f"SELECT {', '.join(PAUSE_COLUMNS)} FROM approvals_pause WHERE lifted_at IS NULL ORDER BY id"
)


def active_pauses() -> list[models.Pause]:
    return [models.Pause.from_db(DEFAULT_DB_ALIAS, PAUSE_COLUMNS, row) for row in query(PAUSES)]


def resting_connections(now: datetime) -> dict[str, datetime]:
    return dict(
        query("SELECT connection, until FROM approvals_connectionrest WHERE until > %s", [now])
    )


def duplicates_of(
    run_id: UUID,
    likeness: Likeness,
    since: datetime,
    cleared: datetime | None,
    *,
    only_rejected: bool,
) -> list[Duplicate]:
    values = {"run": run_id, "since": since, "cleared": cleared, "only_rejected": only_rejected}
    values |= {"intents": list(likeness.intents), "ids": _with_all_parts(likeness)}
    return [Duplicate(str(run), *rest) for run, *rest in query(DUPLICATES, values)]


def also_asked_for(run_id: UUID, intents: Collection[str]) -> set[str]:
    """Those of the intents that a step of another run has, whatever became of it."""
    return {intent for (intent,) in query(ALSO_ASKED_FOR, [list(intents), run_id])}


def asked_for_more_than_once(intents: Collection[str]) -> set[str]:
    return {intent for (intent,) in query(ASKED_FOR_MORE_THAN_ONCE, {"intents": list(intents)})}


def unsettled_like(run_id: UUID, likeness: Likeness) -> list[Rival]:
    return _rivals(run_id, likeness, ~Q(status__in=SETTLED))


def sent_like(run_id: UUID, likeness: Likeness, since: datetime) -> list[Rival]:
    return _rivals(run_id, likeness, Q(attempts__gt=0, sent_at__gte=since))


def kin_like(run_id: UUID, likeness: Likeness, since: datetime) -> list[Kin]:
    steps = _alike(run_id, likeness).filter(sent_at__gte=since)
    return [replace(Kin.of(step.run_id, step.id, step), team=step.team) for step in steps]


def known_as(run_id: UUID, action: str, name: str, value: Json) -> Duplicate | None:
    terms = models.SearchTerm.objects.filter(text=models.SearchTerm.fold(value))
    found = models.Step.objects.filter(id__in=terms.values("step"), action=action)
    for row in found.exclude(run=run_id).select_related("run"):
        if step_state(row).is_known_as(name, value):
            return Duplicate(str(row.run_id), row.run.title, row.key, row.status, row.team)
    return None


def lock_holder(run_id: UUID, lock: str) -> tuple[str, str] | None:
    """The team and the title of the other run that holds the lock."""
    holders = models.Step.objects.filter(lock=lock, holds_lock=True).exclude(run=run_id)
    return next(iter(holders.values_list("team", "run__title")), None)


def rate_frees_up_at(action: str, count: int, per: timedelta, now: datetime) -> datetime | None:
    attempts = models.Attempt.objects.filter(action=action, started_at__gt=now - per)
    attempts = attempts.exclude(verdict__in=TURNED_BACK, status_code=None)
    starts = attempts.order_by("-started_at").values_list("started_at", flat=True)
    oldest = next(iter(starts[count - 1 : count]), None)
    return oldest and oldest + per


def _rivals(run_id: UUID, likeness: Likeness, which: Q) -> list[Rival]:
    steps = _alike(run_id, likeness).filter(which).select_related("run")
    return [Rival.of(step.run, step) for step in steps]


def _alike(run_id: UUID, likeness: Likeness) -> QuerySet[models.Step]:
    alike = Q(intent__in=likeness.intents) | Q(id__in=_with_all_parts(likeness))
    return models.Step.objects.filter(alike).exclude(run=run_id)


def _with_all_parts(likeness: Likeness) -> list[UUID]:
    """It asks nothing unless the identity has lost a name at some time, or fills in nulls."""
    found: set[UUID] = set()
    for first, *rest in likeness.groups:
        parts = models.IntentPart.objects.filter(digest=first)
        for digest in rest:
            parts = parts.filter(
                step__in=models.IntentPart.objects.filter(digest=digest).values("step")
            )
        found.update(parts.values_list("step", flat=True))
    return list(found)
