"""One search box, and one timeline across the runs that it finds."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from approvals import models
from approvals.saga.actors import Actor
from approvals.saga.values import canonical
from approvals.selectors.paging import paginate
from approvals.selectors.runs import history, lists
from approvals.selectors.runs.searching import matching, readings, wanted_text
from approvals.selectors.runs.snapshots import whole_runs
from approvals.views.frame.pages import page
from approvals.views.frame.polling import quiet
from approvals.views.presenting.runs import ShownRun
from approvals.views.presenting.steps import ShownStep

RUNS_PER_PAGE = 6
MAX_STEPS_PER_RUN = 12


@dataclass(frozen=True)
class Entry:
    at: datetime
    run: ShownRun
    step: ShownStep | None = None
    note: dict[str, Any] | None = None


@page
@quiet
def search(request: HttpRequest, person: Actor) -> HttpResponse:
    q = wanted_text(request.GET.get("q", "").replace("\0", " "))
    here = request.get_full_path()
    context: dict[str, Any] = {"q": q, "back": here, "return_to": here}
    for text, whole_words in readings(q):
        runs = lists.runs(person).filter(matching(person, text, whole_words=whole_words))
        found = paginate(runs, lists.RUN_ORDER, request.GET.get("cursor"), RUNS_PER_PAGE)
        if found.items:
            shown = _shown(person, found.items)
            context |= {"page": found, "runs": shown, "entries": _timeline(person, shown, text)}
            context |= {"about": text, "in_part": not whole_words, "most_steps": MAX_STEPS_PER_RUN}
            break
    return render(request, "search/page.html", context)


def _shown(person: Actor, rows: list[models.Run]) -> list[ShownRun]:
    states = whole_runs(person, [row.id for row in rows])
    runs = [ShownRun(states[row.id], person) for row in rows]
    # The timeline lists attempts only where there were several.
    resent = [run.id for run in states.values() if any(s.sends > 1 for s in run.steps.values())]
    attempts = history.attempts_by_step(person, *resent)
    for run in runs:
        run.attempts = attempts
    return runs


def _timeline(person: Actor, runs: list[ShownRun], q: str) -> list[Entry]:
    by_id, entries = {run.state.id: run for run in runs}, []
    for run in runs:
        latest = run.state.created_at
        telling = _most_telling(run.steps, q)
        for step in telling:
            # A step that has not begun follows the one before it.
            state = step.state
            latest = state.sent_at or state.requested_at or max(latest, state.created_at)
            entries.append(Entry(latest, run, step))
    for event in history.notes_on(person, by_id):
        run = by_id[event.run_id] if event.run_id else runs[0]
        note = {"by": event.actor, "text": (event.payload or {}).get("note", "Erased.")}
        entries.append(Entry(event.at, run, note=note))
    return sorted(entries, key=lambda entry: entry.at)[::-1]


def _most_telling(steps: list[ShownStep], q: str) -> list[ShownStep]:
    """Of a long run: the steps that mention the word, and then the latest."""
    if len(steps) <= MAX_STEPS_PER_RUN:
        return steps

    def mentions(step: ShownStep) -> bool:
        state = step.state
        return q in canonical([state.args, state.identifiers, state.idempotency_key]).casefold()

    chosen = sorted(steps, key=mentions)[-MAX_STEPS_PER_RUN:]
    return sorted(chosen, key=lambda step: step.state.position)
