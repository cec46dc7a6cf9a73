"""Calls that ran without the gate, and what it would have done."""

from datetime import datetime
from typing import Any, Literal, Self
from uuid import UUID

from django.http import HttpResponse
from ninja import Query, Router
from pydantic import AwareDatetime, BaseModel, Field, model_validator

from approvals import models
from approvals.api.auth import AGENTS, READERS, Request
from approvals.api.bodies import Body, Key, Line, Text
from approvals.api.queries import Paging
from approvals.api.replies import Listing, reply
from approvals.saga.observing import Would
from approvals.saga.values import canonical
from approvals.selectors.observations import listed
from approvals.services.observations import ObservedCall, dropped_reports_note, observations_add

MAX_PER_REQUEST = 100
MAX_CHARACTERS = 100_000

router = Router(tags=["observations"])


class ObservedRunIn(Body):
    key: Key
    title: Line = ""
    task: Line = ""
    input: dict[str, Any] = {}
    metadata: dict[str, Any] = {}
    requested_by: Line = ""


class ObservationIn(Body):
    id: Key = Field(description="Unique per agent. The same one again changes nothing.")
    action: Key
    args: dict[str, Any] = {}
    run: ObservedRunIn | None = None
    at: AwareDatetime | None = Field(None, strict=False, description="When it ended.")
    outcome: Literal["succeeded", "partial", "failed", "unknown"] = "succeeded"
    error: Text = ""
    refusal: Text = Field("", description="Why the client itself would have refused the call.")

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if len(canonical([self.args, self.run and self.run.model_dump()])) > MAX_CHARACTERS:
            raise ValueError(f"args and run may have {MAX_CHARACTERS:,} characters together")
        if self.at and not 2000 < self.at.year < 9000:
            raise ValueError("at must be when the call ended")
        return self

    def call(self) -> ObservedCall:
        run = {**self.run.model_dump(), "title": self.run.title or self.run.key} if self.run else {}
        return ObservedCall(
            self.id, self.action, self.args, run, self.at, self.outcome, self.error, self.refusal
        )


class DroppedIn(Body):
    reporter: UUID = Field(strict=False, description="Made up by the process that reports.")
    count: int = Field(ge=1, le=10**12, description="All that it has dropped so far.")


class ObservationsIn(Body):
    observations: list[ObservationIn] = Field([], max_length=MAX_PER_REQUEST, fail_fast=True)
    dropped: DroppedIn | None = None


class ObservationOut(BaseModel):
    id: str
    agent: str
    action: str
    title: str
    args: dict[str, Any]
    run_key: str | None
    at: datetime
    outcome: str
    error: str
    verdict: Would
    detail: str
    rules: list[str]
    holds: list[str]


class ObservationQuery(Paging):
    agent: str = ""
    action: str = ""
    verdict: Would | None = None


@router.post("/observations", auth=AGENTS, response=Listing[ObservationOut])
def observe(request: Request, body: ObservationsIn) -> HttpResponse:
    """Judge calls that have run already, in this order. Nothing is queued or sent."""
    rows = observations_add(request.auth, [one.call() for one in body.observations])
    if body.dropped:
        dropped_reports_note(request.auth, body.dropped.reporter, body.dropped.count)
    return reply(Listing(items=list(map(_out, rows)), next=None))


@router.get("/observations", auth=READERS, response=Listing[ObservationOut])
def list_observations(request: Request, query: Query[ObservationQuery]) -> HttpResponse:
    """Newest first."""
    which = {"agent": query.agent, "action": query.action, "verdict": query.verdict or ""}
    page = listed(request.auth, query.cursor, query.limit, **which)
    return reply(Listing(items=list(map(_out, page.items)), next=page.next))


def _out(row: models.Observation) -> ObservationOut:
    renamed = {"id": row.call_id, "agent": row.agent_id, "run_key": row.run.get("key")}
    return ObservationOut(**vars(row) | renamed)
