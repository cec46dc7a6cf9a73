"""What the gate would have done with the calls that agents only report."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from approvals.saga.actors import Actor
from approvals.saga.errors import NotFound
from approvals.saga.observing import Would
from approvals.saga.values import storable_text
from approvals.selectors import observations
from approvals.views.frame.pages import page

EXAMPLES_PER_PAGE = 20
# For each verdict: its word, its colour, and what it means once the gate is enforced.
LOOKS = {
    Would.ALLOWED: ("Allowed", "green", "It would have run without a person."),
    Would.ASKED: ("Asked", "amber", "It would have waited for a person."),
    Would.DENIED: ("Denied", "red", "A rule would have stopped it."),
    Would.REPLAYED: ("Replayed", "violet", "It would not have run: an earlier call answers it."),
    Would.CONFLICT: ("In conflict", "red", "An earlier call has its identity, and other values."),
    Would.REFUSED: ("Refused", "grey", "Its action is unknown, or does not take these arguments."),
}


@page
def tools(request: HttpRequest, person: Actor) -> HttpResponse:
    context = {
        "tools": [(tool, _verdicts(tool)) for tool in observations.tools(person)],
        "looks": LOOKS.values(),
        "dropped": observations.dropped(person).most_common(),
        "days": observations.kept_for().days,
        "most": f"{observations.MAX_COUNTED:,}",
    }
    return render(request, "observations/tools.html", context)


@page
def calls(request: HttpRequest, person: Actor) -> HttpResponse:
    agent, action, verdict, cursor = (
        storable_text(request.GET.get(name, ""))
        for name in ("agent", "action", "verdict", "cursor")
    )
    which = {"agent": agent, "action": action}
    if not (found := agent and action and observations.tools(person, **which)):
        raise NotFound("No calls of this tool are on record.")
    examples = observations.listed(person, cursor, EXAMPLES_PER_PAGE, verdict=verdict, **which)
    context = {
        "tool": found[0],
        "verdicts": _verdicts(found[0]),
        "chosen": verdict,
        "page": examples,
        "examples": [(row, *LOOKS[Would(row.verdict)]) for row in examples.items],
        "errors": observations.errors(person, **which),
    }
    return render(request, "observations/calls.html", context)


def _verdicts(tool: observations.Tool) -> list[tuple[str, int, str, str]]:
    return [
        (str(name), tool.verdicts[name], word, tone)
        for name, (word, tone, _) in LOOKS.items()
        if tool.verdicts[name]
    ]
