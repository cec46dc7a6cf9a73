"""A run as of one commit, in one statement. Of a long run, only changed steps are read again."""

import threading
import time
from collections import OrderedDict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from operator import attrgetter
from uuid import UUID

from django.db import connection
from pydantic import ConfigDict, TypeAdapter

from approvals.models.sql import any_value, query
from approvals.saga.actors import Actor
from approvals.saga.indexing.steps import Steps, StoredSteps
from approvals.saga.state import Escalation, Run, Step
from approvals.selectors.catalogs import CURRENT_VERSION
from approvals.selectors.privacy.masking import runs_as_seen_by
from approvals.selectors.visibility import visible_to

# Shorter runs load as quickly as they are found here.
MIN_STEPS_REMEMBERED = 12
MAX_STEPS_REMEMBERED = 21_000  # Two batches of the largest size, with their undos.
REMEMBERED_FOR_SECONDS = 30

# Every change needs these two, so they ride along with its first statement.
HAS_PAUSES = "EXISTS(SELECT FROM approvals_pause WHERE lifted_at IS NULL)"
CATALOG_VERSION = f"({CURRENT_VERSION.sql})"
RUN = "to_jsonb(run) || jsonb_build_object('time_used', extract(epoch FROM time_used))"
ESCALATIONS = """ARRAY(
    SELECT row_to_json(escalation) FROM approvals_escalation AS escalation
    WHERE run.escalation_count > 0 AND run_id = run.id ORDER BY position)"""
LOAD_MANY = f"""
    SELECT json_build_array({RUN}, {ESCALATIONS}, ARRAY(
        SELECT row_to_json(step) FROM approvals_step AS step
        WHERE run_id = run.id AND (%(whole)s OR item = 0 OR step.id = ANY(%(steps)s::uuid[]))
        ORDER BY position))::text
    FROM approvals_run AS run WHERE id = ANY(%(runs)s)
"""
_LOADED = f"""
    json_build_object(
        'run', {RUN},
        'bookkeeping', json_build_object(
            'version', run.version, 'event_count', event_count, 'event_head', event_head,
            'escalation_count', escalation_count, 'faults', faults),
        'known_version', {{known}},
        'version_at_start', (SELECT version FROM approvals_run WHERE id = run.id),
        'steps', ARRAY(
            SELECT row_to_json(step) FROM approvals_step AS step
            WHERE run_id = run.id AND version > {{known}}
            -- The bound and the order only lead the planner to the index of changed steps.
            AND version <= run.version ORDER BY version),
        'escalations', {ESCALATIONS},
        'catalog_version', {CATALOG_VERSION},
        'has_pauses', {HAS_PAUSES},
        'has_due_undos', EXISTS(
            SELECT FROM approvals_rewinditem WHERE run_id = run.id AND phase = 'due' OFFSET 0)
    )::text
"""
SNAPSHOT = f"""
    WITH known AS (
        -- The chain shows that what is remembered is this run's past, even after a failover.
        SELECT coalesce(max(%(version)s::int), -1) AS version FROM approvals_event
        WHERE run_id = %(id)s AND sequence = %(event_count)s::int AND hash = %(event_head)s
    )
    SELECT {_LOADED.format(known="(SELECT version FROM known)")}
"""
SHORT_SNAPSHOTS = f"SELECT {_LOADED.format(known=-1)}"
OF_SHORT_RUNS = f"""
    FROM approvals_run AS run WHERE id = ANY({any_value("ids", "uuid[]")}) AND NOT EXISTS (
        SELECT FROM approvals_step WHERE run_id = run.id OFFSET {MIN_STEPS_REMEMBERED - 1})
"""
OF_RUN = "FROM approvals_run AS run WHERE id = %(id)s"
READ = f"{SNAPSHOT} {OF_RUN}"


@dataclass
class Bookkeeping:
    """The columns of a run that the store keeps for itself."""

    version: int = 0
    event_count: int = 0
    event_head: str = ""
    escalation_count: int = 0
    faults: int = 0


@dataclass
class Loaded:
    __pydantic_config__ = ConfigDict(arbitrary_types_allowed=True)

    run: Run
    bookkeeping: Bookkeeping
    steps: list[Step]
    escalations: list[Escalation]
    known_version: int  # the steps that have not changed since are left out. -1: none are
    version_at_start: int
    catalog_version: int | None
    has_pauses: bool
    has_due_undos: bool  # of a rewind


