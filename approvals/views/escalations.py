from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from approvals.saga.actors import Actor
from approvals.saga.vocabulary import EscalationKind
from approvals.selectors import lists
from approvals.selectors.history import whole_runs
from approvals.selectors.paging import paginate
from approvals.selectors.queues import open_escalations_by_kind
from approvals.selectors.states import escalation_state
from approvals.views.pages import page
from approvals.views.presenting.runs import ShownRun

PER_PAGE = 25


@page
def escalations(request: HttpRequest, person: Actor) -> HttpResponse:
    kind = next((one for one in EscalationKind if one == request.GET.get("kind")), "")
    still_open = lists.escalations(person, kind=kind)
    found = paginate(still_open, lists.ESCALATION_ORDER, request.GET.get("cursor"), PER_PAGE)
    states = whole_runs(row.run_id for row in found.items)
    runs = {run_id: ShownRun(state, person) for run_id, state in states.items()}
    counts = open_escalations_by_kind()
    context = {
        "page": found,
        "rows": [
            (runs[row.run_id], runs[row.run_id].problem(escalation_state(row)))
            for row in found.items
        ],
        "kind": kind,
        "kinds": [
            (one.value, counts.get(one, 0))
            for one in EscalationKind
            if one in counts or one == kind
        ],
        "total": sum(counts.values()),
        "back": request.get_full_path(),
    }
    return render(request, "escalations/list.html", context)
