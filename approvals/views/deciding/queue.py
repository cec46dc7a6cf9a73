"""The approval queue, and the updates that it and a step's page poll for."""

from collections import Counter
from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from approvals import models
from approvals.forms.decisions import parse_ids, revision_in
from approvals.forms.filters import QueueFilters
from approvals.saga.actors import Actor
from approvals.saga.errors import NotFound
from approvals.selectors.batches.cards import MAX_CARDS, Card, cards_of, entries
from approvals.selectors.counts import Capped
from approvals.selectors.runs import lists
from approvals.selectors.runs.queues import (
    QueuePage,
    queue_page,
    rows_by_id,
)
from approvals.selectors.visibility import visible_to
from approvals.services.runs.presence import presence_exchange
from approvals.views.deciding.outcomes import shown_step, what_happened
from approvals.views.deciding.steps import step_context
from approvals.views.downloads import csv_of, step_cells, wants_csv
from approvals.views.frame.pages import page
from approvals.views.frame.paging import PageEmptiedError
from approvals.views.frame.shell import shell_of
from approvals.views.presenting.rows import Row

NEVER = datetime.max.replace(tzinfo=UTC)
ROWS_PER_PAGE = 25


@page
def queue(request: HttpRequest, person: Actor) -> HttpResponseBase:
    if request.headers.get("HX-Trigger") == "pane":
        return _pane(request, person)
    filters, order = QueueFilters(request.GET, person).with_choices(), lists.APPROVAL_ORDER
    if wants_csv(request):
        return csv_of(request, "approvals", filters.every_step(), order, step_cells)
    waiting, total, totals = _page_of(request, filters)
    if request.GET.get("cursor") and not waiting.items:
        raise PageEmptiedError(request)
    cards = cards_of(person, filters.every_step())
    total, totals = _with_batches(total, totals, cards.values())
    if total.is_exact and not totals:
        filters.put_away("least", "most")
    is_first_page = not request.GET.get("cursor")
    item_id, decided_id = _id_in(request, "item"), _id_in(request, "decided")
    named = rows_by_id(person, filter(None, [item_id, decided_id]))
    chosen, decided = (named.get(one) if one else None for one in (item_id, decided_id))
    item = chosen or _next_after(decided, waiting.items)
    onlookers = presence_exchange(person, chosen.id if chosen else None)
    context: dict[str, Any] = {
        "filters": filters,
        "page": waiting,
        "rows": [Row(step, person, onlookers.get(step.id, [])) for step in waiting.items],
        "shown": ",".join(step.id.hex for step in waiting.items),
        "cards": list(cards.values()) if is_first_page else [],
        "shown_batches": ",".join(one.hex for one in cards),
        "totals": totals,
        "total": total,
        "all_waiting": None if total else entries(person, lists.approvals(person), order),
        "is_chosen": bool(chosen),
        "decided": decided and Row(decided, person, []),
        "place": _place(request, filters),
        "here": _address(request, filters),
        "row_url": f"?{urlencode({**_place(request, filters), 'item': ''})}",
        "open_id": item and str(item.id),
    }
    if item:
        context |= step_context(request, *shown_step(person, item.run_id, item.key))
        context["onlookers"] = onlookers.get(item.id)
        context["back"] = _address(request, filters, item.id)
    return render(request, "approvals/queue.html", context)


@page
def updates(request: HttpRequest, person: Actor) -> HttpResponse:
    """The state of what a page shows: its rows, its open step, and how many rows it lacks."""
    open_id, decided_id = _id_in(request, "open"), _id_in(request, "decided")
    shown = parse_ids(request.GET.get("shown", "").split(","))
    steps = rows_by_id(person, filter(None, [open_id, decided_id, *shown]))
    revision = request.GET.get("revision", "")
    reviewing = open_id if open_id in steps and revision and "unseen" not in request.GET else None
    onlookers = presence_exchange(person, reviewing)
    rows = {key: Row(step, person, onlookers.get(key, [])) for key, step in steps.items()}
    context: dict[str, Any] = {
        "rows": [rows[key] for key in shown if key in rows],
        "decided": decided_id and rows.get(decided_id),
    }
    if open_id and (item := steps.get(open_id)):
        run, step = shown_step(person, item.run_id, item.key)
        context |= step_context(request, run, step)
        context |= {"is_review": bool(revision), "onlookers": onlookers.get(item.id)}
        if revision:
            context["meanwhile"] = what_happened(step, revision_in(request.GET, 0))
        context["back"] = step.url
    if "shown" in request.GET:
        filters = QueueFilters(request.GET, person)
        waiting, total, totals = _page_of(request, filters)
        cards = cards_of(person, filters.every_step())
        batches = parse_ids(request.GET.get("batches", "").split(","))
        gone = visible_to(person).runs.filter(id__in={*batches} - {*cards})
        context["cards"] = [*cards.values(), *map(Card, gone)]
        context["total"], context["totals"] = _with_batches(total, totals, cards.values())
        context["new"] = len({step.id for step in waiting.items} - {*shown})
        context["new"] += 0 if request.GET.get("cursor") else len({*cards} - {*batches})
        context["back"] = _address(request, filters, reviewing)
    return render(request, "approvals/updates.html", context)


def _page_of(request: HttpRequest, filters: QueueFilters) -> QueuePage:
    cursor, is_a_share = request.GET.get("cursor"), shell_of(request).glance.sees_a_share
    return queue_page(filters.steps(), cursor, ROWS_PER_PAGE, is_a_share=is_a_share)


def _with_batches(
    total: Capped, totals: dict[str, int], cards: Collection[Card]
) -> tuple[Capped, dict[str, int]]:
    """Each counts once, with all of its money."""
    count, money = Capped(total.count + len(cards), total.most), Counter(totals)
    for card in cards:
        money.update(card.total.money)
    if len(cards) == MAX_CARDS:  # There may be more.
        count = Capped(count.count, min(count.most, count.count - 1))
    return count, dict(sorted(money.items())) if count.is_exact else {}


def _pane(request: HttpRequest, person: Actor) -> HttpResponse:
    named = rows_by_id(person, filter(None, [_id_in(request, "item")]))
    if not (item := next(iter(named.values()), None)):
        raise NotFound("There is no such request.")
    onlookers = presence_exchange(person, item.id).get(item.id, [])
    context = step_context(request, *shown_step(person, item.run_id, item.key)) | {
        "rows": [Row(item, person, onlookers)],
        "onlookers": onlookers,
        "back": _address(request, QueueFilters(request.GET, person), item.id),
    }
    return render(request, "approvals/pane.html", context)


def _id_in(request: HttpRequest, name: str) -> UUID | None:
    return next(iter(parse_ids(request.GET.getlist(name))), None)


def _place(request: HttpRequest, filters: QueueFilters) -> dict[str, str]:
    """Which part of the queue this is."""
    kept = {name: request.GET.get(name, "") for name in ("show", "cursor")}
    return {**filters.in_use, **{name: value for name, value in kept.items() if value}}


def _address(request: HttpRequest, filters: QueueFilters, item: UUID | None = None) -> str:
    query = _place(request, filters) | ({"item": str(item)} if item else {})
    return f"{reverse('approvals')}?{urlencode(query)}".rstrip("?")


def _next_after(decided: models.Step | None, waiting: list[models.Step]) -> models.Step | None:
    def place(step: models.Step) -> tuple[datetime, datetime, UUID]:
        return step.expires_at or NEVER, step.requested_at or NEVER, step.id

    others = [step for step in waiting if step != decided]
    later = [step for step in others if decided and place(step) > place(decided)]
    return next(iter(later or others), None)
