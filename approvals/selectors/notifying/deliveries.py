"""What the outbox holds: for its workers, and for the delivery log."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Count

from approvals import models
from approvals.catalog.channels import is_slack_app
from approvals.models.sql import query
from approvals.notifications.delivering import HABITS
from approvals.notifications.payload import TEST
from approvals.saga.actors import Ability, Actor
from approvals.saga.rights import lacks_approvers
from approvals.saga.steps import step_id
from approvals.saga.values import JsonObject
from approvals.saga.vocabulary import Notice, StepStatus
from approvals.selectors.catalogs import catalog_at, current_version
from approvals.selectors.paging import Page, paginate
from approvals.selectors.slack.apps import why_not_listening
from approvals.selectors.teams import teams_listed_for
from approvals.selectors.visibility import visible_to

Status = models.Delivery.Status

DUE_CHANNELS = """
    SELECT channel, count(*) FROM approvals_delivery WHERE due_at <= %(now)s AND NOT EXISTS (
        SELECT FROM approvals_channelstate WHERE name = channel AND resting_until > %(now)s)
    GROUP BY channel
"""


@dataclass(frozen=True)
class Channel:
    """Nothing of its settings is here, since they are secrets."""

    name: str
    type: str
    events: list[str]
    waiting: int
    failed: int
    switched_off: bool
    takes_clicks: bool
    why_deaf: str  # why no worker listens for them


def may_manage_channels(person: Actor) -> bool:
    return person.can(Ability.OVERRULE) or person.can(Ability.ADMINISTER)


def due_channels(now: datetime) -> dict[str, int]:
    """How many deliveries are due on each channel that is not resting."""
    return dict(query(DUE_CHANNELS, {"now": now}))


def is_outdated(payload: JsonObject) -> bool:
    """Whether it asks a person for something that has been dealt with since."""
    kind, data = payload["type"], payload["data"]
    if kind == Notice.ESCALATION_OPENED:
        still_open = models.Escalation.objects.filter(id=data["escalation"]["id"], closed_at=None)
        return not still_open.exists()
    if kind in (
        Notice.APPROVAL_REQUESTED,
        Notice.APPROVAL_HANDED_OVER,
        Notice.APPROVAL_NEXT_STAGE,
        Notice.APPROVAL_NO_APPROVER,
    ):
        run_id = UUID(data["run"]["id"])
        waiting = models.Step.objects.filter(run=run_id, status=StepStatus.NEEDS_APPROVAL)
        if not data.get("batch"):
            waiting = waiting.filter(id=step_id(run_id, data["step"]["key"]))
        return not waiting.exists()
    return False


def latest_event(run_id: UUID, key: str, kind: str) -> models.Event | None:
    events = models.Event.objects.filter(run=run_id, step=step_id(run_id, key), kind=kind)
    return events.order_by("-sequence").first()


def unflagged_requests(people: list[Actor], **which: object) -> list[tuple[UUID, str, bool]]:
    """Those that too few people could approve, unless the record says so already.

    Each comes as its run's id, its key and whether that is a batch. `people` is from `deciders()`.
    """
    waiting = models.Step.objects.filter(status=StepStatus.NEEDS_APPROVAL, **which)
    rows = waiting.values_list(
        *("id", "run", "key", "item", "requested_at", "holds", "votes", "run__requested_by"),
        named=True,
    )
    lacking = [
        row for row in rows if lacks_approvers(row.holds, row.votes, row.run__requested_by, people)
    ]
    # Events have no index by step, so a join would read a batch's record once for each step.
    flags = models.Event.objects.filter(
        run__in={row.run for row in lacking}, kind=Notice.APPROVAL_NO_APPROVER
    )
    flagged_at = dict(flags.order_by("sequence").values_list("step", "at"))
    return [
        (row.run, row.key, bool(row.item))
        for row in lacking
        if row.id not in flagged_at or flagged_at[row.id] < row.requested_at
    ]


def requests_without_approver(
    people: list[Actor], changed_since: datetime | None
) -> Iterator[tuple[UUID, str]]:
    """Run id and key of each unflagged one. One step of a batch stands for the others."""
    found = unflagged_requests(
        people, **{"updated_at__gte": changed_since} if changed_since else {}
    )
    yield from ((run_id, key) for run_id, key, in_batch in found if not in_batch)
    yield from {run_id: key for run_id, key, in_batch in found if in_batch}.items()


def channels(person: Actor) -> list[Channel]:
    """Every connection that can carry notifications."""
    version = current_version()
    catalog = catalog_at(version)
    listed = visible_to(person).listed.rows(models.Delivery)
    unsent = listed.filter(status__in=[Status.PENDING, Status.SENDING, Status.FAILED]).exclude(
        event=TEST
    )
    counts = {
        row[:2]: row[2]
        for row in unsent.values_list("channel", "status").annotate(count=Count("*"))
    }
    gone = set(models.ChannelState.objects.filter(gone_in_version=version).values_list("name"))
    return [
        Channel(
            name,
            connection.type,
            list(dict.fromkeys(one.event for one in catalog.notify if one.channel == name)),
            waiting=counts.get((name, Status.PENDING), 0) + counts.get((name, Status.SENDING), 0),
            failed=counts.get((name, Status.FAILED), 0),
            switched_off=(name,) in gone,
            takes_clicks=is_slack_app(connection),
            why_deaf=why_not_listening(name) if is_slack_app(connection) else "",
        )
        for name, connection in catalog.connections.items()
        if connection.type in HABITS
    ]


def delivery_log(
    person: Actor, *, channel: str = "", statuses: tuple[str, ...] = (), cursor: str | None = None
) -> Page[models.Delivery]:
    rows = visible_to(person).listed.rows(models.Delivery)
    if channel:
        rows = rows.filter(channel=channel)
    if statuses:
        rows = rows.filter(status__in=statuses)
    return paginate(rows, ["-id"], cursor, teams=teams_listed_for(person))
