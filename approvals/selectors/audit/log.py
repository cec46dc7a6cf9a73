"""The one log of everything, as a person may see it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from decimal import Decimal
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import Exact

from approvals import models
from approvals.saga.actors import Actor
from approvals.saga.values import JsonObject
from approvals.saga.vocabulary import APPROVE, STANDING, Notice, Purpose, StepStatus
from approvals.selectors.privacy.masking import hiders
from approvals.selectors.runs import lists
from approvals.selectors.runs.queues import within_amounts
from approvals.selectors.visibility import visible_to

# An erased event no longer says how its step settled, but the step does.
TOOK_EFFECT = Q(kind=Notice.STEP_SETTLED) & (
    Q(payload__status__in=sorted(STANDING))
    | Q(
        payload__isnull=True,
        step__status__in=[*STANDING, StepStatus.COMPENSATED],
        step__settled_at=F("at"),
    )
)
DECISIONS = (Notice.APPROVAL_GRANTED, Notice.APPROVAL_REJECTED, "approval.voted", "approval.edited")
TOPICS = {
    "effects": ("Steps that took effect", TOOK_EFFECT),
    "decisions": ("Approvals and rejections", Q(kind__in=DECISIONS)),
    "people": ("Anything a person did", Q(actor_kind="person")),
    "escalations": ("Escalations", Q(kind__startswith="escalation.")),
    "system": ("Access, pauses, catalog", Q(run=None)),
}
LESS_THAN_ANY_MINOR_UNIT = Decimal("0.000001")
STEP_COLUMNS = (
    *("key", "title", "action", "amount", "currency"),
    *("status", "votes", "rules", "ready_at"),
)


@dataclass(frozen=True)
class Search:
    topic: str = ""
    q: str = ""
    run: UUID | None = None
    kind: str = ""
    actor: str = ""
    action: str = ""  # any part of its name
    over: Decimal | None = None  # in major units
    currency: str = ""
    since: datetime | None = None
    until: datetime | None = None


SEARCH_FIELDS = tuple(field.name for field in fields(Search))


@dataclass(frozen=True)
class Entry:
    event: models.Event
    payload: JsonObject | None  # masked, where the event's own is not
    run_title: str
    step_title: str

    @property
    def approvers(self) -> list[str]:
        """Of the event's step, as it last stood."""
        step = self.event.step
        return [vote.by for vote in step.votes if vote.decision == APPROVE] if step else []

    @property
    def is_outdated(self) -> bool:
        """Its step has settled otherwise since, or has been reopened."""
        step, settled = self.event.step, self.event.kind == Notice.STEP_SETTLED
        return bool(step and settled and self.payload and self.payload["status"] != step.status)

    @property
    def went_unasked(self) -> bool:
        step = self.event.step
        return step is not None and step.ready_at is not None and not step.votes


def events(person: Actor, search: Search) -> QuerySet[models.Event]:
    found = lists.events(person, kind=search.kind, since=search.since, until=search.until)
    if search.topic:
        found = found.filter(TOPICS[search.topic][1])
    if search.run:
        found = found.filter(run=search.run)
    if search.q.strip():
        found = found.filter(run__in=lists.runs(person, q=search.q))
    if search.actor:
        named = Q(actor__iexact=search.actor)
        if search.topic == "effects":  # Oversight is the actor of those, so ask who approved.
            named |= Q(step__votes__contains=[{"by": search.actor, "decision": APPROVE}])
        found = found.filter(named)
    if search.action or search.currency or search.over is not None:
        found = found.filter(step__in=_steps(person, search))
    own = [field.name for field in models.Event._meta.fields]
    shown = [f"step__{name}" for name in STEP_COLUMNS]
    undone = _undone_by(person, "step__")
    found = found.annotate(
        undone_amount=Subquery(undone.values("amount")),
        undone_currency=Subquery(undone.values("currency")),
    )
    return found.select_related("run").only(*own, *shown, "run__title")


def entries(person: Actor, found: Sequence[models.Event]) -> list[Entry]:
    for event in found:
        amount, currency = vars(event).get("undone_amount"), vars(event).get("undone_currency")
        if event.step and event.step.amount is None and amount is not None:
            event.step.amount, event.step.currency = amount, str(currency)
    hide_in = hiders(person, (event.run_id for event in found))
    return [
        Entry(
            event,
            *hide_in[event.run_id](
                [
                    event.payload,
                    event.run.title if event.run else "",
                    event.step.title if event.step else "",
                ]
            ),
        )
        for event in found
    ]


def _steps(person: Actor, search: Search) -> QuerySet[models.Step]:
    """A refund that names only its charge counts with that charge's amount."""
    steps = visible_to(person).steps.filter(action__icontains=search.action)
    if not search.currency and search.over is None:
        return steps
    undoing = steps.filter(Exists(_for_amount(_undone_by(person, ""), search)), amount=None)
    return _for_amount(steps, search) | undoing


def _for_amount(steps: QuerySet[models.Step], search: Search) -> QuerySet[models.Step]:
    if search.currency:
        steps = steps.filter(currency=search.currency.upper())
    least = None if search.over is None else search.over + LESS_THAN_ANY_MINOR_UNIT
    return within_amounts(steps, least, None)


def _undone_by(person: Actor, path: str) -> QuerySet[models.Step]:
    """The step that the outer query's step undoes."""
    is_undo: Exact[str] = Exact(OuterRef(f"{path}purpose"), Purpose.UNDO)
    return visible_to(person).steps.filter(
        is_undo, run=OuterRef("run"), key=OuterRef(f"{path}target")
    )
