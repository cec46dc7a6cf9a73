"""Asking for what has been done already is harmless, but the note that came with it is kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from approvals import models
from approvals.engine.changes import changing
from approvals.engine.world import DatabaseWorld
from approvals.saga.actors import Actor
from approvals.saga.state import Run
from approvals.saga.values import JsonObject, storable_text
from approvals.selectors.visibility import visible_to


@contextmanager
def changing_with_note(
    run_id: UUID | str, actor: Actor, note: str
) -> Iterator[tuple[Run, DatabaseWorld]]:
    """`changing`. If the change has no use for a person's note, it becomes a note on the run."""
    with changing(run_id, actor) as (run, world):
        yield run, world
        text = storable_text(note.strip())
        if actor.is_agent or not text:
            return
        if any(_says(entry.data, text) for entry in run.journal.entries if entry.by == actor):
            return
        own = visible_to(actor).rows(models.Event).filter(run=run.id, actor=actor.name)
        if not any(_says(payload or {}, text) for payload in own.values_list("payload", flat=True)):
            run.record("run.note_added", by=actor, note=note)


def _says(data: JsonObject, text: str) -> bool:
    note, reason, detail = (
        str(data.get(name, "")).strip() for name in ("note", "reason", "detail")
    )
    return text in (note, reason) or detail.endswith(f". {text}")
