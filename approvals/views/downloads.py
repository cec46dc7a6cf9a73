"""Lists as files. They are streamed, a page of rows at a time."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime, tzinfo
from decimal import Decimal
from typing import cast

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone

from approvals import models
from approvals.saga.knowledge import basis_of, statement_of
from approvals.saga.money import decimal_text
from approvals.saga.values import canonical
from approvals.selectors.paging import Row, paginate
from approvals.selectors.spreadsheets import BYTE_ORDER_MARK, csv_lines, local_time

ROWS_AT_A_TIME = 500
LATER_COLUMNS = ("basis", "known", "left_behind")
Cells = dict[str, object]


def wants_csv(request: HttpRequest) -> bool:
    return request.GET.get("export") == "csv"


def streamed(
    request: HttpRequest, pieces: Iterator[str], name: str, media_type: str
) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        # Under ASGI, Django would read a plain iterator to its end before sending anything.
        _one_at_a_time(pieces) if isinstance(request, ASGIRequest) else pieces,
        content_type=media_type,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def csv_of(
    request: HttpRequest,
    name: str,
    rows: QuerySet[Row],
    order: Sequence[str],
    cells: Callable[[list[Row]], list[Cells]],
) -> StreamingHttpResponse:
    """The whole list, whichever page of it was open."""
    zone = timezone.get_current_timezone()  # The rows are written after the view has returned.

    def lines_of(items: list[Row]) -> list[Cells]:
        return [_with_later_columns(line, zone) for line in cells(items)]

    def pieces() -> Iterator[str]:
        found = paginate(rows, order, None, ROWS_AT_A_TIME)
        lines = lines_of(found.items)
        yield BYTE_ORDER_MARK + csv_lines(lines[:1]) + _text_of(lines)
        while found.next:
            found = paginate(rows, order, found.next, ROWS_AT_A_TIME)
            yield _text_of(lines_of(found.items))

    filename = f"oversight-{name}-{timezone.localdate()}.csv"
    return streamed(request, pieces(), filename, "text/csv; charset=utf-8")


def run_cells(run: models.Run) -> Cells:
    return {
        "run_id": str(run.id),
        "run_key": run.key,
        "run": run.title,
        "run_status": run.status,
        "agent": run.agent_id,
        "task": run.task,
        "started_at": run.created_at,
        "ended_at": run.ended_at,
        "sample": "yes" if run.is_sample else "",
        "left_behind": run.left_behind,
    }


def step_cells(steps: Sequence[models.Step]) -> list[Cells]:
    return [
        {
            "run_id": str(step.run_id),
            "step_key": step.key,
            "step": step.title,
            "action": step.action,
            "agent": step.agent_id,
            "status": step.status,
            "vouched": "yes" if step.vouched else "",
            "amount": _major_units(step),
            "currency": step.currency,
            "identifiers": canonical(step.identifiers),
            "detail": step.detail,
            "remaining": step.remaining,
            "requested_at": step.requested_at,
            "expires_at": step.expires_at,
            "sent_at": step.sent_at,
            "settled_at": step.settled_at,
            "basis": basis_of(step),
            "known": statement_of(step),
        }
        for step in steps
    ]


def _with_later_columns(line: Cells, zone: tzinfo) -> Cells:
    """Each time gets a local twin. Version 1's columns keep their places."""
    local = {
        f"{name}_local": local_time(cast(datetime | None, value), zone)
        for name, value in line.items()
        if name.endswith("_at")
    }
    ordered = sorted(line.items(), key=lambda cell: cell[0] in LATER_COLUMNS)
    return {**dict(ordered), **local, "time_zone": str(zone)}


def _major_units(step: models.Step) -> Decimal | None:
    return None if step.amount is None else Decimal(decimal_text(step.amount, step.currency))


def _text_of(lines: Iterable[Cells]) -> str:
    return csv_lines(map(_written, line.values()) for line in lines)


def _written(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat(timespec="seconds")
    return value


async def _one_at_a_time(pieces: Iterator[str]) -> AsyncIterator[str]:
    @sync_to_async
    def following() -> str | None:
        try:
            return next(pieces, None)
        finally:
            connection.close()  # A slow reader must not hold one of the pool's.

    while (piece := await following()) is not None:
        yield piece
