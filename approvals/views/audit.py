from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone

from approvals.forms.audit import AuditFilters
from approvals.saga.actors import Actor
from approvals.selectors import audit
from approvals.selectors.audit_export import MEDIA_TYPES, export
from approvals.selectors.lists import EVENT_ORDER
from approvals.selectors.paging import paginate
from approvals.views.pages import page
from approvals.views.presenting.events import line_from


@page
def log(request: HttpRequest, person: Actor) -> HttpResponse:
    filters = AuditFilters(request.GET)
    if not filters.is_valid():
        return _refused(request, filters)
    events = audit.events(person, filters.search())
    found = paginate(events, EVENT_ORDER, request.GET.get("cursor"))
    rows = [(one, line_from(one.event, one.payload)) for one in audit.entries(person, found.items)]
    return render(request, "audit/log.html", {"filters": filters, "page": found, "rows": rows})


@page
def download(request: HttpRequest, person: Actor, form: str) -> HttpResponseBase:
    filters = AuditFilters(request.GET)
    if not filters.is_valid():
        return _refused(request, filters)
    pieces = (text for text, _ in export(person, filters.search(), form))
    name = f"oversight-audit-{timezone.localdate()}.{form}"
    return StreamingHttpResponse(
        # Under ASGI, Django would read a plain iterator to its end before sending anything.
        _one_at_a_time(pieces) if isinstance(request, ASGIRequest) else pieces,
        content_type=MEDIA_TYPES[form],
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _refused(request: HttpRequest, filters: AuditFilters) -> HttpResponse:
    return render(request, "audit/log.html", {"filters": filters}, status=422)


async def _one_at_a_time(pieces: Iterator[str]) -> AsyncIterator[str]:
    @sync_to_async
    def following() -> str | None:
        try:
            return next(pieces, None)
        finally:
            connection.close()  # A slow reader must not hold one of the pool's.

    while (piece := await following()) is not None:
        yield piece
