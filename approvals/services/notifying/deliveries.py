"""A worker's side of the outbox: lease one message, then record how the try ended."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from approvals import models
from approvals.catalog import Catalog, CatalogConnection
from approvals.catalog.channels import is_slack_app
from approvals.engine import leases
from approvals.models.sql import query
from approvals.notifications.delivering import HABITS, Message, habits_of
from approvals.notifications.outcomes import Outcome, Result
from approvals.notifications.payload import CARD_UPDATE, OWN_MAIL_SERVER, TEST
from approvals.saga.terms import LEASE_MARGIN
from approvals.selectors.access.people import zone_of
from approvals.selectors.catalogs import catalog_at, current_version
from approvals.selectors.notifying.deliveries import is_outdated
from approvals.selectors.notifying.routes import may_still_be_told
from approvals.services.slack.cards import card_placed

Status = models.Delivery.Status
Deliveries = QuerySet[models.Delivery]

GAPS = tuple(timedelta(seconds=gap) for gap in (5, 30, 120, 600, 1800, 3600, 7200, 18_000, 36_000))
MAX_TRIES = len(GAPS) + 1
BURST_WINDOW = timedelta(minutes=5)
DIGEST_GATHERS_FOR = timedelta(minutes=1)
MAX_IN_A_DIGEST = 500
# A delivery this late asks for nobody's attention unless it is still needed.
LATE_AFTER = timedelta(minutes=10)
OWN_MAIL_TIMEOUT = timedelta(minutes=1)
KEPT_FOR = timedelta(days=30)
MAX_LOOKED_AT, MAX_FORGOTTEN_AT_ONCE = 20, 5000

# Every message goes through these.
LOCK_STATE = """
    SELECT resting_until, gone_in_version FROM approvals_channelstate WHERE name = %s FOR UPDATE
"""
FIRST_DUE = """
    SELECT * FROM approvals_delivery WHERE channel = %s AND due_at <= %s
    ORDER BY due_at, id LIMIT 1 FOR NO KEY UPDATE
"""

WORKER_LOST = "The worker stopped during the last try"
SWITCHED_OFF = "Not sent: the channel answered 410 Gone. Test it to switch it on again"
REMOVED = "Not sent: the channel is no longer in the catalog"
OUT_OF_SIGHT = "Not sent: this recipient no longer hears of this team"


@dataclass(frozen=True)
class Parcel:
    channel: CatalogConnection | None  # None: the installation's own mail server
    message: Message
    rows: list[models.Delivery]
    tries: int
    lease_until: datetime
    catalog_version: int | None

    @property
    def card_id(self) -> UUID | None:
        """A digest is no card, and a channel may have stopped being an app."""
        is_card = len(self.rows) == 1 and self.channel and is_slack_app(self.channel)
        return self.rows[0].card_id if is_card else None


@transaction.atomic
def parcel_lease(name: str) -> Parcel | None:
    """The channel's next message, if one is due and the channel may be used now."""
    state = _locked_state(name)
    now, version = timezone.now(), current_version()
    catalog = catalog_at(version)
    channel = catalog.connections.get(name)
    if name != OWN_MAIL_SERVER and (channel is None or channel.type not in HABITS):
        _finish(_due_on(name, now), Status.FAILED, now, REMOVED)
    elif channel and state.gone_in_version == version:
        _finish(_due_on(name, now), Status.FAILED, now, SWITCHED_OFF)
    elif state.resting_until is None or state.resting_until <= now:
        for _ in range(MAX_LOOKED_AT):
            first = next(iter(models.Delivery.objects.raw(FIRST_DUE, [name, now])), None)
            if first is None:
                break
            if rows := _to_send_with(first, now, catalog):
                return _lease(state, channel, rows, now, version)
    return None


def parcel_hand_in(parcel: Parcel, outcome: Outcome) -> None:
    first, *others = parcel.rows
    needs_more = others or first.card_id or outcome.retry_after or _gap_on(parcel.channel)
    if outcome.result is Result.SENT and not needs_more:
        # The channel's lock would keep its other tries waiting, for nothing.
        _finish(leases.held(first), Status.SENT, timezone.now())
    else:
        _hand_in_to_channel(parcel, outcome)


@transaction.atomic
def _hand_in_to_channel(parcel: Parcel, outcome: Outcome) -> None:
    state = _locked_state(parcel.rows[0].channel)
    rows = leases.held(*parcel.rows)
    now, is_test = timezone.now(), parcel.message.payloads[0]["type"] == TEST
    if parcel.rows[0].event == CARD_UPDATE and outcome.result in (Result.SENT, Result.NEEDLESS):
        still_ours, _ = rows.delete()  # The log is for what people were told.
    elif outcome.result is Result.SENT:
        still_ours = _finish(rows, Status.SENT, now)
    elif outcome.result is Result.NEEDLESS:
        still_ours = _finish(rows, Status.SKIPPED, now, outcome.error)
    elif outcome.result is Result.TRY_AGAIN and parcel.tries < MAX_TRIES and not is_test:
        gap = max(GAPS[parcel.tries - 1] * random.uniform(1, 1.2), outcome.retry_after or GAPS[0])
        still_ours = leases.reschedule(
            rows, now + gap, status=Status.PENDING, last_error=outcome.error
        )
    else:
        still_ours = _finish(rows, Status.FAILED, now, outcome.error)
    if not still_ours:
        return
    if parcel.card_id and outcome.place and parcel.message.post:
        card_placed(parcel.card_id, outcome.place, parcel.message.post)
    if rests := list(filter(None, [_gap_on(parcel.channel), outcome.retry_after])):
        state.resting_until = now if outcome.result is Result.NEEDLESS else now + max(rests)
    if outcome.result is Result.GONE:
        state.gone_in_version = parcel.catalog_version
    if rests or outcome.result is Result.GONE:
        state.save()


