"""Lists, with filters and cursors."""

from typing import Annotated

from django.http import HttpResponse
from ninja import Router
from pydantic import AwareDatetime, Field

from approvals.api import presenting, replies
from approvals.api.auth import AGENTS, READERS, Request
from approvals.api.replies import Listing, reply
from approvals.api.runs import router as runs_router
from approvals.saga.money import MAX_AMOUNT
from approvals.saga.vocabulary import EscalationKind, RunStatus, StepStatus
from approvals.selectors import access, lists, states
from approvals.selectors.masking import hiders
from approvals.selectors.paging import PAGE_SIZE, paginate
from approvals.services.feed import feed_read

router = Router(tags=["lists"])
Limit = Annotated[int, Field(ge=1, le=200)]
Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]


@router.get("/steps", auth=AGENTS, response=Listing[replies.StepOut])
def list_changed_steps(
    request: Request, status: StepStatus | None = None, cursor: str = "", limit: Limit = PAGE_SIZE
) -> HttpResponse:
    """This agent's steps as they change. `next` is always set: stop when `items` is empty."""
    page = feed_read(request.auth, cursor, limit, status or "")
    items = presenting.step_fields(page.items, request.auth)
    return reply(Listing[replies.StepOut].model_validate({"items": items, "next": page.next}))


@router.get("/approvals", auth=READERS, response=Listing[replies.ApprovalOut])
def list_approvals(
    request: Request,
    mine: bool = False,
    action: str = "",
    agent: str = "",
    group: str = "",
    currency: str = "",
    min_amount: Amount | None = None,
    max_amount: Amount | None = None,
    cursor: str = "",
    limit: Limit = PAGE_SIZE,
) -> HttpResponse:
    """Soonest deadline first. `mine` keeps those that the caller can approve."""
    waiting = lists.approvals(
        request.auth,
        mine=mine,
        action=action,
        agent=agent,
        group=group,
        currency=currency,
        min_amount=min_amount,
        max_amount=max_amount,
    )
    page, people = paginate(waiting, lists.APPROVAL_ORDER, cursor, limit), access.deciders()
    items = presenting.step_fields(page.items, request.auth)
    for item, row in zip(items, page.items, strict=True):
        item["run_title"] = row.run.title
        item["no_approver"] = access.lacks_approvers(
            row.holds, row.votes, row.run.requested_by, people
        )
    return reply(Listing[replies.ApprovalOut].model_validate({"items": items, "next": page.next}))


@router.get("/escalations", auth=READERS, response=Listing[replies.EscalationOut])
def list_escalations(
    request: Request,
    open: bool = True,
    kind: EscalationKind | None = None,
    agent: str = "",
    cursor: str = "",
    limit: Limit = PAGE_SIZE,
) -> HttpResponse:
    """Oldest first."""
    found = lists.escalations(request.auth, is_open=open, kind=kind or "", agent=agent)
    page = paginate(found, lists.ESCALATION_ORDER, cursor, limit)
    hide_in = hiders(request.auth, (row.run_id for row in page.items))
    items = [
        presenting.escalation_out(row.run_id, states.escalation_state(row), hide_in[row.run_id])
        for row in page.items
    ]
    return reply(Listing(items=items, next=page.next))


# On the router of `POST /runs`, since Ninja gives each path to one router.
@runs_router.get("/runs", auth=READERS, response=Listing[replies.RunOut])
def list_runs(
    request: Request,
    q: str = "",
    status: RunStatus | None = None,
    agent: str = "",
    task: str = "",
    key: str = "",
    since: AwareDatetime | None = None,
    until: AwareDatetime | None = None,
    cursor: str = "",
    limit: Limit = PAGE_SIZE,
) -> HttpResponse:
    """Newest first. `q` finds titles, identifiers, identity arguments, input and recipients."""
    found = lists.runs(
        request.auth,
        q=q,
        status=status or "",
        agent=agent,
        task=task,
        key=key,
        since=since,
        until=until,
    )
    page = paginate(found.prefetch_related("steps", "escalations"), lists.RUN_ORDER, cursor, limit)
    runs = [states.run_state(row) for row in page.items]
    return reply(Listing(items=presenting.runs_out(runs, request.auth), next=page.next))


@router.get("/events", auth=READERS, response=Listing[replies.EventOut])
def list_events(
    request: Request,
    kind: str = "",
    actor: str = "",
    action: str = "",
    min_amount: Amount | None = None,
    since: AwareDatetime | None = None,
    until: AwareDatetime | None = None,
    cursor: str = "",
    limit: Limit = PAGE_SIZE,
) -> HttpResponse:
    """Newest first."""
    found = lists.events(
        request.auth,
        kind=kind,
        actor=actor,
        action=action,
        min_amount=min_amount,
        since=since,
        until=until,
    )
    page = paginate(found, lists.EVENT_ORDER, cursor, limit)
    items = presenting.events_out(page.items, request.auth)
    return reply(Listing(items=items, next=page.next))


@router.get("/runs/{run_id}/events", auth=READERS, response=Listing[replies.EventOut])
def list_run_events(
    request: Request, run_id: str, kind: str = "", cursor: str = "", limit: Limit = 200
) -> HttpResponse:
    """Oldest first."""
    found = lists.events(request.auth, run_id=states.existing_run_id(run_id), kind=kind)
    page = paginate(found, lists.RUN_EVENT_ORDER, cursor, limit)
    items = presenting.events_out(page.items, request.auth)
    return reply(Listing(items=items, next=page.next))


@router.get("/summary", auth=READERS, response=replies.SummaryOut)
def get_summary(request: Request) -> HttpResponse:
    return reply(replies.SummaryOut.model_validate(lists.summary(request.auth)))
