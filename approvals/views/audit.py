from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from approvals.forms.audit import AuditFilters
from approvals.saga.actors import Actor
from approvals.selectors.audit import log
from approvals.selectors.audit.exporting import MEDIA_TYPES, export
from approvals.selectors.paging import paginate
from approvals.selectors.runs.lists import EVENT_ORDER
from approvals.selectors.teams import teams_listed_for
from approvals.views.downloads import streamed
from approvals.views.frame.pages import page
from approvals.views.presenting.events import line_from


@page
def log_page(request: HttpRequest, person: Actor) -> HttpResponse:
    filters = AuditFilters(request.GET)
    if not filters.is_valid():
        return _refused(request, filters)
    events = log.events(person, filters.search())
    teams = None if filters.search().is_about_runs else teams_listed_for(person)
    found = paginate(events, EVENT_ORDER, request.GET.get("cursor"), teams=teams)
    rows = [(one, line_from(one.event)) for one in log.entries(found.items)]
    has_amounts = any(one.event.step and one.event.step.amount is not None for one, _ in rows)
    context = {"filters": filters, "page": found, "rows": rows, "has_amounts": has_amounts}
    return render(request, "audit/log.html", context)


@page
def download(request: HttpRequest, person: Actor, form: str) -> HttpResponseBase:
    filters = AuditFilters(request.GET)
    if not filters.is_valid():
        return _refused(request, filters)
    pieces = (text for text, _ in export(person, filters.search(), form))
    name = f"oversight-audit-{timezone.localdate()}.{form}"
    return streamed(request, pieces, name, MEDIA_TYPES[form])


def _refused(request: HttpRequest, filters: AuditFilters) -> HttpResponse:
    return render(request, "audit/log.html", {"filters": filters}, status=422)
