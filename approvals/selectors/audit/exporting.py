"""The log as a file, a batch at a time, with no transaction open in between."""

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal

from django.db.models import Max, OuterRef, QuerySet, Subquery

from approvals import models
from approvals.saga.actors import Actor
from approvals.saga.money import decimal_text
from approvals.saga.values import canonical
from approvals.selectors.audit.log import Entry, Search, entries, events
from approvals.selectors.spreadsheets import BYTE_ORDER_MARK, csv_lines
from approvals.selectors.visibility import visible_to

MEDIA_TYPES = {"csv": "text/csv; charset=utf-8", "jsonl": "application/jsonl; charset=utf-8"}
BATCH = 200
COLUMNS = (
    *("event", "time", "kind", "actor", "actor_kind", "run", "run_title", "step", "step_title"),
    *("action", "amount", "currency", "step_status", "approved_by", "rules", "details", "hash"),
)


def export(person: Actor, search: Search, form: str) -> Iterator[tuple[str, int]]:
    """Pieces of text, oldest event first, each with how many events it holds."""
    newest = visible_to(person).rows(models.Event).aggregate(id=Max("id"))["id"] or 0
    found, after = events(person, search).filter(id__lte=newest).order_by("id"), 0
    if form == "csv":
        yield BYTE_ORDER_MARK + csv_lines([COLUMNS]), 0
    while batch := list(found.filter(id__gt=after)[:BATCH]):
        shown, after = entries(person, batch), batch[-1].id
        yield (
            csv_lines(map(_row, shown)) if form == "csv" else _json_lines(person, shown),
            len(batch),
        )


def _row(entry: Entry) -> list[object]:
    event, step = entry.event, entry.event.step
    about_step: list[object] = [""] * 8
    if step:
        amount = "" if step.amount is None else Decimal(decimal_text(step.amount, step.currency))
        about_step = [step.key, entry.step_title, step.action, amount, step.currency, step.status]
        about_step += [", ".join(entry.approvers), ", ".join(step.rules)]
    return [
        *(event.id, event.instant, event.kind, event.actor, event.actor_kind),
        *(event.run_id or "", entry.run_title, *about_step),
        *("erased" if entry.payload is None else canonical(entry.payload), event.hash),
    ]


def _json_lines(person: Actor, shown: Sequence[Entry]) -> str:
    before = _previous_hashes(person, [entry.event.id for entry in shown])
    return "".join(json.dumps(_line(entry, before[entry.event.id])) + "\n" for entry in shown)


def _line(entry: Entry, previous_hash: str) -> dict[str, object]:
    event, step = entry.event, entry.event.step
    is_masked = canonical(entry.payload) != canonical(event.payload)
    return {
        "id": event.id,
        "run": str(event.run_id or ""),
        "step_id": str(event.step_id or ""),
        "sequence": event.sequence,
        "at": event.instant,
        "kind": event.kind,
        "actor_kind": event.actor_kind,
        "actor": event.actor,
        "payload": entry.payload,
        # With the salt, a masked value could be guessed and the guess checked.
        "salt": "" if is_masked else event.salt,
        "content": "erased" if entry.payload is None else "masked" if is_masked else "whole",
        "content_digest": event.content_digest,
        "previous_hash": previous_hash,
        "hash": event.hash,
        "step": step
        and {
            "key": step.key,
            "title": entry.step_title,
            **{name: getattr(step, name) for name in ("action", "amount", "currency", "status")},
            "approved_by": entry.approvers,
        },
    }


def _previous_hashes(person: Actor, ids: Sequence[int]) -> dict[int, str]:
    """So that each line can be checked, even where a filter has left out the one before it."""

    def hash_in(chain: QuerySet[models.Event]) -> Subquery:
        return Subquery(chain.filter(sequence=OuterRef("sequence") - 1).values("hash"))

    every = visible_to(person).rows(models.Event)
    rows = every.filter(id__in=ids).values_list(
        "id", "run", hash_in(every.filter(run=OuterRef("run"))), hash_in(every.filter(run=None))
    )
    return {id_: (in_run if run else in_system) or "" for id_, run, in_run, in_system in rows}