@dataclass(frozen=True)
class _Memory:
    bookkeeping: Bookkeeping
    stored: StoredSteps
    at: float


_NOTHING = _Memory(Bookkeeping(), StoredSteps(), 0)
_memories: OrderedDict[UUID, _Memory] = OrderedDict()
_memories_lock = threading.Lock()
_parser = TypeAdapter(Loaded)
_whole_run_parser = TypeAdapter(
    tuple[Run, list[Escalation], list[Step]], config=Loaded.__pydantic_config__
)


def snapshot(run_id: UUID, statement: str = READ) -> Loaded | None:
    """`statement` starts with `SNAPSHOT`."""
    memory = _memories.get(run_id, _NOTHING)
    if time.monotonic() - memory.at > REMEMBERED_FOR_SECONDS:
        memory = _NOTHING
    loaded = _fetch(run_id, memory, statement)
    # After waiting for a lock, the statement has the new run beside the steps from before.
    if loaded and loaded.bookkeeping.version != loaded.version_at_start:
        loaded = _fetch(run_id, memory, statement)
    if loaded is None:
        return None

    # An ended run may have been erased, which gives its steps no new version.
    is_partial = loaded.known_version >= 0
    if is_partial and (loaded.run.ended or loaded.known_version > loaded.bookkeeping.version):
        with _memories_lock:
            _memories.pop(run_id, None)
        return snapshot(run_id, statement)
    stored = _assemble(loaded, memory.stored if is_partial else StoredSteps())
    if len(stored.keys) >= MIN_STEPS_REMEMBERED and not loaded.run.ended:
        _remember(
            run_id, _Memory(Bookkeeping(**vars(loaded.bookkeeping)), stored, time.monotonic())
        )
    return loaded


def short_snapshots(run_ids: Collection[UUID], statement: str) -> list[Loaded]:
    """`statement` starts with `SHORT_SNAPSHOTS`. A run that changed meanwhile is left out."""
    rows = query(statement, {"ids": "{" + ",".join(map(str, run_ids)) + "}"})
    found = [_parser.validate_json(row[0]) for row in rows]
    whole = [loaded for loaded in found if loaded.bookkeeping.version == loaded.version_at_start]
    for loaded in whole:
        _assemble(loaded, StoredSteps())
    return whole


def is_known_to_be_long(run_id: UUID) -> bool:
    return run_id in _memories


def whole_runs(
    actor: Actor, run_ids: Iterable[UUID], of_batches: list[UUID] | None = None
) -> dict[UUID, Run]:
    """With `of_batches`, a batch has only the steps with those ids."""
    values = {"runs": list(run_ids), "whole": of_batches is None, "steps": of_batches or []}
    runs, visible = {}, visible_to(actor)
    for (text,) in query(LOAD_MANY, values):
        run, escalations, steps = _whole_run_parser.validate_json(text)
        run.escalations = escalations
        run.steps.update((step.key, step) for step in steps)
        runs[run.id] = run
    seen = runs_as_seen_by(actor, [run for run in runs.values() if visible.includes(run)])
    return {run.id: run for run in seen}


def parse_whole(text: str) -> tuple[Run, list[Escalation], list[Step]]:
    """A row of `LOAD_MANY`, or of a statement like it."""
    return _whole_run_parser.validate_json(text)


def _assemble(loaded: Loaded, known: StoredSteps) -> StoredSteps:
    loaded.steps.sort(key=attrgetter("position"))
    stored = known.updated(map(vars, loaded.steps))
    loaded.run.steps, loaded.run.escalations = Steps(Step, stored), loaded.escalations
    return stored


def _fetch(run_id: UUID, memory: _Memory, statement: str) -> Loaded | None:
    rows = query(statement, {**vars(memory.bookkeeping), "id": run_id})
    return _parser.validate_json(rows[0][0]) if rows else None


def _remember(run_id: UUID, memory: _Memory) -> None:
    def keep() -> None:
        with _memories_lock:
            _memories[run_id] = memory
            _memories.move_to_end(run_id)
            while sum(len(one.stored.keys) for one in _memories.values()) > MAX_STEPS_REMEMBERED:
                _memories.popitem(last=False)
            while memory.at - next(iter(_memories.values()), memory).at > REMEMBERED_FOR_SECONDS:
                _memories.popitem(last=False)

    # Within a transaction, the rows may be its own, and may yet be rolled back.
    connection.on_commit(keep)
