"""The manager's figures, and the list behind each of them."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from approvals import models
from approvals.forms.figures import SliceForm
from approvals.models.figures import DOUBLED, PENDING, SAMPLE, Figure
from approvals.saga.actors import Actor
from approvals.saga.knowledge import BY_A_PERSON
from approvals.saga.vocabulary import APPROVE, EDIT, REJECT, EscalationKind, Remaining, StepStatus
from approvals.selectors.batches.cards import batches_with, entries
from approvals.selectors.books.discrepancies import DISCREPANCY_ORDER, listed_discrepancies
from approvals.selectors.counts import Capped, capped
from approvals.selectors.operations.due import live_workers
from approvals.selectors.operations.installation import longest_overdue
from approvals.selectors.overview import figures
from approvals.selectors.paging import paginate
from approvals.selectors.runs import lists
from approvals.selectors.teams import teams_listed_for
from approvals.templatetags.statuses import RUN_GROUPS, STEPS
from approvals.views.downloads import Cells, csv_of, run_cells, step_cells, wants_csv
from approvals.views.frame.pages import page
from approvals.views.frame.polling import unless_unchanged
from approvals.views.frame.shell import shell_of
from approvals.views.presenting.figures import WAITS, Report

PERIODS, USUAL_PERIOD = (7, 30, 90), 30
STALE_AFTER = timedelta(minutes=1)
BEHIND_AFTER = timedelta(seconds=10)
HEADINGS: dict[str, str] = {
    Figure.ENDED: "Runs that ended",
    Figure.BROKEN: "Runs that stopped partway",
    Figure.SETTLED: "Steps",
    Figure.OPEN: "Open steps",
    Figure.LET_DOWN: "Steps that were accepted and then failed",
    Figure.LEFT: "Effects that could not be undone",
    Figure.REVIEWER: "Decisions by reviewer",
    Figure.RULE: "Decisions by rule",
    Figure.NO_RULE: "Decisions that no rule asked for",
    Figure.WAIT: "Decisions by time taken",
}
DECIDED = {APPROVE: "Approved", REJECT: "Rejected", EDIT: "Edited"}
RUN_WORDS = {status: look.word for status, look in RUN_GROUPS.items()}
OUTCOME_WORDS = {
    **{status: look.word for status, look in STEPS.items()},
    StepStatus.SUCCEEDED: "Took effect",  # whether the provider or a person said so
    **{str(bucket): label for bucket, label in enumerate(WAITS)},
    PENDING: "Pending",
    DOUBLED: "Possible duplicate",
    Remaining.UNCONFIRMED: BY_A_PERSON[StepStatus.FAILED],
    **DECIDED,
}


@page
def overview(request: HttpRequest, person: Actor) -> HttpResponseBase:
    def answer() -> HttpResponse:
        halted, overdue = lists.escalations(person), longest_overdue(person)
        waiting = lists.approvals(person)
        context = {
            "escalations": capped(halted, lists.ESCALATION_ORDER),
            "oldest": halted.order_by(*lists.ESCALATION_ORDER).first(),
            "on_budget": capped(halted.filter(kind=EscalationKind.BUDGET), lists.ESCALATION_ORDER),
            "remaining": _on_the_work_list(request, person),
            "batches": (batches := batches_with(person, waiting).count()),
            "requests": batches and entries(person, waiting, lists.APPROVAL_ORDER),
            "workers": live_workers(),
            "behind": overdue if overdue > BEHIND_AFTER else None,
        }
        return render(request, "overview/summary.html", context | _period(request, person))

    return unless_unchanged(request, person, answer, figures.counted_through())


def _on_the_work_list(request: HttpRequest, person: Actor) -> Capped:
    steps = entries(person, lists.remaining_effects(person), lists.REMAINING_ORDER)
    if not shell_of(request).glance.discrepancies:
        return steps
    in_books = capped(listed_discrepancies(person), DISCREPANCY_ORDER)
    return Capped(steps.count + in_books.count, steps.most)


@page
def breaks(request: HttpRequest, person: Actor) -> HttpResponseBase:
    return unless_unchanged(
        request,
        person,
        lambda: render(request, "overview/breaks.html", _period(request, person)),
        figures.counted_through(),
    )


@page
def items(request: HttpRequest, person: Actor, figure: str) -> HttpResponseBase:
    part = SliceForm(request.GET).slice_of(figure)
    counted = figures.items_of(person, part)
    if wants_csv(request):
        return csv_of(request, figure, counted, figures.COUNTED_ORDER, _cells)
    found = paginate(
        counted, figures.COUNTED_ORDER, request.GET.get("cursor"), teams=teams_listed_for(person)
    )
    _show_counted_money(found.items)
    count, money = figures.size_of(person, part)
    if part.outcome and part.figure in (Figure.ENDED, Figure.BROKEN):
        outcome = RUN_WORDS.get(part.outcome, part.outcome)
    else:
        outcome = OUTCOME_WORDS.get(part.outcome or "", part.outcome or "")
    name = "Sample data" if (part.figure, part.name) == (Figure.ENDED, SAMPLE) else part.name
    context = {
        "heading": HEADINGS[figure],
        "part": part,
        "labels": [label for label in (name, outcome, part.currency) if label],
        "count": count,
        "money": money,
        "page": found,
        "rows": [
            (one, _remark(one), DECIDED.get(getattr(one.decision, "decision", "")))
            for one in found.items
        ],
    }
    return render(request, "overview/items.html", context)


def _period(request: HttpRequest, person: Actor) -> dict[str, Any]:
    days = next((one for one in PERIODS if str(one) == request.GET.get("days")), USUAL_PERIOD)
    now, complete_at = timezone.now(), figures.complete_at()
    today = timezone.localdate(now)
    return {
        "report": Report(person, today - timedelta(days=days - 1), today),
        "days": days,
        "periods": PERIODS,
        "complete_at": complete_at,
        "is_stale": complete_at is None or now - complete_at > STALE_AFTER,
    }


def _show_counted_money(rows: list[models.Counted]) -> None:
    """An undo without money of its own counts with its target's, and the list must add up."""
    for one in rows:
        if one.step and one.step.amount is None and one.currency:
            one.step.amount, one.step.currency = one.amount, one.currency


def _remark(one: models.Counted) -> str:
    if one.decision:
        return one.decision.note
    went_well = (StepStatus.SUCCEEDED, StepStatus.COMPENSATED)
    return one.step.detail if one.step and one.step.status not in went_well else ""


def _cells(rows: list[models.Counted]) -> list[Cells]:
    if not (steps := [one.step for one in rows if one.step]):
        return [run_cells(one.run) for one in rows]
    _show_counted_money(rows)
    lines = step_cells(steps)
    for line, one in zip(lines, rows, strict=True):
        line["sample"] = "yes" if one.run.is_sample else ""
        if made := one.decision:
            line |= {"decision": made.decision, "by": made.signature, "decided_at": made.at}
            line |= {"rules": ", ".join(made.rules), "note": made.note}
    return lines