def deliveries_forget_old() -> None:
    old = models.Delivery.objects.filter(created_at__lt=timezone.now() - KEPT_FOR, due_at=None)
    models.Delivery.objects.filter(id__in=old.values("id")[:MAX_FORGOTTEN_AT_ONCE]).delete()


def _locked_state(name: str) -> models.ChannelState:
    while not (found := query(LOCK_STATE, [name])):
        models.ChannelState.objects.get_or_create(name=name)
    ((until, gone),) = found
    return models.ChannelState(name=name, resting_until=until, gone_in_version=gone)


def _due_on(channel: str, now: datetime) -> Deliveries:
    return leases.due(models.Delivery.objects.filter(channel=channel), now)


def _to_send_with(first: models.Delivery, now: datetime, catalog: Catalog) -> list[models.Delivery]:
    """The rows of `first`'s message. If there are none, `first` is no longer due."""
    channel = catalog.connections.get(first.channel)
    if first.event == CARD_UPDATE and not (channel and is_slack_app(channel)):
        _due_on(first.channel, now).filter(event=CARD_UPDATE).delete()
        return []
    if first.tries == 0 and first.mergeable and channel and _is_in_a_burst(first, channel, now):
        rows = _digest_for(first, now)
    elif first.tries and first.digest_size > 1:
        rows = list(_due_on(first.channel, now).filter(message_id=first.message_id).order_by("id"))
    else:
        rows = [first]
    if first.tries >= MAX_TRIES:
        _finish(_rows(rows), Status.FAILED, now, WORKER_LOST)
        return []
    late = [row for row in rows if row.mergeable and now - row.created_at > LATE_AFTER]
    if outdated := [row for row in late if is_outdated(row.payload)]:
        _finish(_rows(outdated), Status.SKIPPED, now, "Not sent: it no longer needs anyone")
    rows = [row for row in rows if row not in outdated]
    if barred := [row for row in rows if not may_still_be_told(row, catalog)]:
        _finish(_rows(barred), Status.SKIPPED, now, OUT_OF_SIGHT)
    return [row for row in rows if row not in barred]


def _lane_of(row: models.Delivery) -> Deliveries:
    """No digest mixes teams, or its size in the log would count another team's events."""
    return models.Delivery.objects.filter(
        channel=row.channel, recipient=row.recipient, team=row.team, mergeable=True
    )


def _is_in_a_burst(row: models.Delivery, channel: CatalogConnection, now: datetime) -> bool:
    recent = _lane_of(row).filter(first_tried_at__gt=now - BURST_WINDOW)
    singles = habits_of(channel).singles
    return recent[:singles].count() >= singles


def _digest_for(row: models.Delivery, now: datetime) -> list[models.Delivery]:
    untried = _lane_of(row).filter(first_tried_at=None, due_at__isnull=False)
    send_at = untried.aggregate(oldest=Min("created_at"))["oldest"] + DIGEST_GATHERS_FOR
    if send_at <= now:
        return list(untried.order_by("id")[:MAX_IN_A_DIGEST])
    leases.reschedule(leases.due(untried, now), send_at)
    return []


def _lease(
    state: models.ChannelState,
    channel: CatalogConnection | None,
    rows: list[models.Delivery],
    now: datetime,
    version: int | None,
) -> Parcel:
    first, tries = rows[0], rows[0].tries + 1
    until = leases.grant(
        rows,
        (channel.timeout if channel else OWN_MAIL_TIMEOUT) + LEASE_MARGIN,
        status=Status.SENDING,
        message_id=first.message_id,
        digest_size=len(rows),
        tries=tries,
        first_tried_at=first.first_tried_at or now,
        last_error=WORKER_LOST if first.status == Status.SENDING else first.last_error,
    )
    if _gap_on(channel):
        state.resting_until = until
        state.save()
    payloads = [row.payload for row in rows]
    message_id, zone = f"msg_{first.message_id.hex}", zone_of(first.recipient)
    message = Message(message_id, first.recipient, payloads, settings.BASE_URL, zone)
    return Parcel(channel, message, rows, tries, until, version)


def _gap_on(channel: CatalogConnection | None) -> timedelta | None:
    return habits_of(channel).gap if channel else None


def _rows(rows: list[models.Delivery]) -> Deliveries:
    return models.Delivery.objects.filter(id__in=[row.id for row in rows])


def _finish(rows: Deliveries, status: str, now: datetime, error: str = "") -> int:
    why = {"last_error": error} if error else {}
    return leases.reschedule(rows, None, status=status, finished_at=now, **why)
