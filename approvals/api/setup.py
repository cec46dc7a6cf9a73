"""Calls that belong to no one run: actions, pauses and providers' callbacks."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from approvals.api import bodies
from approvals.api.auth import AGENTS, ANYONE, MANAGERS, READERS, SUPPORT, Request
from approvals.api.presenting import action_out, pause_out
from approvals.api.replies import ActionOut, Listing, PauseOut, ReceiptOut, reply
from approvals.selectors.catalogs import actions_open_to, current_catalog
from approvals.selectors.guards import active_pauses
from approvals.services import callbacks, catalogs, guards

router = Router()
EVERYTHING = bodies.PauseIn()


@router.get("/actions", auth=ANYONE, response=Listing[ActionOut], tags=["actions"])
def list_actions(request: Request) -> HttpResponse:
    """What the caller may use, all on one page."""
    in_catalog = current_catalog().actions
    items = [
        action_out(action, declared=action.name not in in_catalog)
        for action in actions_open_to(request.auth)
    ]
    return reply(Listing(items=items, next=None))


@router.put("/actions/{name}", auth=AGENTS, response=ActionOut, tags=["actions"])
def declare_action(request: Request, name: str, body: bodies.DeclarationIn) -> HttpResponse:
    """Declare an action that the agent performs itself. It is gated unless a rule allows it."""
    given = {key: value for key, value in body.model_dump().items() if value is not None}
    return reply(action_out(catalogs.action_declare(request.auth, name, given), declared=True))


@router.get("/pauses", auth=READERS, response=Listing[PauseOut], tags=["pauses"])
def list_pauses(request: Request) -> HttpResponse:
    return reply(Listing(items=[pause_out(pause) for pause in active_pauses()], next=None))


@router.post("/pauses", auth=SUPPORT, response={200: PauseOut, 201: PauseOut}, tags=["pauses"])
def set_pause(request: Request, body: bodies.PauseIn = EVERYTHING) -> HttpResponse:
    """Hold back first attempts. With no agent, action or connection named: everything."""
    pause, created = guards.pause_set(request.auth, **body.model_dump())
    return reply(pause_out(pause), 201 if created else 200)


@router.delete("/pauses/{pause_id}", auth=MANAGERS, response=PauseOut, tags=["pauses"])
def lift_pause(request: Request, pause_id: int) -> HttpResponse:
    return reply(pause_out(guards.pause_lift(request.auth, pause_id)))


@router.post("/callbacks/{connection}", auth=None, response=ReceiptOut, tags=["callbacks"])
def receive_callback(request: HttpRequest, connection: str, token: str = "") -> HttpResponse:
    """For providers. It needs the connection's signature, or its `callback_token`."""
    callbacks.callback_receive(connection, request.headers, request.body, token)
    return reply(ReceiptOut(received=True))
