"""Ways to make the shop's HTTP API misbehave."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

from oversight.demo.shop.books import DECLINED, PENDING
from oversight.demo.shop.routes import Outcome, Response, error
from oversight.demo.shop.switches import Hold, Switches

Moment = Literal["in_transit", "before_commit", "after_commit"]


@dataclass(frozen=True)
class BadReply:
    response: Response | None  # None: the connection is dropped
    committed: bool


class Faults:
    """Each method takes a route such as "POST /charges" or "GET /charges/{id}".

    A fault applies to the next `times` requests, or until `clear()` with `times=None`, and with
    `order_id` only to that order. Faults of one sort take turns; different sorts combine.
    """

    def __init__(self, routes: Collection[str]) -> None:
        self.replies = Switches[BadReply](routes)
        self.holds = Switches[tuple[Moment, Hold]](routes)
        self.outcomes = Switches[Outcome](routes)
        self.delays = Switches[float](routes)

    def answer(
        self,
        route: str,
        status: int,
        *,
        committed: bool = False,
        retry_after: int | str | None = None,
        body: Any = None,
        times: int | None = 1,
        order_id: str | None = None,
    ) -> None:
        """Answer this status, instead of doing the work or, with `committed`, after doing it."""
        headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
        if body is None:
            body = error(status, "fault", f"The shop was told to answer {status}.").body
        reply = BadReply(Response(status, body, headers), committed)
        self.replies.add(route, reply, times, order_id)

    def drop(
        self,
        route: str,
        *,
        committed: bool = False,
        times: int | None = 1,
        order_id: str | None = None,
    ) -> None:
        """Close the connection without a reply."""
        self.replies.add(route, BadReply(None, committed), times, order_id)

    def hold(
        self,
        route: str,
        *,
        committed: bool = False,
        in_transit: bool = False,
        times: int | None = 1,
        order_id: str | None = None,
    ) -> Hold:
        """Keep the request waiting. Before the commit its key answers 409, unless `in_transit`."""
        hold = Hold()
        before: Moment = "in_transit" if in_transit else "before_commit"
        self.holds.add(route, ("after_commit" if committed else before, hold), times, order_id)
        return hold

    def decline(self, route: str, *, times: int | None = 1, order_id: str | None = None) -> None:
        """Answer 201 with a record whose status is `declined`."""
        self.outcomes.add(route, Outcome(DECLINED), times, order_id)

    def pending(
        self,
        route: str,
        *,
        settle_after_s: float | None = None,
        decline_after_s: float | None = None,
        times: int | None = 1,
        order_id: str | None = None,
    ) -> None:
        """Leave the record `pending`, for a while or until `Shop.settle` or `Shop.decline`."""
        outcome = Outcome(PENDING, settle_after_s=settle_after_s, decline_after_s=decline_after_s)
        self.outcomes.add(route, outcome, times, order_id)

    def fail_notification(self, *, times: int | None = 1, order_id: str | None = None) -> None:
        """Create the ticket, notify nobody, and answer a 502 that carries the ticket's id."""
        self.outcomes.add("POST /tickets", Outcome(notifies=False), times, order_id)

    def latency(
        self, route: str, seconds: float, *, times: int | None = None, order_id: str | None = None
    ) -> None:
        self.delays.add(route, seconds, times, order_id)

    def clear(self, route: str | None = None) -> None:
        """Remove the faults of one route, or of all, and release what they hold."""
        for switches in (self.replies, self.outcomes, self.delays):
            switches.clear(route)
        for _, hold in self.holds.clear(route):
            hold.release()
