"""Where providers report what became of a request."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from approvals.api.replies import ReceiptOut, reply
from approvals.services.runs import callbacks

router = Router(tags=["callbacks"])


@router.post("/callbacks/{connection}", auth=None, response=ReceiptOut)
def receive_callback(request: HttpRequest, connection: str, token: str = "") -> HttpResponse:
    """For providers. It needs the connection's signature, or its `callback_token`."""
    callbacks.callback_receive(connection, request.headers, request.body, token)
    return reply(ReceiptOut(received=True))
