"""The rows that a reconciliation compares, written in bulk."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from pydantic_core import to_json

from approvals import models
from approvals.models.sql import query
from approvals.saga.books.records import Record

# What an entry's subject starts with. Steps are compared first, and then strays.
STEP = "step:"
STRAY = "stray:"  # a record that no step is known to have made
# These sort before both, and are never compared.
FOREIGN = "foreign"  # made by a step of an action that these books leave out
NAMELESS = "nameless:"  # a step whose record could not be recognised
MIN_ROWS_TO_ANALYZE = 2_000
BOOKING_TAKES = timedelta(hours=1)  # at most, from an attempt to its record

_STAGE = """
    INSERT INTO approvals_bookentry AS entry (reconciliation_id, key, subject, record, in_period)
    SELECT %s, key, %s::text || key, record, in_period
    FROM jsonb_to_recordset(%s::jsonb) AS given(key text, record jsonb, in_period boolean)
    ON CONFLICT (reconciliation_id, key) DO UPDATE SET record = CASE
        WHEN entry.record->>'variant' NOT IN ('', excluded.record->>'variant')
            AND excluded.record->>'variant' <> '' THEN entry.record ELSE excluded.record END
    RETURNING key, record->>'variant', xmax = 0 AS is_new
"""
_RENAME = """
    UPDATE approvals_bookentry AS entry SET subject = given.subject
    FROM unnest(%s::bigint[], %s::text[]) AS given(id, subject)
    WHERE entry.id = given.id AND entry.id = ANY(%s::bigint[])
"""
_NAME_SUBJECTS = """
    INSERT INTO approvals_bookentry (reconciliation_id, key, subject)
    SELECT %(id)s, subject, subject FROM (
        SELECT %(step)s::text || id AS subject FROM approvals_step
        WHERE agent_id IN (SELECT name FROM approvals_agent)  -- for the index on sent_at
            AND sent_at BETWEEN %(since)s AND %(until)s AND action = ANY(%(actions)s)
        UNION ALL  -- Steps that were first sent earlier may have made records too.
        SELECT %(step)s::text || step_id FROM approvals_attempt
        WHERE action = ANY(%(actions)s) AND started_at BETWEEN %(earlier)s AND %(until)s
            AND (number > 1 OR started_at < %(since)s)
        UNION ALL
        SELECT subject FROM approvals_discrepancy WHERE books = %(books)s AND closed_at IS NULL
    ) AS subjects ON CONFLICT DO NOTHING
"""


def of_step(step_id: UUID) -> str:
    return f"{STEP}{step_id}"


def of_stray(record: Record) -> str:
    return f"{STRAY}{record.key}"


def stage(
    reconciliation: models.Reconciliation, records: Sequence[tuple[Record, bool | None]]
) -> int:
    """Each with whether it is of the period. Returns how many had not been listed before.

    A record replaces an earlier one with its key, unless their variants show them to be two.
    """
    rows: dict[str, tuple[Record, bool | None]] = {}
    for record, in_period in records:
        if record.key not in rows or not _is_another(record, rows[record.key][0].variant):
            rows[record.key] = record, in_period
    given = [{"key": one.key, "record": one, "in_period": within} for one, within in rows.values()]
    staged = query(_STAGE, [reconciliation.id, STRAY, to_json(given).decode()])
    kept = {key: variant for key, variant, _ in staged}
    others = [
        (replace(one, key=one.variant_key), within)
        for one, within in records
        if _is_another(one, kept[one.key])
    ]
    return sum(is_new for *_, is_new in staged) + (stage(reconciliation, others) if others else 0)


def _is_another(record: Record, variant: str | None) -> bool:
    return bool(record.variant and variant) and record.variant != variant


def rename(subjects: Mapping[int, str]) -> None:
    if subjects:
        query(_RENAME, [list(subjects), list(subjects.values()), list(subjects)])


def name_subjects(reconciliation: models.Reconciliation, actions: Iterable[str]) -> None:
    """Steps and open findings get an entry each, so that those without a record are compared."""
    values = {"id": reconciliation.id, "books": reconciliation.books, "actions": list(actions)}
    listed = {"since": reconciliation.listed_since, "until": reconciliation.listed_until}
    earlier = reconciliation.listed_since - BOOKING_TAKES
    query(_NAME_SUBJECTS, {**values, **listed, "earlier": earlier, "step": STEP})


def analyze(reconciliation: models.Reconciliation) -> None:
    """Taking the new rows for a handful, PostgreSQL would sort them all for every batch."""
    own = models.BookEntry.objects.filter(reconciliation=reconciliation)
    if own[MIN_ROWS_TO_ANALYZE:].exists():
        query("ANALYZE approvals_bookentry (reconciliation_id, key, subject)")
