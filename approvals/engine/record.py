"""Appending to the hash chains."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import datetime
from io import BytesIO
from typing import Any
from uuid import UUID

from django.utils import timezone

from approvals import models
from approvals.engine import locks, outbox
from approvals.models.events import content_digest_of, hash_of
from approvals.saga.actors import Actor
from approvals.saga.journal import Entry
from approvals.saga.steps import step_id
from approvals.saga.values import Json, storable
from approvals.saga.vocabulary import Notice
from approvals.selectors.catalogs import CURRENT_VERSION, catalog_at

SALT_BYTES = 16


def chained(
    run_id: UUID | None, team: str, entries: Sequence[Entry], at: datetime, count: int, head: str
) -> list[dict[str, Any]]:
    """The rows that follow a chain of `count` events, whose latest hash is `head`."""
    events: list[dict[str, Any]] = []
    salts = BytesIO(secrets.token_bytes(SALT_BYTES * len(entries)))  # Each call yields the thread.
    for sequence, entry in enumerate(entries, start=count + 1):
        event = {
            "run_id": run_id,
            "step_id": step_id(run_id, entry.step) if run_id and entry.step else None,
            "team": team,
            "sequence": sequence,
            "at": at,
            "kind": entry.kind,
            "actor_kind": entry.by.kind,
            "actor": entry.by.name,
            "payload": storable(
                {**entry.data, "via": entry.by.via} if entry.by.via else entry.data
            ),
            "salt": salts.read(SALT_BYTES).hex(),
        }
        event["content_digest"] = content_digest_of(event)
        head = event["hash"] = hash_of(event, head)
        events.append(event)
    return events


def record_system_event(kind: str, by: Actor, team: str = "", /, **data: Json) -> models.Event:
    """For changes to people, keys, pauses and the catalog. Call it last in the transaction."""
    locks.take("system chain")
    chain = models.Event.objects.filter(run=None).order_by("-sequence")
    latest = chain.values_list("sequence", "hash", CURRENT_VERSION).first()
    count, head, catalog_version = latest or (0, "", None)
    entry = Entry(str(kind), "", by, data)
    (row,) = chained(None, team or _team_concerned(entry), [entry], timezone.now(), count, head)
    event = models.Event.objects.create(**row)
    if kind in tuple(Notice):
        outbox.follow_guard(event, catalog_at(catalog_version))
    return event


def _team_concerned(entry: Entry) -> str:
    """What is said of an agent's pause, rewind or discrepancy is for those who may see that."""
    teams: Iterable[str]
    if "pause" in entry.data:
        paused = models.Pause.objects.filter(id=entry.data["pause"])
        agents = models.Agent.objects.filter(name__in=paused.values("agent"))
        teams = filter(None, paused.values_list("team", flat=True).union(agents.values("team")))
    elif "rewind" in entry.data:
        rewinds = models.Rewind.objects.filter(id=entry.data["rewind"])
        teams = (one.owning_team for one in rewinds.select_related("agent"))
    elif "discrepancy" in entry.data:
        found = models.Discrepancy.objects.filter(id=entry.data["discrepancy"])
        teams = found.values_list("team", flat=True)
    else:
        return entry.by.team
    return next(iter(teams), "")
